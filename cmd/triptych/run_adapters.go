package main

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"triptych/cmd/internal/adapter"
	"triptych/cmd/internal/adapter/runner"
	"triptych/cmd/internal/app"
	"triptych/fixtures"
	"triptych/model"
)

// adapterFlags override what triptych.toml says.
type adapterFlags struct {
	jobs    int
	timeout time.Duration
}

func (f *adapterFlags) addFlags(cmd *cobra.Command) {
	cmd.Flags().IntVarP(&f.jobs, "jobs", "j", 1, "run up to `N` processes of an adapter at once")
	cmd.Flags().DurationVar(&f.timeout, "timeout", adapter.DefaultTimeout, "wait up to `D` for each reply, such as 500ms or 2m")
	completeFlags(cmd, cobra.NoFileCompletions, "jobs", "timeout")
}

func (f *adapterFlags) apply(cmd *cobra.Command, all []*adapter.Adapter) error {
	switch {
	case f.jobs < 1:
		return errors.New("--jobs must be 1 or more")
	case f.timeout <= 0:
		return errors.New("--timeout must be more than 0")
	}
	for _, a := range all {
		if a.Name == "" || cmd.Flags().Changed("jobs") {
			a.Jobs = f.jobs
		}
		if a.Name == "" || cmd.Flags().Changed("timeout") {
			a.SetTimeout(f.timeout)
		}
	}
	return nil
}

// chooseAdapters reads what follows run's first flags. If its first word is declared in triptych.toml,
// it is names and further flags. Otherwise it is a command, and flags within it are that command's own.
func chooseAdapters(cmd *cobra.Command, words []string) ([]*adapter.Adapter, error) {
	if len(words) == 0 {
		all, err := app.Workspace{}.Adapters()
		if errors.Is(err, adapter.ErrNoAdapters) {
			err = fmt.Errorf("%w\nOr name the adapter's command, as in: triptych run -- python3 adapter.py rust", err)
		}
		return all, err
	}
	given := []*adapter.Adapter{{Command: runner.Command{Args: words}}}
	if info, err := os.Stat(words[0]); err == nil && info.IsDir() && len(words) > 1 && words[1] == "--" {
		return nil, fmt.Errorf("%s is a folder, not an adapter; to run there, write: triptych run -C %[1]s -- ADAPTER", words[0])
	}
	if cmd.ArgsLenAtDash() == 0 {
		return given, nil
	}
	dir := directoryAmong(words)
	declared, err := adapter.Read(dir)
	if err != nil && !errors.Is(err, adapter.ErrNoAdapters) { // the word may be a name in it, and a program too
		return nil, err
	}
	if !slices.Contains(adapter.Names(declared), words[0]) {
		// Where adapters are declared, a lone word is meant as a name, though go or swift is a program too.
		_, lookErr := exec.LookPath(words[0])
		isProgram := lookErr == nil && (len(words) > 1 || declared == nil)
		if isProgram || strings.ContainsAny(words[0], `/\`) {
			warnOfSwallowedFlag(cmd, words)
			return given, nil
		}
		if err != nil {
			return nil, fmt.Errorf("%s is no program, and %w", model.Quote(words[0]), err)
		}
	}
	cmd.Flags().SetInterspersed(true)
	if err := cmd.Flags().Parse(words); err != nil {
		return nil, cmd.FlagErrorFunc()(cmd, err)
	}
	switch wantsHelp, _ := cmd.Flags().GetBool("help"); { // every command has it
	case wantsHelp:
		return nil, pflag.ErrHelp
	case cmd.ArgsLenAtDash() > 0:
		return nil, errors.New("either name adapters of " + fixtures.ConfigFile + ", or give one's command after --")
	}
	if err := changeDirectory(dir); err != nil {
		return nil, err
	}
	return app.Workspace{}.Adapters(cmd.Flags().Args()...)
}

// directoryAmong finds a -C among words whose other flags may be anything.
func directoryAmong(words []string) string {
	flags := pflag.NewFlagSet("", pflag.ContinueOnError)
	flags.ParseErrorsAllowlist.UnknownFlags = true
	flags.Usage = func() {}
	dir := flags.StringP("directory", "C", "", "")
	_ = flags.Parse(words) // the command's own parsing says what is wrong
	return *dir
}

func completeAdapters(cmd *cobra.Command, _ []string, _ string) ([]cobra.Completion, cobra.ShellCompDirective) {
	all, err := adapter.Read(cmd.Flag("directory").Value.String())
	if err != nil || cmd.ArgsLenAtDash() == 0 && cmd.Flags().NArg() > 1 {
		return nil, cobra.ShellCompDirectiveDefault
	}
	return strings.Split(escapeLines(strings.Join(adapter.Names(all), "\n")), "\n"), cobra.ShellCompDirectiveNoFileComp
}

func warnOfSwallowedFlag(cmd *cobra.Command, words []string) {
	for _, word := range words {
		if name, isLong := strings.CutPrefix(word, "--"); word == "-C" || isLong && cmd.Flags().Lookup(name) != nil {
			warn(cmd, word+" goes to the adapter. Triptych's own flags come first, as in: triptych run "+word+" … -- "+words[0]+" …")
			return
		}
	}
}
