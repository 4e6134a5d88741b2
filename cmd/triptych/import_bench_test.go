//go:build unix

package main

import (
	"fmt"
	"io/fs"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"syscall"
	"testing"
	"time"
)

// pipeline is some commands that read the files in the folder "in", and write into "out".
type pipeline [][]string

// cost is what a pipeline took: the sum of its commands' times, and the largest of their resident sizes.
type cost struct {
	wall, cpu                          time.Duration
	peakBytes, writtenBytes, pageBytes int64
}

// BenchmarkAgainstXunitViewer takes three JUnit files of 50,000 cases through Triptych, and
// through xunit-viewer (npm install -g xunit-viewer@10.6.1) to a page. The two take turns.
func BenchmarkAgainstXunitViewer(b *testing.B) {
	triptych, importing := prepareImport(b, 50_000)
	peer := pipeline{{"xunit-viewer", "--results", "in", "--output", "out/index.html"}}

	b.Run("check", func(b *testing.B) {
		sideBySide(b, pipeline{importing, {triptych, "check", "out"}}, peer)
	})
	b.Run("publish", func(b *testing.B) {
		sideBySide(b, pipeline{importing, {triptych, "publish", "out", "--out", "out"}}, peer)
	})
}

// BenchmarkLargestImport fails unless three files of 400,000 cases are imported twice, and checked, within 4 GB of address space.
func BenchmarkLargestImport(b *testing.B) {
	triptych, importing := prepareImport(b, 400_000)
	capped := func(words ...string) []string {
		return append([]string{"sh", "-c", `ulimit -v 4000000 && exec "$@"`, "sh"}, words...)
	}
	var total cost
	for b.Loop() {
		total.add(pipeline{capped(importing...), capped(importing...), capped(triptych, "check", "out")}.run(b))
	}
	total.report(b, "")
}

// prepareImport builds the program, and enters a new folder with three JUnit files. It returns the command that imports them too.
func prepareImport(b *testing.B, cases int) (triptych string, importing []string) {
	b.Helper()
	triptych = filepath.Join(b.TempDir(), "triptych")
	orFatal(b, exec.Command("go", "build", "-o", triptych, ".").Run())
	b.Chdir(b.TempDir())
	return triptych, append([]string{triptych, "import", "junit", "--out", "out"}, writeJUnitFiles(b, cases, "a", "b", "c")...)
}

func sideBySide(b *testing.B, own, peer pipeline) {
	b.Helper()
	_, lookErr := exec.LookPath(peer[0][0])
	var ours, theirs cost
	for b.Loop() {
		ours.add(own.run(b))
		if lookErr == nil {
			theirs.add(peer.run(b))
		}
	}
	b.ReportMetric(0, "ns/op")
	ours.report(b, "")
	if lookErr != nil {
		b.Logf("no ratios, since the peer is skipped: %v", lookErr)
		return
	}
	theirs.report(b, "peer-")
	b.ReportMetric(float64(ours.wall)/float64(theirs.wall), "time-ratio")
	b.ReportMetric(float64(ours.cpu)/float64(theirs.cpu), "cpu-ratio")
	b.ReportMetric(float64(ours.peakBytes)/float64(theirs.peakBytes), "memory-ratio")
	b.ReportMetric(float64(ours.pageBytes)/float64(theirs.pageBytes), "page-ratio")
}

func (c *cost) add(other cost) {
	c.wall += other.wall
	c.cpu += other.cpu
	c.peakBytes = max(c.peakBytes, other.peakBytes)
	c.writtenBytes = max(c.writtenBytes, other.writtenBytes)
	c.pageBytes = max(c.pageBytes, other.pageBytes)
}

func (c *cost) report(b *testing.B, prefix string) {
	b.Helper()
	b.ReportMetric(c.wall.Seconds()/float64(b.N), prefix+"s")
	b.ReportMetric(c.cpu.Seconds()/float64(b.N), prefix+"cpu-s")
	b.ReportMetric(float64(c.peakBytes)/1e6, prefix+"peak-MB")
	b.ReportMetric(float64(c.writtenBytes)/1e6, prefix+"written-MB")
	b.ReportMetric(float64(c.pageBytes)/1e6, prefix+"page-MB")
}

func (p pipeline) run(b *testing.B) (total cost) {
	b.Helper()
	orFatal(b, os.RemoveAll("out"))
	orFatal(b, os.Mkdir("out", 0o777))
	for _, words := range p {
		command := exec.CommandContext(b.Context(), words[0], words[1:]...)
		began := time.Now()
		output, err := command.CombinedOutput()
		wall := time.Since(began)
		if err != nil && !strings.HasPrefix(string(output), "FAIL") { // that is the verdict on these files
			b.Fatalf("%q: %v\n%s", words, err, output)
		}
		state := command.ProcessState
		total.add(cost{wall: wall, cpu: state.UserTime() + state.SystemTime(), peakBytes: peakBytesOf(state)})
	}
	total.writtenBytes = sizeOfFolder(b, "out")
	if page, err := os.Stat("out/index.html"); err == nil {
		total.pageBytes = page.Size()
	}
	return total
}

func peakBytesOf(state *os.ProcessState) int64 {
	peak := int64(state.SysUsage().(*syscall.Rusage).Maxrss) //nolint:unconvert // it has 32 bits on some systems
	if runtime.GOOS == "darwin" {
		return peak
	}
	return peak << 10
}

func sizeOfFolder(b *testing.B, dir string) (size int64) {
	b.Helper()
	orFatal(b, filepath.Walk(dir, func(_ string, info fs.FileInfo, err error) error {
		if err == nil && !info.IsDir() {
			size += info.Size()
		}
		return err
	}))
	return size
}

// writeJUnitFiles writes a file for each implementation into "in", with suites of 100 cases of which one in fifty fails.
func writeJUnitFiles(b *testing.B, cases int, implementations ...string) (paths []string) {
	b.Helper()
	orFatal(b, os.Mkdir("in", 0o777))
	random := rand.New(rand.NewPCG(1, 0))
	for _, id := range implementations {
		text := []byte(`<?xml version="1.0" encoding="UTF-8"?>` + "\n<testsuites>\n")
		for suite := range cases / 100 {
			text = fmt.Appendf(text, `<testsuite name="suite.Group%03d" tests="100">`+"\n", suite)
			for n := range 100 {
				text = fmt.Appendf(text, `<testcase classname="suite.Group%03d" name="case_%05d" time="0.%03d"`, suite, 100*suite+n, random.IntN(1000))
				if random.IntN(50) > 0 {
					text = append(text, "/>\n"...)
				} else {
					text = fmt.Appendf(text, `><failure message="expected %d but got %d">at Group%03d.java:%[1]d</failure></testcase>`+"\n", n, random.IntN(99), suite)
				}
			}
			text = append(text, "</testsuite>\n"...)
		}
		paths = append(paths, filepath.Join("in", id+".xml"))
		orFatal(b, os.WriteFile(paths[len(paths)-1], append(text, "</testsuites>\n"...), 0o600))
	}
	return paths
}
