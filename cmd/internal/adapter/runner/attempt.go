package runner

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"time"

	"triptych/fixtures/format/decode"
	"triptych/model"
)

// attempt is the outcome of one request.
type attempt struct {
	decode.Reply
	// fault is the reason for a FAIL that the reply cannot show, and cause explains it.
	fault, cause string
	// output is its lines in the log.
	output []string
	// memory is that of the process that replied.
	memory *memoryUse
	// uncaught is the exception that turned a OneShot adapter's rejection into a crash.
	uncaught exception
	// strikes is how much it counts toward giving up the run.
	strikes int
}

func failed(fault string, state model.ExecutionState, cause string) attempt {
	return attempt{Reply: decode.Reply{Observation: &model.Observation{ExecutionState: state}}, fault: fault, cause: cause}
}

func crash(cause string) attempt { return failed(model.ReasonCrash, model.Crashed, cause) }

func invalidReply(cause string) attempt {
	return failed(model.ReasonInvalidReply, model.NotExecuted, cause)
}

func (w *worker) secondReply(line string) attempt {
	return invalidReply("after its reply the adapter also wrote " + w.adapter.command.excerpt(line) + "; write one line for each request")
}

func (a attempt) isMade() bool { return a.Observation != nil || a.Reason != "" }

// attemptOf interprets a response of the worker's process.
func (w *worker) attemptOf(ctx context.Context, x *exchange) (a attempt) {
	p, command := w.process, w.adapter.command
	hiddenCrash := ""
	if x.rejected {
		hiddenCrash = command.hiddenCrash(x.response)
	}
	switch {
	case errors.Is(x.err, errUnflushed):
		a = failed(model.ReasonTimeout, model.TimedOut, fmt.Sprintf("no reply within %v, but one came as soon as its input closed: flush standard output after each reply", p.timeout))
		a.strikes = maxStrikes/2 + 1
	case errors.Is(x.err, errTimeout):
		a = failed(model.ReasonTimeout, model.TimedOut, fmt.Sprintf("no reply within %v", p.timeout))
		a.strikes = 1
		if command.Protocol == Lines && !w.adapter.hasReplied.Load() {
			a.cause += "; a lines adapter must end each reply with a line break, and flush it"
		}
	case errors.Is(x.err, errTooLong):
		a = invalidReply("the reply is longer than the limit of " + model.Size(model.Count(replyLimit(x.fixture.RepeatCount))))
	case x.err != nil:
		a = crash("the adapter " + p.describeEnd())
		if p.replies == 0 && command.Protocol == Lines && w.adapter.idleExit().crashed {
			a.strikes = 1 // it seems not to start at all
		}
	case hiddenCrash != "":
		a = crash(hiddenCrash)
	case x.uncaught != "" && !command.Rejects.matches(x.uncaught):
		a = crash("the adapter " + p.describeEnd())
		a.uncaught = x.uncaught
	default:
		a = w.decode(ctx, x)
	}
	a.output = append(x.stderr, a.output...)
	return a
}

func (w *worker) decode(ctx context.Context, x *exchange) attempt {
	command := w.adapter.command
	a, err := w.codec.reply(x.response, x.fixture)
	if err != nil && command.Protocol == OneShot && w.readsOnlyExitStatus(x.fixture) {
		a, err = unparsedOutput(x.line), nil
	}
	if err == nil && x.extra != "" {
		if command.Protocol == Lines {
			return w.secondReply(x.extra) // the same failure as when the line comes late
		}
		err = errors.New("more follows it; write one line for each request")
	}
	if err != nil {
		return invalidReply(fmt.Sprintf("the reply %s: %s", command.excerpt(string(x.line)), command.secrets.Replace(err.Error())))
	}
	a = w.normalized(ctx, a, x.fixture)
	// An observation that equals the reference points to its trees, so that only failures take memory beyond the corpus.
	if seen, want := a.Observation, x.fixture.Expected; seen != nil && want.Artifact.EqualAsSpelled(seen.Artifact) && want.OrderedValues.EqualAsSpelled(seen.OrderedValues) {
		seen.Artifact, seen.OrderedValues = want.Artifact, want.OrderedValues
	}
	for i, line := range a.output {
		a.output[i] = command.secrets.Replace(line)
	}
	// The text of a diagnostic that the corpus does not allow goes only to the log (§3).
	for i, diagnostic := range a.Diagnostics {
		if !slices.Contains(w.corpus.Diagnostics, diagnostic) {
			a.output = append(a.output, note("leaked diagnostic: "+strconv.Quote(command.secrets.Replace(diagnostic))))
			a.Diagnostics[i] = model.LeakPlaceholder
		}
	}
	a.setDuration(x.took, x.fixture.Budget)
	a.memory = &w.process.memory
	return a
}

// setDuration uses the round trip if the adapter states no duration, or one that cannot be true.
func (a *attempt) setDuration(roundTrip time.Duration, budget model.Budget) {
	const overhead = time.Second // ample for JSON and for a runtime to warm up
	measured := model.Count(roundTrip)
	switch limit := budget.DurationNanos; {
	case a.DurationNanos == nil:
		a.DurationNanos = &measured
	case limit != nil && *a.DurationNanos <= *limit && roundTrip > overhead && model.Count(roundTrip-overhead) > *limit:
		a.output = append(a.output, note("the adapter stated "+model.Duration(*a.DurationNanos)+", but its reply took "+model.Duration(measured)))
		a.DurationNanos = &measured
	}
}
