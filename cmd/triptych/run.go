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

	"triptych/cmd/internal/adapter"
	"triptych/cmd/internal/adapter/runner"
	"triptych/cmd/internal/app"
	"triptych/compare"
	"triptych/model"
)

type runOptions struct {
	files      workspace
	filter     app.Filter
	adapter    adapterFlags
	options    runner.Options
	out        string
	onlyFailed bool
	repeat     int
	stamp      app.Stamp
	tests      app.TestRun
}

func newRunCommand() *cobra.Command {
	r := runOptions{options: runner.Options{Version: version()}}
	cmd := &cobra.Command{
		Use:   "run [NAME…] [flags] [-- ADAPTER [ARG…]]",
		Short: "Run adapters over the corpus and write their reports",
		Long: `Run builds and starts the adapters in triptych.toml, or only those that you name.
It sends them each fixture's input, compares each reply with the right answer,
writes a report for each adapter and says what changed. A hang, a crash or a bad
reply fails only that fixture. Standard error goes to a .log file beside the
report, and the run is recorded in history/.

With --failed, --query, --cause or --only it runs just those fixtures and keeps
the other results. The report then cannot pass until you run everything again.
The same goes for an interrupted run.

With --shard it runs one part of the fixtures. Once the reports of all the parts
are in reports/, they count as a whole run.

An adapter can also be an implementation's own test runner: see triptych init
--help. To run a typed adapter that is not in triptych.toml, put its command
after --.

Exits 0 if every selected fixture passes and 1 if not. It exits 2 if it is
interrupted, a test runner does not finish, or an adapter cannot be built or
started. That adapter's report then cannot pass until a whole run replaces it.`,
		Example: `  triptych run
  triptych run rust --failed
  triptych run --shard 2/4
  triptych run rust --query 'diff:order' --repeat 20
  triptych run -C conformance --jobs 8 -- ../target/release/adapter`,
		DisableFlagsInUseLine: true,
		ValidArgsFunction:     completeAdapters,
	}
	flags := cmd.Flags()
	flags.SetInterspersed(false)
	r.adapter.addFlags(cmd)
	cmd.Flag("timeout").Usage += "; a test runner has 1h in all"
	addStampFlags(cmd, &r.stamp)
	addTestRunnerFlags(cmd, &r.tests)
	addFilterFlags(cmd, &r.filter, &r.files)
	addCorpusFlag(cmd, &r.files.Store)
	r.files.addBaselineAndReviewFlags(cmd)
	flags.BoolVar(&r.onlyFailed, "failed", false, "take only the fixtures that each implementation does not pass")
	flags.StringArrayVar(&r.options.Only, "only", nil, "take only the fixtures whose id matches `GLOB` (repeatable)")
	kind := choiceFlag(cmd, "kind", "", "write a separate report of one `KIND` of fixture", model.Semantic, model.Performance)
	flags.Func("shard", "run only the part `K/N` of the fixtures, such as 2/4, into reports/ID.K-of-N.json", func(text string) (err error) {
		r.options.Shard, err = model.ParseShard(text)
		return err
	})
	flags.IntVar(&r.repeat, "repeat", 0, "try the selected fixtures `N` times in fresh processes, and write no report")
	flags.BoolVar(&r.options.KeepGoing, "keep-going", false, "do not give up after time-outs in a row")
	flags.StringVar(&r.out, "out", "", "write the report to `FILE` instead of reports/ID.json")
	flags.StringVar(&r.options.Environment, "environment", "", "record the machine as `ID` instead of by OS, architecture and processor")
	completeFlags(cmd, cobra.NoFileCompletions, "only", "shard", "repeat", "environment")
	_ = cmd.MarkFlagFilename("out", "json") // fails only for an unknown flag
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		chosen, err := chooseAdapters(cmd, args)
		if errors.Is(err, pflag.ErrHelp) {
			return cmd.Help()
		}
		if err != nil {
			return err
		}
		r.options.Kind = *kind
		if err := r.adapter.apply(cmd, chosen); err != nil {
			return err
		}
		if err := cmp.Or(checkTestRunnerFlags(cmd, chosen), r.checkUsage(cmd, chosen)); err != nil {
			return err
		}
		ctx, stop := untilInterrupted(cmd.Context())
		defer stop()
		if adapter.AreTestRunners(chosen) {
			return r.runTests(ctx, cmd, chosen)
		}
		return r.run(ctx, cmd, chosen, len(args) == 0)
	}
	return cmd
}

func (r *runOptions) isFiltered() bool { return r.onlyFailed || r.filter.IsSet() }

func (r *runOptions) checkUsage(cmd *cobra.Command, chosen []*adapter.Adapter) error {
	isShard := !r.options.Shard.IsZero()
	switch repeats := cmd.Flags().Changed("repeat"); {
	case isShard && (repeats || r.isFiltered() || len(r.options.Only) > 0):
		return errors.New("a shard runs all its fixtures once; to use --failed, --query, --cause, --only or --repeat, leave out --shard")
	case isShard && r.options.Kind == model.Performance:
		return errors.New("--kind performance writes one report, so it takes no --shard; split only --kind semantic, or leave out --kind")
	case r.out != "" && len(chosen) > 1:
		return errors.New("--out takes the report of one adapter; name it, as in: triptych run " + chosen[0].Name + " --out FILE")
	case repeats && (r.repeat < 1 || r.repeat > maxRepeats):
		return fmt.Errorf("--repeat must be from 1 to %s", model.Number(maxRepeats))
	case repeats && !r.isFiltered() && len(r.options.Only) == 0:
		return errors.New("--repeat needs the suspect fixtures; select them with --only, --query, --cause or --failed")
	case repeats && r.out != "":
		return errors.New("--repeat writes no report, so it takes no --out")
	}
	return nil
}

// run is told whether all adapters were asked for, and then names the implementations that have none.
func (r *runOptions) run(ctx context.Context, cmd *cobra.Command, chosen []*adapter.Adapter, all bool) error {
	corpus, err := r.files.LoadCorpus(ctx)
	if err != nil {
		return err
	}
	if err := r.options.Check(corpus.Corpus); err != nil {
		return err
	}
	bar := newProgressBar(cmd.ErrOrStderr())
	defer bar.erase()
	run := app.Run{Store: r.files.Store, Corpus: corpus, Options: r.options, Stamp: r.stamp, Progress: bar.step}
	if r.out != "" {
		run.Store.Reports = []string{r.out}
	}
	var failedBuilds compare.Findings
	if r.isFiltered() {
		if run.Selected, failedBuilds, err = r.selected(cmd, adapter.Names(chosen)); err != nil {
			return err
		}
	}
	summary := &runSummary{runOptions: r, cmd: cmd, run: run, failedBuilds: failedBuilds}
	if r.repeat > 0 {
		return summary.runRepeats(ctx, chosen, bar)
	}
	if all {
		summary.undeclared = slices.DeleteFunc(slices.Clone(corpus.Implementations), func(name string) bool { return slices.Contains(adapter.Names(chosen), name) })
	}
	run.Finished = func(result app.RunResult) {
		bar.erase()
		summary.add(result)
	}
	_, err = run.Do(ctx, chosen)
	bar.erase()
	return summary.conclude(ctx, err)
}

// selected returns which fixtures --failed, --query and --cause take for some implementations, and the findings of their failed builds.
func (r *runOptions) selected(cmd *cobra.Command, names []string) (func(string, *model.Fixture) bool, compare.Findings, error) {
	reviewed, err := r.shownFiles().review(cmd)
	if err != nil {
		return nil, nil, err
	}
	selection, err := reviewed.Select(r.filter, names...)
	if err != nil {
		return nil, nil, err
	}
	if len(selection.Cases) == 0 {
		return nil, nil, errors.New("no fixture matches, so nothing was run; to try a query, run: triptych list --query QUERY")
	}
	failedBuilds := slices.DeleteFunc(slices.Clone(reviewed.Findings), func(f compare.Finding) bool {
		return f.Rule != compare.FailedBuild || !slices.Contains(names, f.Implementation) && !slices.Contains(names, "")
	})
	return selection.ToRerun(r.onlyFailed), failedBuilds, nil
}

// shownFiles returns the workspace in which the run's reports stand.
func (r *runOptions) shownFiles() *workspace {
	files := r.files
	if info, err := os.Stat(r.out); err == nil && info.Size() > 0 {
		files.Store.Reports = []string{r.out}
	}
	return &files
}
