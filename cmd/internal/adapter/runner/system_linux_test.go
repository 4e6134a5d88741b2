package runner

import (
	"fmt"
	"testing"
	"time"

	"triptych/fixtures/format/plain"
	"triptych/model"
)

func TestTheProcessorIsKnownOnArmToo(t *testing.T) {
	for cpuinfo, want := range map[string]string{
		"processor\t: 0\nmodel name\t: AMD EPYC\n":                     "AMD EPYC",
		"processor\t: 0\nCPU implementer\t: 0x41\nCPU part\t: 0xd0c\n": "implementer 0x41 part 0xd0c",
	} {
		if got := processorIn(cpuinfo); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestASuspensionIsNoTimeout(t *testing.T) {
	const timeout = 200 * time.Millisecond
	fired := make(chan time.Duration)
	began := time.Now()
	defer startWatchdog(timeout, func() { fired <- time.Since(began) })()
	resumed().Add(1) // as SIGCONT does
	if waited := <-fired; waited < 2*timeout {
		t.Errorf("it fired after %v", waited)
	}
}

func TestMemoryCountsEndedChildrenAndNeverTheRunner(t *testing.T) {
	const reply = `echo '{"rejected":true}'`
	runners := inheritedPeak()
	for _, c := range []struct {
		protocol Protocol
		script   string
		budget   model.Count
		want     string
	}{
		{Lines, "while read -r line; do " + reply + "; done", 8 << 20, ""},
		{Lines, fmt.Sprintf("while read -r line; do dd if=/dev/zero of=/dev/null bs=%d count=1; %s; done", runners+32<<20, reply), runners, model.ReasonOverBudget},
		{OneShot, "read -r line; exit 1", 8 << 20, "memoryNotMeasured"},
		{OneShot, "read -r line; exit 1", 1 << 40, ""},
	} {
		fixture := vector(t, "0", plain.Rejection(""))
		fixture.Budget.ResidentBytes = &c.budget
		result, _ := resultOf(t, script(t, c.protocol, c.script), fixture)
		if result.Reason != c.want || c.want == "" && *result.ResidentBytes > 8<<20 {
			t.Errorf("%s: got %s, want %q", c.script, brief(result), c.want)
		}
	}
}
