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
		"A marked retry becomes a repeat, so a flaky test is nondeterministic.\nA failure outside any test is a failing answer that is named for its suite.",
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
		"A package that does not build, or fails outside its tests, is a failing answer.\nAfter a panic or a time-out the run did not finish, and passes no gate.",
		`  go test -json ./... | triptych import gotest go=- --out matrix`,
	},
	{
		"tap", "Import TAP, as from node --test, Perl, Bats or tape",
		"SKIP and TODO are skips. After Bail out!, or if a plan is not met, the run did\nnot finish, and passes no gate.",
		`  node --test --test-reporter=tap | triptych import tap node=- --out matrix
  triptych import tap 'perl=tap/**/*.t' --out matrix`,
	},
	{
		"xctest", "Import what swift test prints, for XCTest and swift-testing",
		"Unlike the XML of swift test, its text tells a skip from a pass. Run the tests\nwithout --parallel.",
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

ID names a file's implementation; without it the file's content does, or else
its name. FILE may be a glob, and several files may share an ID. A gzip file
is unpacked.

Importing again replaces the reports of the implementations that are named, and
keeps the other implementations, all decisions and your edits. A test that no
file has any more stays, as missing, until --retire-missing.`,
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
	cmd.Flags().StringVar(&id, "id", "", "line tests up by the part of their names that `REGEX` captures")
	cmd.Flags().StringVar(&idMap, "id-map", "", "line tests up by rewriting their names with `JQ`, such as case_name")
	cmd.Flags().BoolVar(&results.Replace, "replace", false, "drop the workspace's implementations that are not in these files")
	cmd.Flags().BoolVar(&results.RetireMissing, "retire-missing", false, "retire the tests that no implementation has any more")
	completeFlags(cmd, cobra.NoFileCompletions, "id", "id-map")
	return cmd
}
