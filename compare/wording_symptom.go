package compare

import (
	"strings"

	"triptych/compare/diff"
	"triptych/model"
)

// phrase puts one kind of symptom into words. They are in the past tense, which
// reads the same after one name and after several. No id depends on them.
type phrase struct {
	text string
	// broad is for a cause whose symptoms differ in their path, or in what leaked.
	broad string
	// summary is for a column of a list.
	summary string
}

// atPath makes the phrase for something that happens at a path.
func atPath(action, preposition, summary string) phrase {
	return phrase{action + " " + preposition + " {path}", action + " at various paths", summary}
}

var phrases = map[symptomKind]phrase{
	noResult:               {"reported no result", "", "no result"},
	severalResults:         {"reported several results for one fixture", "", "{detail} results"},
	malformedResult:        {"reported a result that breaks the format", "", "malformed result"},
	staleDigest:            {"ran another revision of the fixture", "", "stale fixture digest"},
	staleNormalizer:        {"ran with another normaliser", "", "stale normaliser"},
	otherExpectation:       {"expected something other than the reference", "", "expected result changed"},
	unsupportedYetClaimed:  {"said UNSUPPORTED_VERSION under a claimed profile", "", "unsupported yet claimed"},
	answeredUnclaimed:      {"answered under an unclaimed profile", "", "profile not claimed"},
	misrouted:              {"misrouted an input: {got}", "", "input misrouted"},
	otherRepeatCount:       {"said PASS after another number of repeats", "", "ran {detail} repeats"},
	repeatsWithheld:        {"said PASS without one observation for each repeat", "", "exported {detail} repeats"},
	varied:                 atPath("varied between repeats", "at", "{detail}"),
	actualIsNoRepeat:       {"reported an observation that no repeat gave", "", "actual is not a repeat"},
	admittedNondeterminism: {"admitted to nondeterminism", "", "says nondeterministic"},
	overBudget:             {"went over the {got} budget", "", "over budget: {detail}"},
	leaked:                 {"leaked a diagnostic", "leaked various diagnostics", "leaked a diagnostic"},
	saidFail:               {"said FAIL{got} with the reference's answer", "", "says FAIL{got}"},
	saidPassWithFailure:    {"said PASS with the reason for a failure{got}", "", "says PASS{got}"},
	unsupported:            {"did not support the profile{got}", "", "profile unsupported"},
	incomplete:             {"did not implement the fixture{got}", "", "not implemented"},
	skipped:                {"skipped the fixture{got}", "", "skipped"},
	heldByCorpus:           {"the corpus holds the fixture in quarantine", "", "held by the corpus"},
	agreedDraft:            {"the fixture is a draft, and the answers to it agree", "", "draft; answers agree"},
	unansweredDraft:        {"the fixture is a draft, and has no answer", "", "draft; no answer"},
	failedWithText:         {"failed{got}", "", "{detail}"},
	pairDiffers:            {"implementations that match the reference differ in {got}", "", "pair differs in {got}"},

	crashed:       {"crashed{got}", "", "crashed"},
	timedOut:      {"timed out{got}", "", "timed out"},
	noObservation: {"gave no observation{got}", "", "no observation"},
	rejected:      {"rejected ({got}) where the reference accepts", "", "rejected: {got}"},
	extraFailure:  {"gave a failure ({got}) where the reference has none", "", "extra failure"},
	accepted:      {"accepted where the reference rejects ({want})", "", "accepted, not rejected"},
	noFailure:     {"gave no failure where the reference has {want}", "", "no failure given"},
	laterFailure:  {"gave {got} where {want} comes first", "", "{detail} failure, not 1st"},
	otherFailure:  {"failed with {got}, not {want}", "", "failed with {got}"},
	otherLimit:    {"gave another limit for {want}", "", "limit of the failure"},
	noField:       {"named no field for {want}", "", "field of the failure"},
	extraField:    {"named a field for {want} where the reference has none", "", "field of the failure"},
	otherField:    {"named another field for {want}", "", "field of the failure"},

	slotsCollapsed:  atPath("collapsed slots", "at", "slots collapsed"),
	slotSplit:       atPath("split a slot", "at", "slot split"),
	slotRebound:     atPath("bound another slot", "at", "slot rebound"),
	slotUndeclared:  atPath("gave an undeclared slot", "at", "undeclared slot"),
	missingItems:    atPath("left out items", "of", "{detail} items in {name}"),
	extraItems:      atPath("returned extra items", "in", "extra items in {name}"),
	repeatedMember:  atPath("repeated a member", "of", "duplicate in {name}"),
	missingValue:    atPath("gave no value", "in", "empty {name}"),
	missingField:    {"left out {path}", "left out values at various paths", "missing {name}"},
	additionalField: {"added {path}", "added values at various paths", "extra {name}"},
	repeatedField:   {"repeated the field {path}", "repeated fields at various paths", "duplicate {name}"},
	otherOrder:      {"ordered {path} differently", "ordered items differently at various paths", "order of {name}"},
	swapped:         atPath("gave {got} instead of {want}", "at", "{detail}"),
	otherToken:      {"gave {path} as {got}, not {want}", "", "{name} {got}"},
	otherBytes:      atPath("gave other bytes", "at", "bytes differ at offset {detail}"),
	otherScalar:     atPath("gave another {got}", "at", "value of {name}"),
}

// text says what went wrong, to follow the names of those at fault. It is escaped.
func (s *symptom) text(broad bool) string {
	template := phrases[s.kind].text
	if broad {
		template = phrases[s.kind].broad
	}
	switch {
	case s.unanimous:
		template = "the reference is in doubt: all implementations " + template
	case s.who != "" && strings.Contains(template, "the reference"):
		template = "{who} " + strings.Replace(template, "the reference", "{against}", 1)
	case s.who != "":
		template = "{who} " + template + ", unlike {against}"
	}
	return s.reworded().expand(template)
}

// summary says what went wrong in at most 28 escaped characters.
func (s *symptom) summary() string {
	const maxLength = 28
	template := phrases[s.kind].summary
	switch {
	case s.unanimous:
		template = "all: " + template
	case s.who != "":
		template = "{who}: " + template
	}
	return truncate(s.reworded().expand(template), maxLength)
}

// shownWords stand in for a symptom's own in every sentence. Its own stay as they are, since ids are made from them.
type shownWords struct{ want, got, detail string }

// shownWordsOf says what was given for what, and uses JSON's names for plain JSON. It is nil if the symptom's own words will do.
func shownWordsOf(d diff.Difference, s symptom) *shownWords {
	want, got := s.want, s.got
	switch {
	case s.kind == otherScalar && d.Want.Kind == model.Decimal && d.Want.IsPlain():
		return &shownWords{got: d.Want.PlainKind()}
	case d.Kind == diff.OtherKind && d.Want.IsPlain() && d.Got.IsPlain():
		want, got = d.Want.PlainKind(), d.Got.PlainKind()
	case d.Kind != diff.OtherKind && d.Kind != diff.OtherType && d.Kind != diff.OtherDomain:
		return nil
	}
	return &shownWords{want, got, got + ", not " + want + ", at " + fieldName(s.path)}
}

// reworded returns the symptom with its shown words, if it has any.
func (s *symptom) reworded() *symptom {
	if s.shown == nil {
		return s
	}
	reworded := *s
	reworded.want, reworded.got, reworded.detail = s.shown.want, s.shown.got, s.shown.detail
	return &reworded
}

// describe sets the text of a cause and of its parts.
func (c *Cause) describe() {
	c.Text = c.symptom.text(c.broad)
	for _, part := range c.Parts {
		part.Text = c.Text + "; differing at " + excerpt(strings.Join(part.Paths, ", "))
		if part.Edits != "" {
			part.Text = c.Text + ": " + part.Edits
		}
	}
}

// Sentence says who did what.
func (c *Cause) Sentence() string {
	if len(c.Implementations) == 0 {
		return c.Text
	}
	return model.Escape(model.FirstFew(c.Implementations)) + " " + c.Text
}
