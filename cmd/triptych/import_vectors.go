package main

import (
	"errors"
	"strings"

	"github.com/spf13/cobra"

	"triptych/cmd/internal/app"
	"triptych/fixtures/importer"
)

func newImportVectorsCommand() *cobra.Command {
	var (
		vectors importer.Vectors
		out     string
	)
	cmd := &cobra.Command{
		Use:   "vectors FILE... --out DIR --implementations ID,ID [--map JQ]",
		Short: "Import test vectors from JSON or JSON lines",
		Long: `Writes a sealed corpus, and a triptych.toml to fill in. A vector is

  {id?, title?, tags?, input, output | outputs | rejected}

outputs lists answers that are each right, and rejected is true or a token. A
vector with none of the three is a draft. For files of another shape, --map
takes a jq program that gives vectors; in it $file is the file's name.

Importing again follows the files: a changed vector gets the next revision and
one that has gone is retired, both under --decision. The rest stay as they are,
with any changes of yours.`,
		Example: `  triptych import vectors tests.jsonl --out suite --implementations rust,go
  triptych import vectors cases.json --out suite --implementations rust,go \
    --map '.cases[] | {id: .name, input: .text, output: .parsed}'
  triptych import vectors tests.jsonl --out suite --decision 'follow upstream 1.4'`,
		RunE: func(cmd *cobra.Command, args []string) error {
			vectors.Files = args
			if vectors.Map != "" && vectors.MapFile != "" {
				return errors.New("give --map or --map-file, not both")
			}
			for i, id := range vectors.Implementations {
				vectors.Implementations[i] = strings.TrimSpace(id)
			}
			return runImport(cmd, args, out, vectors, app.Stamp{}, nextStep(cmd, out, "run"), nextStep(cmd, out))
		},
	}
	addDestinationFlags(cmd, &out, &vectors.Suite)
	flags := cmd.Flags()
	flags.StringSliceVar(&vectors.Implementations, "implementations", nil, "compare the implementations with these `IDS`, separated by commas")
	flags.StringVar(&vectors.Map, "map", "", "turn each JSON value into vectors with the program `JQ`")
	flags.StringVar(&vectors.MapFile, "map-file", "", "read the jq program from `FILE`")
	flags.StringVar(&vectors.Decision, "decision", "", "explain changed and retired fixtures with `TEXT`")
	completeFlags(cmd, cobra.NoFileCompletions, "implementations", "map", "decision")
	return cmd
}
