package view

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"

	"triptych/compare"
	"triptych/compare/internal/lists"
	"triptych/model"
)

// DraftExample is what a draft says of one fixture, beside its differences.
type DraftExample struct {
	Case *compare.Case
	// Own is the answer that a bug report is about; nil in an erratum.
	Own *compare.Answer
	// Smaller, if set, is the smallest input found that fails in the same way.
	Smaller *compare.Case
	// Observations say what the differences cannot.
	Observations []Text
	// Log is the end of what was logged for Own, such as a traceback.
	Log []string
	// Replay is the command that runs it again, if there is one.
	Replay string
	// Proposal says what an erratum proposes, if all implementations agree. Next is the revision
	// that it proposes, if any, and Flaw warns if a corpus would refuse that.
	Proposal, Flaw Text
	Next           *model.Fixture
}

var globSyntax = regexp.MustCompile(`[*?[\\]`)

// Example returns the draft's section on one of its cases.
func (d *Draft) Example(k *compare.Case) DraftExample {
	if d.IsErratum() {
		return d.erratumExample(k)
	}
	const maxLogLines = 20
	own := k.Answer(d.Implementation)
	log := own.SharedLog()
	example := DraftExample{
		Case: k, Own: own, Smaller: d.Shrunk[k.Fixture.Digest],
		Observations: draftObservations([]*compare.Answer{own}), Log: log[max(len(log)-maxLogLines, 0):],
	}
	if slices.Contains(d.Runnable, d.Implementation) {
		example.Replay = model.CommandLine("triptych", "run", d.Implementation, "--only", globSyntax.ReplaceAllString(k.Fixture.ID, `\$0`))
		if !k.Comparison().Corpus.HasInputs() { // a test runner always runs whole
			example.Replay = model.CommandLine("triptych", "run", d.Implementation)
		}
	}
	return example
}

func (d *Draft) erratumExample(k *compare.Case) DraftExample {
	example := DraftExample{Case: k, Observations: draftObservations(k.Answers)}
	if k.Obstacle() != "" {
		return example
	}
	decision := fmt.Sprintf("erratum to revision %s", k.Fixture.Revision)
	if review := d.Reviews.Of(k); review.State == compare.Fresh && review.Decision.Ruling == model.Erratum {
		decision = lists.Join(": ", decision, review.Decision.Link)
	}
	next, err := k.NextRevision("", decision)
	if err != nil || next.Expected == k.Fixture.Expected {
		example.Proposal = Plain.Text("Every implementation gives the Reference Result, so there is no other to propose.")
		return example
	}
	example.Next = next
	example.Proposal = Plain.Text(fmt.Sprintf("All implementations agree, so §12 allows a revision %s that expects their answer.", next.Revision))
	if flaw := WhyInvalidReference(k); flaw != "" {
		example.Flaw = warning("A corpus would refuse this revision as it stands, since " + flaw + ".")
	}
	return example
}

// CitedFinding returns a finding with its implementation and its rule.
func CitedFinding(finding compare.Finding) string {
	return lists.Join(" ", finding.Implementation, Citation(finding.Rule)) + ": " + finding.Message
}

func draftObservations(answers []*compare.Answer) []Text {
	const maxLines = 20
	var findings compare.Findings
	for _, a := range answers {
		findings = append(findings, lists.Filter(a.Findings, func(f compare.Finding) bool {
			return f.Rule != compare.ReferenceMismatch && f.Rule != compare.ReportedFailure
		})...)
	}
	lines := lists.Map(findings.Merged(), func(f compare.Finding) Text { return Plain.Text(CitedFinding(f)) })
	for _, insight := range compare.Insights(answers) {
		if insight.Values == "" {
			lines = append(lines, Plain.Text(insight.Text))
		} else {
			lines = append(lines, words(Plain.Text(insight.Text+":"), Literal(insight.Values)))
		}
	}
	lines, more := model.Head(lines, maxLines)
	if more > 0 {
		lines = append(lines, Dim.Text("and "+lists.Count(more, "more")))
	}
	return lines
}

// WhyInvalidReference says why the answer that all gave cannot be a Reference Result, or returns "" if it can.
func WhyInvalidReference(k *compare.Case) string {
	answer := k.Answers[0]
	var impossible string
	agreed := answer.Result.Actual
	agreed.Tree().Walk(func(n *model.Node) bool {
		impossible = cmp.Or(impossible, n.WhyMalformed())
		return impossible == ""
	})
	switch {
	case impossible != "":
		return "it has " + impossible
	case slices.ContainsFunc(k.SlotFaults(answer), func(f compare.SlotFault) bool { return f.Kind == compare.Undeclared }):
		return "it has a slot that the fixture does not declare"
	case !agreed.StableFailure.IsZero():
		return ""
	case slices.ContainsFunc(k.Fixture.Input, func(in model.Input) bool { return in.Source == model.MalformedTestOnly }):
		return "it has malformedTestOnly input and expects no failure"
	case k.Fixture.Kind == model.Canonicalization && (agreed.Artifact == nil || agreed.Artifact.Kind != model.Bytes):
		return "a canonicalization fixture must expect bytes or a failure"
	}
	return ""
}
