package main

import (
	"github.com/spf13/cobra"

	"triptych/compare"
	"triptych/compare/export"
	"triptych/compare/view"
	"triptych/model"
)

func newCheckCommand() *cobra.Command {
	var files workspace
	cmd := &cobra.Command{
		Use:   "check [DIR]",
		Short: "Compare a workspace's reports and print the verdict",
		Long: `Check applies every rule to a workspace, and prints the verdict, its reasons and
the causes of the failures. It exits 0 for PASS, 1 for FAIL, and 2 if the input
is unusable.

--fail-on ties the exit status to something else, and the summary then leads
with that. The verdict stays as it is.
  unreviewed  a failing answer has no fresh decision, a decided one passes, or
              there is a finding about the run
  regression  an answer fails and the baseline does not show that it failed
              already, or there is a new finding about the run
  change      since the baseline anything changed, for better or worse

The baseline is an earlier workspace, with --baseline, or recorded runs, with
--since. The first two gates allow an answer that is decided as flaky.`,
		Example: `  triptych check
  triptych check --format json | jq '.causes[].message'
  triptych check --format markdown >> "$GITHUB_STEP_SUMMARY"
  triptych check --format junit > triptych.xml
  triptych check --implementation rust --fail-on unreviewed
  triptych check --baseline ../last-release --fail-on regression
  triptych check --since "$(git merge-base HEAD origin/main)" --fail-on regression`,
		Args:              cobra.MaximumNArgs(1),
		ValidArgsFunction: completeFolder,
	}
	files.addViewFlags(cmd)
	format := choiceFlag(cmd, "format", "text", "print the result as `FORMAT`", "text", "json", "markdown", "junit")
	failOn := choiceFlag(cmd, "fail-on", compare.GateVerdict, "exit 1 because of `WHAT`", compare.Gates()...)
	cmd.RunE = func(cmd *cobra.Command, args []string) error { return check(cmd, files.at(args), *format, *failOn) }
	return cmd
}

func check(cmd *cobra.Command, files *workspace, format string, gate compare.Gate) error {
	r, result, err := files.Check(cmd.Context(), gate)
	if err != nil {
		return err
	}
	warn(cmd, r.Warnings...)
	decide := files.command(cmd, "decide")
	lead := view.SummarizeGate(r.Comparison, result, decide)
	switch out := cmd.OutOrStdout(); format {
	case "json":
		err = export.JSON(out, r.Comparison, r.Reviews)
	case "markdown":
		err = export.Markdown(out, r.Comparison, r.Reviews, lead)
	case "junit":
		err = export.JUnit(out, r.Comparison, r.Reviews)
	default:
		screen := screenOf(out)
		if lead != nil && screen.Width > 0 && screenOf(cmd.ErrOrStderr()).Width > 0 {
			lead.Reasons = nil // standard error gives them last, where they stay in sight on the terminal
		}
		err = export.Text(out, r.Comparison, r.Reviews, lead, screen)
	}
	if err != nil {
		return err
	}
	if gate != compare.GateVerdict {
		explainGate(cmd, result, decide)
	}
	if !result.Passed {
		return errFail
	}
	return nil
}

// explainGate says on standard error why the exit status is what it is, since it need not follow the verdict.
func explainGate(cmd *cobra.Command, result compare.GateResult, decide []string) {
	switch {
	case !result.Passed:
		cmd.PrintErrf("--fail-on %s: the exit status is 1, because of\n", result.Gate)
		for _, reason := range view.GateReasons(result, decide) {
			for _, line := range reason.Lines() {
				cmd.PrintErrln("  " + model.Escape(line))
			}
		}
	case result.Gate.NeedsBaseline():
		cmd.PrintErrf("--fail-on %s: none since the baseline, so the exit status is 0\n", result.Gate)
	default:
		cmd.PrintErrf("--fail-on %s: every failure is known, so the exit status is 0\n", result.Gate)
	}
}
