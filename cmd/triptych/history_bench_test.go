//go:build unix

package main

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"runtime"
	"syscall"
	"testing"
	"time"

	"triptych/cmd/internal/app"
	"triptych/compare"
	"triptych/fixtures"
	"triptych/fixtures/history"
	"triptych/model"
)

func orFatal(b *testing.B, err error) {
	b.Helper()
	if err != nil {
		b.Fatal(err)
	}
}

// cpuTimeOf returns the processor time of some work and of its child processes, which a busy machine changes less than the clock's.
func cpuTimeOf(b *testing.B, work func()) time.Duration {
	b.Helper()
	used := func() (total time.Duration) {
		for _, who := range []int{syscall.RUSAGE_SELF, syscall.RUSAGE_CHILDREN} {
			var usage syscall.Rusage
			orFatal(b, syscall.Getrusage(who, &usage))
			total += time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
		}
		return total
	}
	before := used()
	work()
	return used() - before
}

// loopWithCPUTime runs a benchmark, and reports its processor time too.
func loopWithCPUTime(b *testing.B, work func()) {
	b.Helper()
	var total time.Duration
	for b.Loop() {
		total += cpuTimeOf(b, work)
	}
	b.ReportMetric(1000*total.Seconds()/float64(b.N), "cpu-ms/op")
}

// importTests imports tests of which a third fail, and returns a function that does so again.
func importTests(b *testing.B, count int) (again func()) {
	b.Helper()
	b.Chdir(b.TempDir())
	var results [][]byte
	for n := range count {
		status := []string{"PASS", "FAIL", "SKIP"}[n%3]
		results = append(results, fmt.Appendf(nil, `{"test":"css/group-%03d/some-longer-name-%05d.html","status":%q}`, n/100, n, status))
	}
	orFatal(b, os.WriteFile("wpt.json", fmt.Appendf(nil, `{"results":[%s]}`, bytes.Join(results, []byte(","))), 0o600))
	again = func() {
		root := newRootCommand()
		root.SetArgs([]string{"import", "wptreport", "wpt.json", "--out", "ws", "--commit", fmt.Sprintf("%016x", rand.Uint64())})
		root.SetOut(io.Discard)
		orFatal(b, root.ExecuteContext(b.Context()))
	}
	again()
	return again
}

func loadWorkspace(b *testing.B, dir string) *model.Workspace {
	b.Helper()
	workspace, err := fixtures.Store{Dir: dir}.Load(b.Context(), nil)
	orFatal(b, err)
	return workspace
}

// addRun adds a recording to the history as a new run.
func addRun(b *testing.B, tx *fixtures.Tx, recording compare.Recording) {
	b.Helper()
	recording.Run.Recorded = time.Now()
	recording.Run.Time = recording.Run.Recorded
	reports := sha256.Sum256([]byte(recording.Run.Recorded.String()))
	_, err := history.Add(b.Context(), tx, history.Addition{Run: recording.Run, Answers: recording.Answers, Reports: reports})
	orFatal(b, err)
}

// timeRecording returns the processor time that it takes to record a workspace's one report, once that is in memory.
func timeRecording(b *testing.B, dir string) time.Duration {
	b.Helper()
	workspace := loadWorkspace(b, dir)
	runtime.GC()
	return cpuTimeOf(b, func() {
		orFatal(b, fixtures.Store{Dir: dir}.Update(b.Context(), func(tx *fixtures.Tx) error {
			addRun(b, tx, compare.Record(workspace)[0])
			return nil
		}))
	})
}

func BenchmarkImportAgain(b *testing.B) {
	again := importTests(b, 36_000)
	var whole, recording time.Duration
	for b.Loop() {
		whole += cpuTimeOf(b, again)
		b.StopTimer()
		recording += timeRecording(b, "ws")
		b.StartTimer()
	}
	b.ReportMetric(1000*whole.Seconds()/float64(b.N), "cpu-ms/op")
	b.ReportMetric(100*float64(recording)/float64(whole), "%-recording")
}

// BenchmarkHistory has 2,000 answers, of which up to four change at each run.
func BenchmarkHistory(b *testing.B) {
	importTests(b, 2000)
	store := fixtures.Store{Dir: "ws"}
	workspace := loadWorkspace(b, store.Dir)
	recording := compare.Record(workspace)[0]
	random := rand.New(rand.NewPCG(1, 0))
	runs := 1
	growTo := func(count int) {
		tests := workspace.Corpus.Fixtures
		for ; runs < count; runs++ {
			for range len(tests) / 1000 {
				first, second := &recording.Answers[random.IntN(len(tests))], &recording.Answers[random.IntN(len(tests))]
				first.Outcome, second.Outcome = second.Outcome, first.Outcome
			}
			orFatal(b, store.Update(b.Context(), func(tx *fixtures.Tx) error {
				addRun(b, tx, recording)
				return nil
			}))
		}
	}
	for _, count := range []int{10, 100, 1000} {
		growTo(count - 1)
		b.Run(fmt.Sprint("record-run-", count), func(b *testing.B) {
			loopWithCPUTime(b, func() {
				orFatal(b, store.Preview(b.Context(), func(tx *fixtures.Tx) error {
					addRun(b, tx, compare.Record(workspace)[0])
					return nil
				}))
			})
		})
		growTo(count)
		b.Run(fmt.Sprint("open-runs-", count), func(b *testing.B) {
			c := compare.Evaluate(workspace, nil)
			loopWithCPUTime(b, func() {
				recorded, err := app.At(store.Dir).ReadHistory(b.Context())
				orFatal(b, err)
				c.AddHistory(recorded)
			})
			if got := len(c.History().Runs); got < count {
				b.Fatalf("read %d runs", got)
			}
		})
	}
}
