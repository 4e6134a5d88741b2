package compare

import (
	"strings"

	"triptych/compare/diff"
	"triptych/model"
)

// phrase puts one manner of symptom into words, in the past tense, which reads
// the same after one name and after several. A cause's id is a hash of its
// sentence, so text and broad are fixed for good.
type phrase struct {
	text string
	// broad serves where many like symptoms differ only in their path, or in what leaked.
	broad string
	// summary is for a column of a list.
	summary string
}

// at makes the phrase of a deed that shows at a path.
func at(deed, preposition, summary string) phrase {
	return phrase{deed + " " + preposition + " {path}", deed + " at various paths", summary}
}

var phrases = [...]phrase{
	noResult:               {"reported no result", "", "no result"},
	severalResults:         {"reported several results for one fixture", "", "{detail} results"},
	malformedResult:        {"reported a result that breaks the format", "", "malformed result"},
	staleDigest:            {"ran another revision of the fixture", "", "stale fixture digest"},
	otherExpectation:       {"expected something other than the reference", "", "expected result changed"},
	unsupportedYetClaimed:  {"said UNSUPPORTED_VERSION under a claimed profile", "", "unsupported yet claimed"},
	answeredUnclaimed:      {"answered under an unclaimed profile", "", "profile not claimed"},
	misrouted:              {"misrouted an input: {got}", "", "input misrouted"},
	otherRepeatCount:       {"said PASS after another number of repeats", "", "ran {detail} repeats"},
	repeatsWithheld:        {"said PASS without one observation for each repeat", "", "exported {detail} repeats"},
	varied:                 at("varied between repeats", "at", "{detail}"),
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

	slotsCollapsed:  at("collapsed slots", "at", "slots collapsed"),
	slotSplit:       at("split a slot", "at", "slot split"),
	slotRebound:     at("bound another slot", "at", "slot rebound"),
	slotUndeclared:  at("gave an undeclared slot", "at", "undeclared slot"),
	missingItems:    at("left out items", "of", "{detail} items in {name}"),
	extraItems:      at("returned extra items", "in", "extra items in {name}"),
	repeatedMember:  at("repeated a member", "of", "duplicate in {name}"),
	missingValue:    at("gave no value", "in", "empty {name}"),
	missingField:    {"left out {path}", "left out values at various paths", "missing {name}"},
	additionalField: {"added {path}", "added values at various paths", "extra {name}"},
	repeatedField:   {"repeated the field {path}", "repeated fields at various paths", "duplicate {name}"},
	otherOrder:      {"ordered {path} differently", "ordered items differently at various paths", "order of {name}"},
	swapped:         at("gave {got} instead of {want}", "at", "{detail}"),
	otherToken:      {"gave {path} as {got}, not {want}", "", "{name} {got}"},
	otherBytes:      at("gave other bytes", "at", "bytes differ at offset {detail}"),
	otherScalar:     at("gave another {got}", "at", "value of {name}"),
}

// referenceInDoubt leads the sentence of a symptom that all implementations share.
const referenceInDoubt = "the reference is in doubt: "

// sharedByAll reports whether the symptom is how every implementation departs from the reference.
func (s *symptom) sharedByAll() bool {
	return s.rule == Quarantine && s.manner >= crashed && s.who == ""
}

// text says what went wrong, to follow the names of those at fault. It is escaped.
func (s *symptom) text(broad bool) string {
	template := phrases[s.manner].text
	if broad {
		template = phrases[s.manner].broad
	}
	if s.sharedByAll() {
		template = referenceInDoubt + "all implementations " + template
	}
	if s.who == "" {
		return s.fill(template)
	}
	if before, after, found := strings.Cut(template, "the reference"); found {
		return s.who + " " + s.fill(before) + s.against + s.fill(after)
	}
	return s.who + " " + s.fill(template) + ", unlike " + s.against
}

// summary says it in at most 28 escaped characters.
func (s *symptom) summary() string {
	const longest = 28
	if s.sharedByAll() {
		return clip("all: "+s.fill(phrases[s.manner].summary), longest)
	}
	if s.who != "" {
		return clip(s.who+": "+s.fill(phrases[s.manner].summary), longest)
	}
	return clip(s.fill(phrases[s.manner].summary), longest)
}

func (s *symptom) fill(template string) string {
	before, rest, found := strings.Cut(template, "{")
	if !found {
		return template
	}
	blank, after, _ := strings.Cut(rest, "}")
	value := s.detail
	switch blank {
	case "want":
		value = s.want
	case "got":
		value = s.got
	case "path":
		value = clipPath(s.path.Pattern())
	case "name":
		value = fieldName(s.path)
	}
	return before + value + s.fill(after)
}

func fieldName(p diff.Path) string {
	p = p.NearestField()
	return model.Name(p[len(p)-1].Name)
}

func typeLabel(n *model.Node) string {
	if n.Type == "" {
		return "no type"
	}
	return "type " + model.Name(n.Type)
}

// longestQuotation bounds what a cause takes over from a file.
const longestQuotation = 100

func quotation(text string) string { return clip(model.Escape(text), longestQuotation) }

func clip(text string, limit int) string {
	if runes := []rune(text); len(runes) > limit {
		return string(runes[:limit-1]) + "…"
	}
	return text
}

// clipPath drops the middle of a long path, since its end tells the most.
func clipPath(pattern string) string {
	const half = longestQuotation / 2
	if len(pattern) <= longestQuotation {
		return pattern
	}
	return strings.ToValidUTF8(pattern[:half]+"…"+pattern[len(pattern)-half:], "")
}
