//go:build unix

package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"os/exec"
	"testing"
	"time"

	"triptych/cmd/internal/app"
	"triptych/fixtures"
)

// BenchmarkRun holds the whole command, on 5,000 copies of the starter fixture
// without repeats, against the bare adapter that is fed the same requests from a file.
func BenchmarkRun(b *testing.B) {
	if _, err := exec.LookPath("python3"); err != nil {
		b.Skip(err)
	}
	check := func(err error) {
		if err != nil {
			b.Fatal(err)
		}
	}
	b.Chdir(b.TempDir())
	check(app.At(".").Init(b.Context()))
	const path = "corpus/fixtures/grant.json"
	var fixture map[string]json.RawMessage
	text, err := os.ReadFile(path)
	check(errors.Join(err, json.Unmarshal(text, &fixture)))
	delete(fixture, "repeatCount")
	var copies []map[string]json.RawMessage
	for i := range 5000 {
		copies = append(copies, maps.Clone(fixture))
		copies[i]["id"] = fmt.Appendf(nil, `"grant.%04d"`, i)
	}
	text, err = json.Marshal(copies)
	check(errors.Join(err, os.WriteFile(path, text, 0o600)))
	triptych := func(args ...string) {
		root := newRootCommand()
		root.SetArgs(args)
		root.SetOut(io.Discard)
		check(root.ExecuteContext(b.Context()))
	}
	triptych("seal")
	triptych("run", "--", "sh", "-c", "tee requests | python3 adapter.py swift")

	var bare, whole, recording time.Duration
	for b.Loop() {
		check(os.RemoveAll(fixtures.ReportsFolder))
		whole += cpuTimeOf(b, func() { triptych("run", "swift") })
		b.StopTimer()
		began := time.Now()
		check(exec.Command("sh", "-c", "python3 adapter.py swift <requests >replies").Run())
		bare += time.Since(began)
		recording += timeRecording(b, ".")
		b.StartTimer()
	}
	b.ReportMetric(float64(b.Elapsed())/float64(bare), "x-bare")
	b.ReportMetric(100*float64(recording)/float64(whole), "%-recording")
}
