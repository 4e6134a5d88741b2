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
	if gate.NeedsBaseline() && !w.HasBaseline() {
		return Reviewed{}, compare.GateResult{}, fmt.Errorf("--fail-on %s needs an earlier workspace to compare with; name it with --baseline, or a recorded run with --since", gate)
	}
	review := w.ReviewIfPossible
	if gate == compare.GateUnreviewed {
		review = w.reviewEveryLine
	}
	reviewed, err := review(ctx)
	if err == nil && gate.NeedsBaseline() && w.Baseline != "" {
		err = w.checkBaseline(&reviewed)
	}
	if err != nil {
		return Reviewed{}, compare.GateResult{}, err
	}
	reviews := reviewed.Reviews
	if len(reviewed.skippedLines) > 0 {
		reviews = nil // the line may have withdrawn a ruling flaky
	}
	result := gate.Apply(reviewed.Comparison, reviews)
	if gate.NeedsBaseline() && w.Since != "" {
		result.Doubts = w.doubtsAboutRuns(reviewed.Comparison)
		result.Passed = result.Passed && len(result.Doubts) == 0
	}
	return reviewed, result, nil
}

// doubtsAboutRuns says why the runs that Since found may not show what has changed, and what settles that.
func (w Workspace) doubtsAboutRuns(c *compare.Comparison) (doubts []compare.Doubt) {
	if lacking := c.WithoutBaselineRun(); len(lacking) > 0 {
		doubts = append(doubts, compare.Doubt{
			Why: fmt.Sprintf("no earlier run of %s for %s, so it is not known what failed already", model.FirstFew(lacking), model.Quote(w.Since)),
			Remedies: []string{
				"to find a date that all have, run: triptych history",
				"to record a workspace of that time, run: triptych history add WORKSPACE",
				"or gate each implementation by itself, with --implementation ID",
			},
		})
	}
	// Only a commit names its run. Any other word falls back to an older one if the right one is lost.
	if when, _ := c.History().When(w.Since); !when.IsCommit() && len(c.History().Warnings) > 0 { // Compare has refused a bad word
		doubts = append(doubts, compare.Doubt{
			Why: fmt.Sprintf("a damaged history, which may have lost the run that %s means", model.Quote(w.Since)),
			Remedies: []string{
				"restore what the warning names, as with: git restore history",
				"or name the run by its commit, with --since COMMIT",
			},
		})
	}
	return doubts
}

// reviewEveryLine skips no line of the log, since that may be the one that withdrew a decision.
func (w Workspace) reviewEveryLine(ctx context.Context) (Reviewed, error) {
	reviewed, err := w.Review(ctx)
	if len(reviewed.skippedLines) > 0 {
		err = fmt.Errorf("the review log has lines that cannot be read, so it is not known which decisions are in force:\n  %s", strings.Join(reviewed.skippedLines, "\n  "))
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
