package runner

import (
	"cmp"
	"crypto/sha256"
	"regexp"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	"triptych/fixtures"
	"triptych/fixtures/format/encode"
	"triptych/model"
)

// Outcome holds the results of a run, which may be partial.
type Outcome struct {
	fixtures.Run
	// Finished are the results of the fixtures that were selected and reached.
	Finished []*model.Result
	// Causes tells, by fixture id, what a result's reason cannot: how the
	// process ended, or what was wrong with a reply.
	Causes map[string]string
	// BadExits counts the processes that ended badly in a way that the adapter does
	// even when asked nothing, which is held against no fixture.
	BadExits int
	// Uncaught lists the types of the exceptions that made a crash of a OneShot adapter's exit status 1.
	Uncaught []string
}

func (s *session) outcome(all []*series) *Outcome {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	o := &Outcome{
		Run:    fixtures.Run{Report: s.emptyReport(), Kind: s.options.Kind, Logs: map[string][]string{"": slices.Clone(s.remarks)}},
		Causes: map[string]string{}, BadExits: s.badEnds,
	}
	for _, series := range all {
		result, cause := series.result(s.corpus)
		result.Report = o.Report
		o.Report.Results = append(o.Report.Results, result)
		switch {
		case result.Status == model.Skipped:
			o.Report.Partial = o.Report.Partial || series.selected
		case series.selected:
			o.Finished = append(o.Finished, result)
		}
		if cause != "" {
			o.Causes[result.FixtureID] = cause
		}
		for _, a := range series.counted() {
			if name := a.uncaught.typeName(); name != "" && !slices.Contains(o.Uncaught, name) {
				o.Uncaught = append(o.Uncaught, name)
			}
		}
		if log := series.log(); log != nil {
			o.Logs[result.FixtureID] = log
		}
	}
	o.Report.Status = fixtures.StatusOf(o.Report.Results)
	return o
}

// Fingerprint tells commands apart without giving away their paths or arguments.
func (c Command) Fingerprint() string {
	return model.Digest(sha256.Sum256([]byte(model.CommandLine(c.Args...)))).Short()
}

func (s *session) emptyReport() *model.Report {
	a, options := s.adapter, s.options
	// The number of jobs is no limit: runs that differ only in it must stay comparable (§10).
	runner := model.Runner{
		Name: "triptych", Mode: "serial",
		Limits: model.Properties{
			"timeoutSeconds": strconv.FormatFloat(a.command.Timeout.Seconds(), 'f', -1, 64),
			"replyBytes":     strconv.Itoa(replyLimit(1)),
		},
		Details: model.Properties{"jobs": strconv.Itoa(options.Jobs), "command": a.command.Fingerprint()},
	}
	if options.Jobs > 1 {
		runner.Mode = "parallel"
	}
	if options.Version != "" {
		runner.Details["version"] = options.Version
	}
	if !a.command.greets() {
		runner.Details["protocol"] = string(a.command.Protocol)
	}
	return &model.Report{
		ID:             reportID(a.Implementation().ID, s.began),
		Implementation: a.Implementation(),
		Sources:        options.Sources,
		Shard:          options.Shard,
		CorpusDigest:   s.corpus.Digest,
		Normalizer:     s.corpus.Normalizer.Program,
		Profiles:       s.profiles,
		VersionSupport: s.versions,
		Environment:    environment(options.Environment),
		Runner:         runner,
	}
}

func reportID(implementation string, began time.Time) string {
	return implementation + "-" + began.UTC().Format("20060102T150405.000Z")
}

// checkpoints calls [Options.Checkpoint] whenever more fixtures are finished, until stop is called.
func (s *session) checkpoints(all []*series) (stop func()) {
	if s.options.Checkpoint == nil {
		return func() {}
	}
	finished := 0
	return every(250*time.Millisecond, func() {
		if outcome := s.outcome(all); len(outcome.Finished) > finished {
			finished = len(outcome.Finished)
			outcome.Report.Partial = true // a process may yet exit badly
			s.options.Checkpoint(outcome)
		}
	})
}

// Seal fills in the report's digests without writing it, so that it can be compared as it is.
func (o *Outcome) Seal() error {
	_, err := encode.Report(o.Report)
	return err
}

var word = regexp.MustCompile(`[a-z0-9.]+`)

func environment(id string) model.Environment {
	words := word.FindAllString(strings.ToLower(runtime.GOOS+" "+runtime.GOARCH+" "+machine()["processor"]), -1)
	return model.Environment{ID: cmp.Or(id, strings.Join(words, "-")), Details: machine()}
}

// machine describes the hardware and system. It has no host name, so
// machines of one model share an id and reports reveal nothing private.
var machine = sync.OnceValue(func() model.Properties {
	const gibibyte = 1 << 30
	details := model.Properties{"os": runtime.GOOS, "architecture": runtime.GOARCH, "cores": strconv.Itoa(runtime.NumCPU())}
	if name := processor(); name != "" {
		details["processor"] = name
	}
	// The size is rounded, since it varies a little from boot to boot.
	if bytes := memory(); bytes > 0 {
		details["memory"] = model.Count(max((bytes+gibibyte/2)/gibibyte, 1) * gibibyte).String()
	}
	return details
})
