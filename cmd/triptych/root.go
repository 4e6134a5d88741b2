package main

import (
	"fmt"
	"os"
	"path/filepath"
	"runtime/debug"

	"github.com/spf13/cobra"
)

func newRootCommand() *cobra.Command {
	root := newExploreCommand()
	root.Version = version()
	root.SilenceErrors, root.SilenceUsage = true, true
	root.SetFlagErrorFunc(func(cmd *cobra.Command, err error) error {
		return fmt.Errorf("%w; see %s --help", err, cmd.CommandPath())
	})

	// As with git and make, -C moves the whole command, and every path with it.
	directory := root.PersistentFlags().StringP("directory", "C", "", "run as if started in `DIR`")
	_ = root.MarkPersistentFlagDirname("directory") // fails only for an unknown flag
	root.PersistentPreRunE = func(*cobra.Command, []string) error {
		if *directory == "" {
			return nil
		}
		// PWD keeps the path as given, links and all, for the explorer to follow when one is repointed.
		path, err := filepath.Abs(*directory)
		if err != nil {
			return err
		}
		if err := os.Chdir(*directory); err != nil {
			return err
		}
		return os.Setenv("PWD", path)
	}

	root.AddCommand(
		newBundleCommand(),
		newCheckCommand(),
		newDecideCommand(),
		newDemoCommand(),
		newErrataCommand(),
		newImportCommand(),
		newInitCommand(),
		newListCommand(),
		newRunCommand(),
		newSchemaCommand(),
		newSealCommand(),
		newShowCommand(),
	)
	return root
}

func version() string {
	if build, ok := debug.ReadBuildInfo(); ok && build.Main.Version != "" {
		return build.Main.Version
	}
	return "(devel)"
}
