package app

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"triptych/compare"
	"triptych/fixtures"
	"triptych/model"
)

// Check compares the workspace and applies a gate. It refuses files on which that gate could pass without showing anything.
func (w Workspace) Check(ctx context.Context, gate compare.Gate) (Reviewed, compare.GateResult, error) {
	if gate.NeedsBaseline() && w.Baseline == "" {
		return Reviewed{}, compare.GateResult{}, fmt.Errorf("--fail-on %s needs an earlier workspace to compare with; name it with --baseline", gate)
	}
	review := w.ReviewIfPossible
	if gate == compare.GateUnreviewed {
		review = w.reviewEveryLine
	}
	reviewed, err := review(ctx)
	if err == nil && gate.NeedsBaseline() {
		err = w.checkBaseline(&reviewed)
	}
	if err != nil {
		return Reviewed{}, compare.GateResult{}, err
	}
	return reviewed, gate.Apply(reviewed.Comparison, reviewed.Reviews), nil
}

// reviewEveryLine skips no line of the log, since that may be the one that withdrew a decision.
func (w Workspace) reviewEveryLine(ctx context.Context) (Reviewed, error) {
	reviewed, err := w.Review(ctx)
	if len(reviewed.Warnings) > 0 {
		err = fmt.Errorf("the review log has lines that cannot be read, so it is not known which decisions are in force:\n  %s", strings.Join(reviewed.Warnings, "\n  "))
	}
	return reviewed, err
}

// checkBaseline refuses a baseline against which nothing could regress.
func (w Workspace) checkBaseline(r *Reviewed) error {
	if w.isOwnBaseline() {
		return fmt.Errorf("the baseline %s is this workspace itself, so nothing could regress; name a copy that was made before the run", w.Baseline)
	}
	if len(r.Baseline.Reports) == 0 {
		return fmt.Errorf("the baseline %s has no report of any implementation that is compared, so nothing could regress; put its reports in %s",
			w.Baseline, filepath.Join(w.Baseline, fixtures.ReportsFolder))
	}
	if slices.EqualFunc(r.Reports, r.Baseline.Reports, func(a, b *model.Report) bool { return a.Seal == b.Seal }) {
		r.Warnings = append(r.Warnings, "the baseline has the very same reports, so nothing has been run since it")
	}
	return nil
}

// isOwnBaseline reports whether the baseline's corpus and reports are the very files that are compared with it.
func (w Workspace) isOwnBaseline() bool {
	baseline := fixtures.Store{Dir: w.Baseline}
	if !sameFile(w.Store.CorpusDir(), baseline.CorpusDir()) {
		return false
	}
	baselineReports := baseline.Path(fixtures.ReportsFolder)
	if len(w.Store.Reports) == 0 {
		return sameFile(w.Store.Path(fixtures.ReportsFolder), baselineReports)
	}
	return !slices.ContainsFunc(w.Store.Reports, func(path string) bool { return !sameFile(filepath.Dir(path), baselineReports) })
}

func sameFile(a, b string) bool {
	first, err := os.Stat(a)
	if err != nil {
		return false
	}
	second, err := os.Stat(b)
	return err == nil && os.SameFile(first, second)
}
