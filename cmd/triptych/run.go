package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"slices"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"triptych/cmd/triptych/internal/adapters"
	"triptych/compare"
	"triptych/fixtures"
	"triptych/fixtures/runner"
	"triptych/model"
)

// running is a run as the flags and arguments describe it.
type running struct {
	files      workspace
	picked     selection
	tuning     adapterFlags
	options    runner.Options
	out        string
	onlyFailed bool
	repeat     int
	// all is set where no adapter is named, and undeclared are then the implementations that have none.
	all        bool
	undeclared []string
}

func newRunCommand() *cobra.Command {
	r := running{options: runner.Options{Version: version()}}
	cmd := &cobra.Command{
		Use:   "run [NAME…] [flags] [-- ADAPTER [ARG…]]",
		Short: "Run adapters over the corpus and write their reports",
		Long: `Run builds and runs the adapters of triptych.toml, all or those named, or else the
one command after --. It holds their replies to the Reference Results, writes a
sealed report for each, and says what changed. A hang, a crash or a bad reply
fails that one fixture, and standard error goes to a .log file beside the report.

With --failed, --query, --cause or --only it runs just those fixtures and keeps
the other results. Such a report cannot pass until the next whole run, and neither
can that of an interrupted run.

Exits 0 if every selected fixture passes and 1 if not. It exits 2 if it is
interrupted, or an adapter cannot be built or started. That adapter's earlier
report then cannot pass until it is replaced.`,
		Example: `  triptych run
  triptych run rust --failed
  triptych run rust --query 'diff:order' --repeat 20
  triptych run -C conformance --jobs 8 -- ../target/release/adapter`,
		DisableFlagsInUseLine: true,
		ValidArgsFunction:     completeAdapters,
	}
	flags := cmd.Flags()
	flags.SetInterspersed(false)
	r.tuning.addFlags(cmd)
	r.picked.addFlags(cmd, &r.files)
	addCorpusFlag(cmd, &r.files.source)
	r.files.addHistoryFlags(cmd)
	flags.BoolVar(&r.onlyFailed, "failed", false, "take only the fixtures that each implementation does not pass")
	flags.StringArrayVar(&r.options.Only, "only", nil, "take only the fixtures whose id matches `GLOB` (repeatable)")
	kind := choiceFlag(cmd, "kind", "", "write a separate report of one `KIND` of fixture", model.Semantic, model.Performance)
	flags.IntVar(&r.repeat, "repeat", 0, "try the selected fixtures `N` times in fresh processes, and write nothing")
	flags.BoolVar(&r.options.KeepGoing, "keep-going", false, "do not give up after time-outs in a row")
	flags.StringVar(&r.out, "out", "", "write the report to `FILE` instead of reports/ID.json")
	flags.StringVar(&r.options.Environment, "environment", "", "record the machine as `ID` instead of by OS, architecture and processor")
	for _, name := range []string{"only", "repeat", "environment"} {
		_ = cmd.RegisterFlagCompletionFunc(name, cobra.NoFileCompletions) // fails only for an unknown flag
	}
	_ = cmd.MarkFlagFilename("out", "json") // as above
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		chosen, err := chooseAdapters(cmd, args)
		if errors.Is(err, pflag.ErrHelp) {
			return cmd.Help()
		}
		if r.options.Kind, r.all = *kind, len(args) == 0; err != nil {
			return err
		}
		if err := cmp.Or(r.tuning.apply(cmd, chosen), r.checkUsage(cmd, chosen)); err != nil {
			return err
		}
		ctx, stop := untilInterrupted(cmd.Context())
		defer stop()
		return r.run(ctx, cmd, chosen)
	}
	return cmd
}

func (r *running) selects() bool { return r.onlyFailed || r.picked.isSet() }

func (r *running) checkUsage(cmd *cobra.Command, chosen []*adapters.Adapter) error {
	switch repeats := cmd.Flags().Changed("repeat"); {
	case r.out != "" && len(chosen) > 1:
		return errors.New("--out takes the report of one adapter; name it, as in: triptych run " + chosen[0].Name + " --out FILE")
	case repeats && (r.repeat < 1 || r.repeat > mostRepeats):
		return fmt.Errorf("--repeat must be from 1 to %s", model.Number(mostRepeats))
	case repeats && !r.selects() && len(r.options.Only) == 0:
		return errors.New("--repeat needs the suspect fixtures; select them with --only, --query, --cause or --failed")
	case repeats && r.out != "":
		return errors.New("--repeat writes no report, so it takes no --out")
	}
	return nil
}

func (r *running) run(ctx context.Context, cmd *cobra.Command, chosen []*adapters.Adapter) error {
	corpus, err := fixtures.OpenCorpus(ctx, r.files.source.CorpusDir())
	if err != nil {
		return withInitHint(err)
	}
	if r.all {
		r.undeclared = slices.DeleteFunc(slices.Clone(corpus.Implementations), func(name string) bool { return slices.Contains(adapters.Names(chosen), name) })
	}
	bar := newProgressBar(cmd.ErrOrStderr())
	defer bar.erase()
	run := adapters.Run{Corpus: corpus, Reports: fixtures.ReportsFolder, Out: r.out, Options: r.options, Progress: bar.step}
	if err := r.options.Check(corpus.Corpus); err != nil {
		return err
	}
	if run.Selected, err = r.selected(cmd, adapters.Names(chosen)); err != nil {
		return err
	}
	if r.repeat > 0 {
		return r.tryRepeatedly(ctx, cmd, run, chosen, bar)
	}
	summary := runSummary{running: r, cmd: cmd, run: run}
	err = run.Do(ctx, chosen, func(result adapters.Result) {
		bar.erase()
		summary.add(result)
		if len(result.Uncaught) > 0 {
			summary.print("  An uncaught exception is a crash: " + model.Some(result.Uncaught) + `. If one is how this adapter refuses an input, name it under "rejects" in ` + adapters.File + ".")
		}
		if difference := run.OtherBuild(result); difference != "" {
			summary.print("  The other kind's results are of another build (" + difference + "). Run that kind too, or nothing passes.")
		}
	})
	bar.erase()
	return summary.conclude(ctx, err)
}

// selected returns which fixtures --failed, --query and --cause take for an implementation; nil without them.
func (r *running) selected(cmd *cobra.Command, names []string) (func(string, *model.Fixture) bool, error) {
	if !r.selects() {
		return nil, nil
	}
	c, reviews, err := compareAndReview(cmd, r.shownFiles())
	if err != nil {
		return nil, err
	}
	chosen, err := r.picked.resolve(c, reviews, names...)
	if err != nil {
		return nil, err
	}
	if len(chosen.cases) == 0 {
		return nil, errors.New("no fixture matches, so nothing was run; to try a query, run: triptych list --query QUERY")
	}
	cases := map[string]*compare.Case{}
	for _, k := range chosen.cases {
		cases[k.Fixture.ID] = k
	}
	return func(implementation string, f *model.Fixture) bool {
		k := cases[f.ID]
		if k == nil {
			return false
		}
		if answer := k.Answer(implementation); r.onlyFailed && answer != nil && answer.Passes() {
			return false
		}
		return chosen.cause == nil || len(chosen.cause.Implementations) == 0 || slices.Contains(chosen.cause.Implementations, implementation)
	}, nil
}

// shownFiles returns the workspace in which the run's reports stand.
func (r *running) shownFiles() *workspace {
	files := r.files
	if info, err := os.Stat(r.out); err == nil && info.Size() > 0 {
		files.source.Reports = []string{r.out}
	}
	return &files
}

// nothingToRun is good news only with --failed. Any other selection that is empty may be mistyped.
func (r *running) nothingToRun(cmd *cobra.Command) error {
	if !r.onlyFailed {
		return errors.New("the selection has no fixture for that adapter, so nothing was run")
	}
	return printLines(cmd, []string{"Nothing fails, so nothing was run."})
}
