package main

import (
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"triptych/compare"
	"triptych/compare/export"
	"triptych/model"
)

// What can make check exit 1.
const (
	onVerdict    = "verdict"
	onRegression = "regression"
	onChange     = "change"
)

func newCheckCommand() *cobra.Command {
	var files workspace
	cmd := &cobra.Command{
		Use:   "check [DIR]",
		Short: "Compare a workspace's reports and print the verdict",
		Long: `Check applies every rule to a workspace, and prints the verdict, its reasons and
the causes of the failures. It exits 0 for PASS, 1 for FAIL, and 2 if the input
is unusable.

With --baseline, --fail-on can tie the exit status to what has changed instead.
The verdict stays as it is.

  regression  a fixture regressed, a new one does not pass, or there is a new
              finding about the run
  change      anything changed, for better or worse`,
		Example: `  triptych check
  triptych check --format json | jq '.causes[].message'
  triptych check --format markdown >> "$GITHUB_STEP_SUMMARY"
  triptych check --format junit > triptych.xml
  triptych check --baseline ../last-release --fail-on regression`,
		Args:              cobra.MaximumNArgs(1),
		ValidArgsFunction: completeFolder,
	}
	files.addFlags(cmd)
	format := choiceFlag(cmd, "format", "text", "print the result as `FORMAT`", "text", "json", "markdown", "junit")
	failOn := choiceFlag(cmd, "fail-on", onVerdict, "exit 1 because of `WHAT`", onVerdict, onRegression, onChange)
	cmd.RunE = func(cmd *cobra.Command, args []string) error { return check(cmd, files.at(args), *format, *failOn) }
	return cmd
}

func check(cmd *cobra.Command, files *workspace, format, failOn string) error {
	if failOn != onVerdict && files.baseline == "" {
		return fmt.Errorf("--fail-on %s needs an earlier workspace to compare with; name it with --baseline", failOn)
	}
	c, err := files.compare(cmd.Context(), nil)
	if err != nil {
		return err
	}
	reviews, err := readReviews(cmd, files, c)
	if err != nil {
		warn(cmd, err.Error()) // the verdict does not depend on a review
	}
	if failOn == onRegression {
		if missing := c.Baseline.Findings.Of(compare.MissingReport); missing != nil {
			warn(cmd, "the baseline has no report of "+missing.Implementation+", so no fixture passes in it and none can regress")
		}
	}
	switch out := cmd.OutOrStdout(); format {
	case "json":
		err = export.JSON(out, c, reviews)
	case "markdown":
		err = export.Markdown(out, c, reviews)
	case "junit":
		err = export.JUnit(out, c, reviews)
	default:
		err = export.Text(out, c, reviews, screenOf(out))
	}
	switch {
	case err != nil:
		return err
	case failOn == onRegression:
		return gate(cmd, failOn, c.Worsening())
	case failOn == onChange:
		return gate(cmd, failOn, c.Drift())
	}
	return exitWith(c.Verdict())
}

// gate says on standard error why the exit status is what it is, since it need not follow the verdict.
func gate(cmd *cobra.Command, failOn string, shift compare.Shift) error {
	if shift.IsZero() {
		cmd.PrintErrf("--fail-on %s: none since the baseline, so the exit status is 0\n", failOn)
		return nil
	}
	finding := func(how string) func(compare.Finding) string {
		return func(f compare.Finding) string { return fmt.Sprintf("%s finding %s: %s", how, f.Rule, f.Message) }
	}
	cmd.PrintErrf("--fail-on %s: the exit status is 1, because of\n", failOn)
	for _, line := range slices.Concat(
		firstFew(shift.Cases, func(k *compare.Case) string {
			return fmt.Sprintf("%s fixture %s (%s)", k.Change, k.Fixture.ID, k.Class)
		}),
		firstFew(shift.Lost, func(k *compare.Case) string { return "lost fixture " + k.Fixture.ID }),
		firstFew(shift.Gained, finding("new")),
		firstFew(shift.Gone, finding("former")),
	) {
		cmd.PrintErrln(model.Escape(line))
	}
	return errFail
}
