package main

import (
	"fmt"
	"regexp"

	"github.com/spf13/cobra"

	"triptych/cmd/internal/app"
	"triptych/fixtures/importer"
)

// resultFormat is the help of one format of other tools' results.
type resultFormat struct{ name, short, about, example string }

var resultFormats = []resultFormat{
	{
		"junit", "Import JUnit XML, as from swift test, nextest, pytest or Surefire",
		"A test that passed only on a retry does not pass.\nA failure outside any test is a failing answer that is named for its suite.",
		`  triptych import junit 'swift=swift*.xml' rust=nextest.xml --out matrix --id 'case_(\d+)'
  triptych import junit 'java=target/surefire-reports/TEST-*.xml' --out matrix`,
	},
	{
		"trx", "Import the TRX files of dotnet test",
		"Only the outcome Passed passes, and NotExecuted is a skip.",
		`  triptych import trx 'dotnet=**/TestResults/*.trx' --out matrix`,
	},
	{
		"gotest", "Import the output of go test -json",
		"A package that does not build, or fails outside its tests, is a failing answer.\nA run that ends in a panic or a time-out counts as unfinished, and cannot pass.",
		`  go test -json ./... | triptych import gotest go=- --out matrix`,
	},
	{
		"tap", "Import TAP, as from node --test, Perl, Bats or tape",
		"SKIP and TODO are skips. A run with Bail out!, or with a plan that is not met,\ncounts as unfinished, and cannot pass.",
		`  node --test --test-reporter=tap | triptych import tap node=- --out matrix
  triptych import tap 'perl=tap/**/*.t' --out matrix`,
	},
	{
		"xctest", "Import what swift test prints, for XCTest and swift-testing",
		"Run swift test without --parallel. Prefer this to its XML, in which a skipped\ntest looks like a pass.",
		`  swift test 2>&1 | triptych import xctest swift=- --out matrix`,
	},
	{
		"wptreport", "Import the reports of web-platform-tests",
		"A test and each of its subtests is an answer. Only PASS and OK pass.",
		`  triptych import wptreport chrome.json.gz 'firefox=chunks/*.json' --out browsers`,
	},
	{
		"bowtie", "Import Bowtie's reports on JSON Schema validators",
		"The schema and the instance are the input, and valid is the answer.",
		`  triptych import bowtie draft7.jsonl --out validators`,
	},
}

func newImportResultsCommand(format resultFormat) *cobra.Command {
	var (
		results        = importer.Results{Format: format.name}
		id, idMap, out string
		stamp          app.Stamp
	)
	cmd := &cobra.Command{
		Use:   format.name + " [ID=]FILE... --out DIR",
		Short: format.short,
		Long: `Makes a fixture of each test and a report for each implementation.
` + format.about + `

ID says which implementation a file belongs to, and several files may share one.
Without it, the ID is the one that the file states, or else the file's name. FILE
may be a quoted glob, or - for standard input. A gzip file is unpacked.

Import into the same DIR to update the implementations that you name. The others
are kept, and so are your decisions and edits. A test that is no longer in any
file counts as missing, until you import with --retire-missing.`,
		Example: format.example,
		RunE: func(cmd *cobra.Command, args []string) (err error) {
			results.Files = args
			results.CommitOf = stamp.CommitOf
			if id != "" {
				if results.ID, err = regexp.Compile(id); err != nil {
					return fmt.Errorf("--id: %w", err)
				}
			}
			if idMap != "" {
				if results.IDMap, err = importer.CompileIDMap(idMap); err != nil {
					return fmt.Errorf("--id-map is %w", err)
				}
			}
			return runImport(cmd, args, out, results, stamp, nextStep(cmd, out), nextStep(cmd, out, "check"))
		},
	}
	addDestinationFlags(cmd, &out, &results.Suite)
	addStampFlags(cmd, &stamp)
	cmd.Flags().StringVar(&id, "id", "", "match tests by the part of their names that `REGEX` captures")
	cmd.Flags().StringVar(&idMap, "id-map", "", "match tests by rewriting their names with `JQ`, such as case_name")
	cmd.Flags().BoolVar(&results.Replace, "replace", false, "drop the workspace's implementations that are not in these files")
	cmd.Flags().BoolVar(&results.RetireMissing, "retire-missing", false, "retire the tests that no implementation has any more")
	completeFlags(cmd, cobra.NoFileCompletions, "id", "id-map")
	return cmd
}
