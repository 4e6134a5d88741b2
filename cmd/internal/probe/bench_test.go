//go:build unix

package probe

import (
	"fmt"
	"os/exec"
	"runtime"
	"strconv"
	"syscall"
	"testing"
	"time"

	"triptych/cmd/internal/adapter/runner"
	"triptych/model"
)

// readsJSON is a lines adapter around a real parser. With an argument it also takes control characters in strings.
const readsJSON = `
import json, sys
for line in sys.stdin.buffer:
    try:
        reply = json.dumps({"output": json.loads(json.loads(line)["input"], strict=len(sys.argv) < 2)}, allow_nan=False, ensure_ascii=False).encode()
    except ValueError as error:
        reply = json.dumps({"rejected": True, "message": str(error)}).encode()
    sys.stdout.buffer.write(reply + b"\n")
    sys.stdout.flush()
`

func processorTime(who int) time.Duration {
	var usage syscall.Rusage
	_ = syscall.Getrusage(who, &usage) // both kinds are valid
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}

// BenchmarkProbe reports Triptych's share of all processor time, and
// the memory that is still held at the end.
func BenchmarkProbe(b *testing.B) {
	if _, err := exec.LookPath("python3"); err != nil {
		b.Skip(err)
	}
	corpus := &model.Corpus{Profiles: map[string]model.Versions{"p": {}}}
	for i := range 100 {
		document := fmt.Sprintf(`{"id": %d, "name": "item\t%x", "tags": ["a", "b"], "size": {"width": 1.5e%d, "exact": true}}`, i, i*i, i%9)
		corpus.Fixtures = append(corpus.Fixtures, &model.Fixture{
			ID: strconv.Itoa(i), Profile: "p", Expected: &model.Observation{}, Input: []model.Input{{Name: "input", Value: scalar(model.String, "", document)}},
		})
	}
	command := func(args ...string) runner.Command {
		return runner.Command{Args: append([]string{"python3", "-c", readsJSON}, args...), Protocol: runner.Lines, Implementation: model.Implementation{ID: fmt.Sprint(args)}}
	}
	for _, tries := range []int{20_000, 200_000} {
		b.Run(fmt.Sprint("tries=", tries), func(b *testing.B) {
			p := panelOf(b, corpus, 1, command(), command("lax"))
			own, theirs := processorTime(syscall.RUSAGE_SELF), processorTime(syscall.RUSAGE_CHILDREN)
			var memory runtime.MemStats
			for b.Loop() {
				_, err := p.Probe(b.Context(), Options{Seeds: corpus.Fixtures, Tries: tries, Progress: func(t Tally) {
					if t.Tried == tries {
						runtime.GC()
						runtime.ReadMemStats(&memory)
					}
				}})
				p.Close()
				if err != nil {
					b.Fatal(err)
				}
			}
			own, theirs = processorTime(syscall.RUSAGE_SELF)-own, processorTime(syscall.RUSAGE_CHILDREN)-theirs
			b.ReportMetric(100*float64(own)/float64(own+theirs), "%-own-cpu")
			b.ReportMetric(float64(memory.HeapAlloc)/(1<<20), "MiB-held")
		})
	}
}
