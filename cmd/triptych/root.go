package main

import (
	"cmp"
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
	root.PersistentPreRunE = func(*cobra.Command, []string) error { return changeDirectory(*directory) }

	const lookUp = "Look things up:"
	for _, group := range []struct {
		title    string
		commands []*cobra.Command
	}{
		{"Get started:", []*cobra.Command{newDemoCommand(), newInitCommand(), newImportCommand()}},
		{"See what is wrong:", []*cobra.Command{newCheckCommand(), newListCommand(), newShowCommand(), newHistoryCommand()}},
		{"Run the implementations:", []*cobra.Command{newRunCommand(), newShrinkCommand(), newProbeCommand()}},
		{"Decide and report:", []*cobra.Command{newDecideCommand(), newErrataCommand(), newPublishCommand()}},
		{"Change the corpus:", []*cobra.Command{newAcceptCommand(), newSealCommand()}},
		{"Prove compatibility:", []*cobra.Command{newCoverageCommand(), newBundleCommand()}},
		{lookUp, []*cobra.Command{newSchemaCommand(), newManCommand()}},
	} {
		root.AddGroup(&cobra.Group{ID: group.title, Title: group.title})
		for _, command := range group.commands {
			command.GroupID = group.title
			root.AddCommand(command)
		}
	}
	root.SetHelpCommandGroupID(lookUp)
	root.SetCompletionCommandGroupID(lookUp)
	return root
}

func version() string {
	if build, ok := debug.ReadBuildInfo(); ok {
		return cmp.Or(release, build.Main.Version, "(devel)")
	}
	return cmp.Or(release, "(devel)")
}

// changeDirectory makes dir, unless it is empty, the working folder.
func changeDirectory(dir string) error {
	if dir == "" {
		return nil
	}
	// PWD keeps the path as given, links and all, for the explorer to follow when one is repointed.
	path, err := filepath.Abs(dir)
	if err != nil {
		return err
	}
	if err := os.Chdir(dir); err != nil {
		return err
	}
	return os.Setenv("PWD", path)
}

// release is set by the linker in a download.
var release string
