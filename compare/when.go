package compare

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"triptych/compare/internal/lists"
	"triptych/model"
)

// Previous is the word for each implementation's run before its reports.
const Previous = "previous"

// ErrNoRuns is the error for asking about a history that is empty.
var ErrNoRuns = errors.New("no run is recorded; to record the reports as they stand, run: triptych history add")

// When is a place in history: a commit, a version, a date, or else [Previous].
type When struct {
	commit, version string
	// from and until bound a day or a second, which does not include until.
	from, until time.Time
}

// IsCommit reports whether it names one build, whatever other runs history has or has lost.
func (w When) IsCommit() bool { return w.commit != "" }

// When reads "previous", a recorded version, a date or a time, or the start of a recorded commit, and takes the first that fits.
func (h *History) When(text string) (When, error) {
	if h == nil || len(h.Runs) == 0 {
		return When{}, ErrNoRuns
	}
	if text == Previous {
		return When{}, nil
	}
	if text != "" && slices.ContainsFunc(h.Runs, func(run *PastRun) bool { return run.Build.Version == text }) {
		return When{version: text}, nil
	}
	if day, err := time.Parse(time.DateOnly, text); err == nil {
		return When{from: day, until: day.AddDate(0, 0, 1)}, nil
	}
	if moment, err := time.Parse(time.RFC3339, text); err == nil {
		return When{from: moment, until: moment.Add(time.Second)}, nil
	}
	switch commits := h.commitsLike(text); len(commits) {
	case 0:
		return When{}, fmt.Errorf("no recorded run has the commit or version %s, and it is no date such as 2026-03-31; to see the runs, run: triptych history", model.Quote(text))
	case 1:
		return When{commit: commits[0]}, nil
	default:
		return When{}, fmt.Errorf("%s begins several commits: %s; give more of it", model.Quote(text), model.Escape(model.FirstFew(commits)))
	}
}

// commitsLike returns the distinct recorded commits that text may stand for, each at its longest.
func (h *History) commitsLike(text string) []string {
	text = strings.ToLower(text)
	found := map[string]bool{}
	for _, run := range h.Runs {
		commit := strings.ToLower(run.Build.Commit)
		if text != "" && strings.HasPrefix(commit, text) || abbreviates(commit, text) {
			found[commit] = true
		}
	}
	if found[text] && !isAbbreviation(text) {
		return []string{text}
	}
	commits := slices.Sorted(maps.Keys(found))
	return lists.Filter(commits, func(short string) bool {
		return !slices.ContainsFunc(commits, func(long string) bool { return abbreviates(short, long) })
	})
}

// isAbbreviation reports whether a commit could be git's short form of a longer one.
func isAbbreviation(commit string) bool {
	const minDigits = 7
	return len(commit) >= minDigits && strings.Trim(commit, "0123456789abcdef") == ""
}

func abbreviates(short, long string) bool {
	return len(short) < len(long) && strings.HasPrefix(long, short) && isAbbreviation(short)
}

// includes reports whether a run is of the commit, the version or the date.
func (w When) includes(run *PastRun) bool {
	switch {
	case w.commit != "":
		commit := strings.ToLower(run.Build.Commit)
		return commit == w.commit || abbreviates(commit, w.commit)
	case w.version != "":
		return run.Build.Version == w.version
	}
	return !run.Time.Before(w.from) && run.Time.Before(w.until)
}

// BrokeAt reports whether the answer does not pass, and broke at that commit, version or date, or since the previous run.
// No commit is to blame where the fixture was revised too.
func (p Past) BrokeAt(when When) bool {
	broke := p.Break()
	switch {
	case broke == nil || broke.Revised && when.IsCommit():
		return false
	case when == When{}:
		return broke.FirstBad == p.series.current
	}
	return when.includes(broke.FirstBad)
}

// At returns the run that each implementation has for a [When], for [Comparison.Since]: its last of that commit or version,
// or its last up to that date. A local run is never among them, nor is the one that the reports are.
// An implementation with no such run is left out. It is an error if none has one.
func (h *History) At(text string) ([]*PastRun, error) {
	when, err := h.When(text)
	if err != nil {
		return nil, err
	}
	var runs []*PastRun
	for _, name := range slices.Sorted(maps.Keys(h.series)) {
		if run := h.series[name].at(when); run != nil {
			runs = append(runs, run)
		}
	}
	switch {
	case len(runs) > 0:
		return runs, nil
	case when == When{}:
		return nil, errors.New("no run is recorded before the one that the reports are; to record an earlier workspace, run: triptych history add WORKSPACE --time DATE")
	case !when.until.IsZero():
		return nil, fmt.Errorf("no run is recorded up to %s, other than the reports themselves; to see the runs, run: triptych history", text)
	}
	return nil, fmt.Errorf("the only run of %s is the reports themselves, so nothing could differ; to see the others, run: triptych history", model.Quote(text))
}

func (s *series) at(when When) *PastRun {
	// Reports that equal an older run need not be that run: they may have gone back to its answers since.
	if when == (When{}) && s.current != nil && !s.current.Now && s.isLastRecorded(s.current) {
		return s.current.Previous
	}
	for _, run := range slices.Backward(s.shared.runs) {
		if !run.Now && run != s.current && (when == When{} || run.Time.Before(when.until) || when.includes(run)) {
			return run
		}
	}
	return nil
}

func (s *series) isLastRecorded(run *PastRun) bool {
	return !slices.ContainsFunc(s.shared.runs, func(other *PastRun) bool { return other.Recorded.After(run.Recorded) })
}
