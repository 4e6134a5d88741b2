package main

import (
	"errors"
	"fmt"
	"os"
	"regexp"
	"strings"

	"github.com/spf13/cobra"

	"triptych/cmd/internal/app"
	"triptych/fixtures/importer"
	"triptych/fixtures/jq"
	"triptych/model"
)

// vectorsHelp is what the two imports of vectors have in common.
const vectorsHelp = `A vector is a JSON object with these members, and optionally id, title and tags:

  input, inputBase64     any JSON, or exact bytes
  output, outputBase64   the right answer
  outputs                several answers, each of them right
  accepted: true         any output is right
  rejected: true         the input must be refused; with an output, either is right

A vector with no answer becomes a draft, which cannot pass until you accept one.

When the files change, import them into the same DIR and give the reason with
--decision. A changed vector gets a new revision, and a removed one is retired.
The other fixtures stay as they are, with any edits of yours.`

func newImportVectorsCommand() *cobra.Command {
	var flags vectorsFlags
	cmd := &cobra.Command{
		Use:   "vectors FILE... --out DIR --implementations ID,ID [--map JQ]",
		Short: "Import test vectors from JSON or JSON lines",
		Long: `Makes a fixture of each vector, and a triptych.toml for you to fill in. If your JSON
has another shape, give --map a jq program that turns it into vectors. In the
program, $file is the file's name without its extension.

` + vectorsHelp,
		Example: `  triptych import vectors tests.jsonl --out suite --implementations rust,go
  triptych import vectors cases.json --out suite --implementations rust,go \
    --map '.cases[] | {id: .name, input: .text, output: .parsed}'
  triptych import vectors tests.jsonl --out suite --decision 'follow upstream 1.4'`,
		RunE: flags.run,
	}
	flags.addTo(cmd, "each JSON value")
	return cmd
}

func newImportFilesCommand() *cobra.Command {
	var flags vectorsFlags
	cmd := &cobra.Command{
		Use:   "files FOLDER GLOB... --out DIR --implementations ID,ID [--map JQ]",
		Short: "Import a suite that is kept as a folder of files",
		Long: `Makes fixtures from the files in FOLDER that match, and a triptych.toml for you to
fill in. --map is a jq program that gets {path, text, base64} for each file, and
gives vectors. In it, file(PATH) reads another file in FOLDER, or gives null if
there is none. With no map, each file becomes the input of a draft.

` + vectorsHelp,
		Example: `  triptych import files tests '**/*.md' --out suite --implementations rust,go \
    --map '{id: .path, input: .text, output: file(.path | sub("md$"; "html")).text}'
  triptych import files samples '*.png' --out suite --implementations rust,go`,
		RunE: func(cmd *cobra.Command, args []string) error {
			if len(args) < 2 || args[0] == "" {
				return errors.New("name the suite's folder and then its files, as in: triptych import files tests '**/*.toml'")
			}
			flags.vectors.Folder = args[0]
			return flags.run(cmd, args[1:])
		},
	}
	flags.addTo(cmd, "each file")
	return cmd
}

// vectorsFlags are the flags of an import of vectors.
type vectorsFlags struct {
	vectors   importer.Vectors
	normalize string
}

func (f *vectorsFlags) addTo(cmd *cobra.Command, mapped string) {
	addDestinationFlags(cmd, &f.vectors.Workspace, &f.vectors.Suite)
	flags := cmd.Flags()
	flags.StringSliceVar(&f.vectors.Implementations, "implementations", nil, "compare the implementations with these `IDS`, separated by commas")
	flags.StringVar(&f.vectors.Map, "map", "", "turn "+mapped+" into vectors with the program `JQ`")
	flags.StringVar(&f.vectors.MapFile, "map-file", "", "read the map from `FILE`")
	flags.StringVar(&f.normalize, "normalize", "", "rewrite every output with the program `JQ` before comparing it")
	flags.StringVar(&f.vectors.NormalizeFile, "normalize-file", "", "read that program from `FILE`")
	flags.StringVar(&f.vectors.Decision, "decision", "", "explain what has changed since the last import with `TEXT`")
	completeFlags(cmd, cobra.NoFileCompletions, "implementations", "map", "normalize", "decision")
}

func (f *vectorsFlags) run(cmd *cobra.Command, files []string) error {
	vectors := f.vectors
	vectors.Files = files
	if cmd.Flags().Changed("normalize") {
		vectors.Normalize = &f.normalize
	}
	switch {
	case vectors.Map != "" && vectors.MapFile != "":
		return errors.New("give --map or --map-file, not both")
	case vectors.Normalize != nil && vectors.NormalizeFile != "":
		return errors.New("give --normalize or --normalize-file, not both")
	case isFileName(vectors.Map):
		return errFileForProgram("--map", vectors.Map)
	case isFileName(f.normalize):
		return errFileForProgram("--normalize", f.normalize)
	}
	for i, id := range vectors.Implementations {
		vectors.Implementations[i] = strings.TrimSpace(id)
	}
	out := vectors.Workspace
	return runImport(cmd, files, out, vectors, app.Stamp{}, nextStep(cmd, out, "run"), nextStep(cmd, out))
}

// jqFileName matches a name such as map.jq or ./map.jq, but not the program .tools.jq.
var jqFileName = regexp.MustCompile(`^(?:[\w~/\\]|\.\.?[/\\])[\w./\\:-]*\.jq$`)

// isFileName reports whether what was given as a jq program is the name of a file, and could not be meant as a program.
func isFileName(program string) bool {
	if info, err := os.Stat(program); err != nil || info.IsDir() {
		return jqFileName.MatchString(program)
	}
	_, err := jq.Compile(program)
	return err != nil
}

func errFileForProgram(flag, file string) error {
	return fmt.Errorf("%s takes a jq program itself; to read one from a file, use: %s", flag, model.CommandLine(flag+"-file", file))
}
