package view

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"triptych/compare"
	"triptych/compare/internal/lists"
	"triptych/model"
)

// GateReason is one thing that keeps a gate from passing. In it and its notes, a
// Label is a sentence, and a Text is an answer or a command, to be shown as it is.
type GateReason struct {
	Fact
	// Notes say what is wrong, or what settles it.
	Notes []Fact
}

// Lines returns the reason, and its notes indented beneath it.
func (r GateReason) Lines() []string {
	lines := []string{lists.Join(": ", r.Label, r.Text)}
	for _, note := range r.Notes {
		lines = append(lines, "    "+lists.Join(": ", note.Label, note.Text))
	}
	return lines
}

func plainReason(sentence string) GateReason { return GateReason{Fact: Fact{Label: sentence}} }

// GateReasons returns what keeps a gate from passing.
// decide is how the command begins that records a decision on these files.
func GateReasons(result compare.GateResult, decide []string) []GateReason {
	const maxChanged = 100
	return gateReasons(result, decide, maxChanged, math.MaxInt)
}

// gateReasons limits each kind of reason by itself, so that many of one kind hide none of another.
func gateReasons(result compare.GateResult, decide []string, maxChanged, maxOthers int) []GateReason {
	changes := result.Changes
	// What regressed must not be lost among what merely changed.
	cases := slices.SortedStableFunc(slices.Values(changes.Cases), func(a, b *compare.Case) int {
		return slices.Index(compare.Changes(), a.Change) - slices.Index(compare.Changes(), b.Change)
	})
	return slices.Concat(
		lists.Map(result.Doubts, doubtReason),
		firstReasons(cases, maxChanged, changeReason),
		firstReasons(changes.NewFailures, maxChanged, newFailureReason),
		firstReasons(changes.Lost, maxChanged, func(k *compare.Case) GateReason { return plainReason("lost fixture " + k.Fixture.ID) }),
		firstReasons(changes.Gained.Merged(), maxOthers, findingReason("new finding")),
		firstReasons(changes.Gone.Merged(), maxOthers, findingReason("former finding")),
		firstReasons(result.Unsettled, maxOthers, func(d compare.Decided) GateReason { return unsettledReason(d, decide) }),
		firstReasons(result.Findings.Merged(), maxOthers, findingReason("finding")),
	)
}

func firstReasons[T any](items []T, limit int, reasonOf func(T) GateReason) []GateReason {
	shown, more := model.Head(items, limit)
	reasons := lists.Map(shown, reasonOf)
	if more > 0 {
		reasons = append(reasons, plainReason("and "+lists.Count(more, "more")))
	}
	return reasons
}

func doubtReason(doubt compare.Doubt) GateReason {
	return GateReason{Fact{Label: doubt.Why}, lists.Map(doubt.Remedies, func(remedy string) Fact { return Fact{Label: remedy} })}
}

// whyNewFailure says what the baseline has in place of this failure.
func whyNewFailure(a *compare.Answer) string {
	switch earlier := a.Previous; {
	case earlier == nil:
		return "the baseline lacks that implementation"
	case len(earlier.Reported) == 0 && len(a.Case.Comparison().BaselineRuns()) > 0:
		return "that run has no result for it; to find one that has, run: " + model.CommandLine(append([]string{"triptych", "history"}, withID(a.Case.Fixture.ID, nil)...)...)
	case len(earlier.Reported) == 0:
		return "the baseline has no result for it"
	case earlier.Findings.Has(compare.FixtureDigest):
		return "the baseline's result is older than its fixture; run the baseline again"
	case earlier.Class == compare.Invalid:
		return "the baseline's result is invalid"
	default:
		return "in the baseline it completed the draft"
	}
}

// changeReason names a fixture that has changed, and says what is wrong with the first few answers that made it so.
func changeReason(k *compare.Case) GateReason {
	const maxAnswers = 3
	reason := plainReason(fmt.Sprintf("%s fixture %s (%s)", k.Change, k.Fixture.ID, k.Class))
	answers := k.Changed(k.Change)
	if k.Change != compare.New && k.Change != compare.Revised && answers != nil {
		reason.Label += ": " + strings.Join(answers.Implementations(), ", ")
	} else if added := k.Changed(compare.New); k.Change == compare.Regressed && added != nil {
		reason.Label += ": with the new " + model.FirstFew(added.Implementations())
		answers = added
	}
	failing, more := model.Head(lists.Filter(answers, func(a *compare.Answer) bool { return !a.Passes() }), maxAnswers)
	for _, a := range failing {
		reason.Notes = append(reason.Notes, Fact{a.Implementation, a.Description()})
	}
	if more > 0 {
		reason.Notes = append(reason.Notes, Fact{Label: "and " + model.Plural(more, "more implementation")})
	}
	return reason
}

func newFailureReason(a *compare.Answer) GateReason {
	return plainReason(fmt.Sprintf("new failure of %s in %s (%s): %s", a.Implementation, a.Case.Fixture.ID, a.Class, whyNewFailure(a)))
}

func findingReason(lead string) func(compare.Finding) GateReason {
	return func(f compare.Finding) GateReason {
		return plainReason(lists.Join(" ", lead, string(f.Rule), f.Implementation) + ": " + f.Message)
	}
}

// unsettledReason names an answer that the decisions do not account for, with
// the command that settles it. decide is how that command begins.
func unsettledReason(d compare.Decided, decide []string) (reason GateReason) {
	who := strings.TrimPrefix(d.Implementation+" in "+d.Case.Fixture.ID, " in ")
	settle := []string{"--as", string(model.ImplementationBug)}
	switch {
	case d.State == compare.Resolved:
		reason.Label = fmt.Sprintf("unexpected pass of %s, decided as %s", who, d.Decision.Ruling)
		settle = []string{"--clear"}
	case d.State == compare.Stale && d.Decision.Ruling == model.Flaky && d.WhyNotFlaky() != "":
		reason.Fact = Fact{who + " is no longer taken for flaky, since " + d.WhyNotFlaky(), d.Description()}
	case d.State == compare.Stale:
		reason.Fact = Fact{"changed failure of " + who, d.Description()}
		settle = []string{"--as", string(d.Decision.Ruling)}
		if was := d.Decision.Answer; was != "" && was != d.Description() {
			reason.Notes = append(reason.Notes, Fact{"it was", was})
		}
	case d.Class == compare.Quarantined && d.Case.Fixture.Draft:
		reason.Fact = Fact{"undecided draft for " + who, d.Description()}
	default:
		reason.Fact = Fact{"new failure of " + who, d.Description()}
	}
	if d.Findings.Has(compare.FixtureDigest) || d.Findings.Has(compare.MissingResult) && ranOtherCorpus(d.Case.Comparison(), d.Implementation) {
		reason.Notes = append(reason.Notes, Fact{Label: "the corpus has changed since; run that implementation again"})
		return reason
	}
	if d.Implementation != "" {
		settle = append([]string{"--implementation", d.Implementation}, settle...)
	}
	reason.Notes = append(reason.Notes, Fact{Text: model.CommandLine(slices.Concat(decide, withID(d.Case.Fixture.ID, settle))...)})
	return reason
}

// withID puts an id before some flags or, where it would be taken for one, after them.
func withID(id string, flags []string) []string {
	if strings.HasPrefix(id, "-") {
		return append(flags, "--", id)
	}
	return append([]string{id}, flags...)
}

func ranOtherCorpus(c *compare.Comparison, implementation string) bool {
	return slices.ContainsFunc(c.ReportsOf(implementation), func(r *model.Report) bool { return r.CorpusDigest != c.Corpus.Digest })
}

// RunChanges returns a line for each kind of change in each implementation's answers, in a comparison of a run with the last one.
func RunChanges(c *compare.Comparison) (lines []string) {
	for i, name := range c.Corpus.Implementations {
		changed := map[compare.Change][]string{}
		for _, k := range c.Cases {
			change := k.Answers[i].ChangeSinceLastRun()
			changed[change] = append(changed[change], k.Fixture.ID)
		}
		for _, change := range []compare.Change{compare.Regressed, compare.Changed, compare.New, compare.Fixed} {
			if ids := changed[change]; ids != nil {
				lines = append(lines, fmt.Sprintf("%s, %s %s: %s", name, model.Number(len(ids)), change, model.FirstFew(ids)))
			}
		}
	}
	return lines
}
