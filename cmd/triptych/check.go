package main

import (
	"fmt"

	"github.com/spf13/cobra"

	"triptych/compare"
	"triptych/compare/export"
)

// What can make check exit 1.
const (
	onVerdict    = "verdict"
	onRegression = "regression"
	onChange     = "change"
	onUnreviewed = "unreviewed"
)

func newCheckCommand() *cobra.Command {
	var files workspace
	cmd := &cobra.Command{
		Use:   "check [DIR]",
		Short: "Compare a workspace's reports and print the verdict",
		Long: `Check applies every rule to a workspace, and prints the verdict, its reasons and
the causes of the failures. It exits 0 for PASS, 1 for FAIL, and 2 if the input
is unusable.

--fail-on ties the exit status to something else. The verdict stays as it is.
  unreviewed  a failing answer has no fresh decision, a decided one passes, or
              there is a finding about the run
  regression  an answer fails and --baseline does not show that it failed
              already, or there is a new finding about the run
  change      since --baseline anything changed, for better or worse`,
		Example: `  triptych check
  triptych check --format json | jq '.causes[].message'
  triptych check --format markdown >> "$GITHUB_STEP_SUMMARY"
  triptych check --format junit > triptych.xml
  triptych check --implementation rust --fail-on unreviewed
  triptych check --baseline ../last-release --fail-on regression`,
		Args:              cobra.MaximumNArgs(1),
		ValidArgsFunction: completeFolder,
	}
	files.addViewFlags(cmd)
	format := choiceFlag(cmd, "format", "text", "print the result as `FORMAT`", "text", "json", "markdown", "junit")
	failOn := choiceFlag(cmd, "fail-on", onVerdict, "exit 1 because of `WHAT`", onVerdict, onUnreviewed, onRegression, onChange)
	cmd.RunE = func(cmd *cobra.Command, args []string) error { return check(cmd, files.at(args), *format, *failOn) }
	return cmd
}

func check(cmd *cobra.Command, files *workspace, format, failOn string) error {
	sinceBaseline := failOn == onRegression || failOn == onChange
	if sinceBaseline && files.baseline == "" {
		return fmt.Errorf("--fail-on %s needs an earlier workspace to compare with; name it with --baseline", failOn)
	}
	c, err := files.compare(cmd.Context(), nil)
	if err != nil {
		return err
	}
	var reviews *compare.Reviews
	if failOn == onUnreviewed {
		if reviews, err = readEveryReview(files, c); err != nil {
			return err
		}
	} else if reviews, err = readReviews(cmd, files, c); err != nil {
		warn(cmd, err.Error()) // the verdict does not depend on a review
	}
	if sinceBaseline {
		if err := checkBaseline(cmd, c, files); err != nil {
			return err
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
		return gate(cmd, failOn, "none since the baseline", shiftLines(c.Worsening()))
	case failOn == onChange:
		return gate(cmd, failOn, "none since the baseline", shiftLines(c.Drift()))
	case failOn == onUnreviewed:
		return gate(cmd, failOn, "every failure is known", unsettledLines(c, reviews, files.command(cmd, "decide")))
	}
	return exitWith(c.Verdict())
}
