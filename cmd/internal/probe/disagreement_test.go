package probe

import (
	"testing"

	"triptych/model"
)

func TestACrashHoldsOnlyWhileItsKindDoes(t *testing.T) {
	crash := func(input, words, end string) (*model.Fixture, answers) {
		f := &model.Fixture{ID: "f", Input: []model.Input{{Name: "input", Value: &model.Node{Kind: model.String, Value: input}}}}
		log := []string{words, "", "goroutine 1 [running]:", "triptych: the adapter ended (" + end + ")"}
		return f, answers{{FixtureID: f.ID, Status: model.Fail, Actual: &model.Observation{ExecutionState: model.Crashed}, Log: log}}
	}
	const large, exit = "key of abc", "exit status 2"
	for _, test := range []struct {
		name, before, input, after, end string
		holds                           bool
	}{
		{"other numbers", "panic: index [9] of 4", "k", "panic: index [1] of 0", exit, true},
		{"it quotes the input", `panic: bad "\x00 key"`, "k", `panic: bad ""`, exit, true},
		{"it repeats the input", "panic: cannot parse key of abc", "ab", "panic: cannot parse ab", exit, true},
		{"another panic", "panic: runtime error: divide by zero", "k", "panic: runtime error: index out of range", exit, false},
		{"another end", "panic: nil map", "k", "panic: nil map", "signal: aborted", false},
	} {
		way := disagreementIn(crash(large, test.before, exit))
		if got := way.holdsIn(crash(test.input, test.after, test.end)); got != test.holds {
			t.Errorf("%s: holds is %t", test.name, got)
		}
	}
}
