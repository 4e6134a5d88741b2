package view

import (
	"cmp"
	"slices"
	"strings"

	"triptych/compare"
	"triptych/compare/internal/lists"
	"triptych/model"
)

// Drafting plans errata, or one implementation's bug reports.
//
// An erratum covers fixtures that are quarantined or decided as erratum. A bug
// report covers those that the implementation does not pass, unless it will not
// be fixed, its shard is missing, or the reference or the specification is in doubt.
type Drafting struct {
	Comparison *compare.Comparison
	Reviews    *compare.Reviews
	// Implementation is empty when drafting errata.
	Implementation string
	// Part, if set, is the part of a cause that the cases were chosen by.
	Part *compare.Cause
	// Runnable names the implementations that triptych run knows, so that a command can replay a fixture.
	Runnable []string
	// Shrunk holds, by the digest of a fixture, a smaller input that fails in the same way.
	Shrunk map[model.Digest]*compare.Case
}

// Draft is one erratum or bug report. The explorer and the Markdown both draw it.
type Draft struct {
	Drafting
	// Cause is nil for fixtures that pass and are yet decided as erratum.
	Cause *compare.Cause
	Cases []*compare.Case
}

// Drafts returns a draft for each cause among some cases, biggest first. It puts each fixture in one
// draft: that of the cause that it shares with most others, so that a cause that was decided as a whole stays whole.
func (d Drafting) Drafts(cases []*compare.Case) []*Draft {
	options := make([][]*compare.Cause, len(cases))
	caseCount := map[*compare.Cause]int{}
	for i, k := range cases {
		options[i] = d.causesToFile(k)
		for _, cause := range options[i] {
			caseCount[cause]++
		}
	}
	var drafts []*Draft
	byCause := map[*compare.Cause]*Draft{}
	for i, k := range cases {
		if len(options[i]) == 0 {
			continue
		}
		cause := slices.MaxFunc(options[i], func(a, b *compare.Cause) int { return cmp.Compare(caseCount[a], caseCount[b]) })
		if d.Part != nil && d.Part.Parent == cause {
			cause = d.Part
		}
		if byCause[cause] == nil {
			byCause[cause] = &Draft{Drafting: d, Cause: cause}
			drafts = append(drafts, byCause[cause])
		}
		byCause[cause].Cases = append(byCause[cause].Cases, k)
	}
	slices.SortStableFunc(drafts, func(a, b *Draft) int { return len(b.Cases) - len(a.Cases) })
	return drafts
}

// IsErratum reports whether the drafts are about the corpus, and not about an implementation.
func (d Drafting) IsErratum() bool { return d.Implementation == "" }

// causesToFile returns the causes under which a case could be filed; none if it should not be.
func (d Drafting) causesToFile(k *compare.Case) (causes []*compare.Cause) {
	if !d.IsErratum() {
		if a := k.Answer(d.Implementation); a != nil && d.isBug(a) {
			return []*compare.Cause{a.Cause}
		}
		return nil
	}
	if causes = lists.Filter(k.Causes, isQuarantine); causes != nil {
		return causes
	}
	for _, decided := range d.decisionsIn(k) {
		if !slices.Contains(causes, decided.Cause) {
			causes = append(causes, decided.Cause)
		}
	}
	return causes
}

func isQuarantine(cause *compare.Cause) bool { return cause != nil && cause.Rule == compare.Quarantine }

func blamesImplementation(ruling model.Ruling) bool {
	return ruling == model.ImplementationBug || ruling == model.AdapterBug || ruling == model.Flaky
}

// isBug reports whether an answer belongs in its implementation's bug reports.
func (d Drafting) isBug(a *compare.Answer) bool {
	if a.Passes() || a.IsInMissingShard() {
		return false
	}
	review := d.Reviews.OfAnswer(a)
	if review.Decision != nil && blamesImplementation(review.Decision.Ruling) {
		return true
	}
	return review.State != compare.Fresh && !isQuarantine(a.Cause) && !d.Reviews.PredatesErratum(a)
}

// decisionsIn returns the decisions that a draft quotes: a bug report those on its
// own implementation, and an erratum those on the reference.
func (d Drafting) decisionsIn(k *compare.Case) []compare.Decided {
	return lists.Filter(d.Reviews.Decided(k), func(decided compare.Decided) bool {
		switch {
		case decided.State == compare.Resolved:
			return false
		case !d.IsErratum():
			return decided.Implementation == d.Implementation
		}
		return decided.Decision.Ruling == model.Erratum || isQuarantine(decided.Cause)
	})
}

// Subject says what is wrong, without naming whom the draft is for.
func (d *Draft) Subject() string {
	switch {
	case d.Cause == nil:
		return "the reference is in doubt though all implementations pass"
	case d.IsErratum():
		return strings.TrimPrefix(d.Cause.Sentence(), "the reference is in doubt: ") // which goes without saying
	}
	return d.Cause.Text
}

// Title is the draft's heading.
func (d *Draft) Title() string {
	switch {
	case d.IsErratum():
		return "Erratum: " + d.Subject()
	case len(d.Cause.Implementations) == 0:
		return "Bug in " + d.Implementation + ": " + d.Subject()
	}
	return "Bug: " + d.Implementation + " " + d.Subject()
}

// About says what was compared, and which rule is broken.
func (d *Draft) About() []Text {
	c := d.Comparison
	builds := c.Corpus.Implementations
	if len(builds) > FewImplementations && !d.IsErratum() {
		builds = []string{d.Implementation}
	}
	about := []Text{
		words(Plain.Strong("Corpus:"), Plain.Text(Suite(c)+","), Literal(c.Corpus.Digest.String())),
		words(Plain.Strong("Implementations:"), Plain.Text(lists.Join("; ", lists.Sample(Builds(c, builds), FewImplementations), Caveat(c)))),
	}
	if d.Cause == nil {
		return about
	}
	return append(about, words(Plain.Strong("Rule:"), Plain.Text(Citation(d.Cause.Rule))), words(Plain.Strong("Cause:"), Literal(d.Cause.ID)))
}

// Literal returns text that a reader may copy as it is, such as an id or a command. In a draft, nothing else has its tone.
func Literal(text string) Text { return Accent.Text(text) }
