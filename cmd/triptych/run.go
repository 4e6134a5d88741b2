package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"triptych/fixtures"
	"triptych/fixtures/runner"
	"triptych/model"
)

// adapterRun is a run as the flags and arguments describe it.
type adapterRun struct {
	source  fixtures.Source
	command runner.Command
	options runner.Options
	out     string
}

func newRunCommand() *cobra.Command {
	r := adapterRun{options: runner.Options{Version: version()}}
	cmd := &cobra.Command{
		Use:   "run [flags] -- ADAPTER [ARG...]",
		Short: "Drive an adapter over the corpus and write its report",
		Long: `Starts ADAPTER, sends it each fixture as a line of JSON, holds its replies to the
Reference Results and writes a sealed report. The adapter never sees what is
expected. Each repeat goes to a fresh process, and a fixture with a budget runs
alone. A hang, a crash or a bad reply fails that one fixture.

The adapter's standard error goes to a .log file beside the report.
Exits 0 if every fixture passes, 1 if not, and 2 if no report was written.`,
		Example: `  triptych run -- python3 adapter.py rust
  triptych run -C conformance --jobs 8 -- ../target/release/adapter
  triptych run --only 'grant.*' --out /tmp/grant.json -- dotnet Adapter.dll`,
		DisableFlagsInUseLine: true,
		RunE: func(cmd *cobra.Command, args []string) error {
			// A runtime can take longer to start than a transition may take to run.
			r.command.Args, r.command.Startup = args, max(r.command.Timeout, 5*time.Second)
			if err := r.checkUsage(); err != nil {
				return err
			}
			ctx, stop := untilInterrupted(cmd.Context())
			defer stop()
			err := r.run(ctx, cmd)
			if errors.Is(err, context.Canceled) {
				return errors.New("interrupted; no report was written")
			}
			return err
		},
	}
	flags := cmd.Flags()
	flags.SetInterspersed(false)
	flags.IntVarP(&r.options.Jobs, "jobs", "j", 1, "run up to `N` adapter processes at once")
	flags.DurationVar(&r.command.Timeout, "timeout", 10*time.Second, "wait up to `D` for each reply, such as 500ms or 2m")
	flags.StringArrayVar(&r.options.Only, "only", nil, "skip the fixtures whose id does not match `GLOB` (repeatable)")
	flags.StringVar(&r.out, "out", "", "write the report to `FILE` instead of reports/ID.json")
	flags.StringVar(&r.options.Environment, "environment", "", "record the machine as `ID` instead of by OS, architecture and processor")
	addCorpusFlag(cmd, &r.source)
	for _, name := range []string{"jobs", "timeout", "only", "environment"} {
		_ = cmd.RegisterFlagCompletionFunc(name, cobra.NoFileCompletions) // fails only for an unknown flag
	}
	_ = cmd.MarkFlagFilename("out", "json") // as above
	return cmd
}

func (r *adapterRun) checkUsage() error {
	args := r.command.Args
	switch {
	case len(args) == 0:
		return errors.New("name the adapter's command, as in: triptych run -- python3 adapter.py rust")
	case r.options.Jobs < 1:
		return errors.New("--jobs must be 1 or more")
	case r.command.Timeout <= 0:
		return errors.New("--timeout must be more than 0")
	}
	if info, err := os.Stat(args[0]); err == nil && info.IsDir() && len(args) > 1 && strings.HasPrefix(args[1], "-") {
		return fmt.Errorf("%s is a folder, not an adapter; to run there, write: triptych run -C %[1]s -- ADAPTER", args[0])
	}
	return nil
}

func (r *adapterRun) run(ctx context.Context, cmd *cobra.Command) error {
	began := time.Now()
	corpus, err := fixtures.LoadCorpus(ctx, r.source.CorpusDir())
	if err != nil {
		return withInitHint(err)
	}
	if err := r.options.Check(corpus); err != nil {
		return err
	}
	adapter, err := runner.Greet(ctx, r.command)
	if err != nil {
		return err
	}
	reportPath, err := r.reportPath(adapter)
	if err != nil {
		return err
	}
	// Making the log first shows that the report can be written, before any time is spent.
	log, err := createLog(reportPath)
	if err != nil {
		return err
	}
	defer log.Close()

	bar := newProgressBar(cmd.ErrOrStderr())
	r.options.Log, r.options.Progress = log, bar.show
	outcome, err := adapter.Run(ctx, corpus, r.options)
	bar.erase()
	if err != nil {
		return err
	}
	if err := outcome.WriteReport(reportPath); err != nil {
		return err
	}
	summary := runSummary{corpus: corpus, outcome: outcome, took: time.Since(began), report: reportPath, inWorkspace: r.out == "" && r.source.Corpus == ""}
	if info, err := log.Stat(); err == nil && info.Size() > 0 {
		summary.log = log.Name()
	}
	if err := printLines(cmd, summary.lines()); err != nil {
		return err
	}
	return exitWith(outcome.Report.Status)
}

func (r *adapterRun) reportPath(adapter *runner.Adapter) (string, error) {
	if r.out != "" {
		return r.out, adapter.CheckDestination(r.out)
	}
	implementation := adapter.Implementation().ID
	name := implementation + ".json"
	if !filepath.IsLocal(name) || filepath.Base(name) != name || !fixtures.IsJSONFile(name) {
		return "", fmt.Errorf("the adapter's id %s cannot name a file in %s/; choose one with --out", model.Quote(implementation), fixtures.ReportsFolder)
	}
	return filepath.Join(fixtures.ReportsFolder, name), nil
}

func createLog(reportPath string) (*os.File, error) {
	path := strings.TrimSuffix(reportPath, ".json") + ".log"
	if err := errors.Join(fixtures.CheckReplaceable(reportPath), fixtures.CheckReplaceable(path)); err != nil {
		return nil, err
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return nil, err
	}
	return os.Create(path)
}
