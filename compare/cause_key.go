package compare

import (
	"crypto/sha256"
	"fmt"
	"strings"

	"triptych/compare/diff"
	"triptych/model"
)

// A cause's id is a hash of its key, and scripts and notes hold the ids. So nothing
// in this file may change what it returns. Keys read like English, but are never
// shown: the sentences are in wording_symptom.go, and are free to change.

// symptomKind is the way in which a rule is broken. Its value is the template of the key.
type symptomKind string

const (
	noResult               symptomKind = "reported no result"
	severalResults         symptomKind = "reported several results for one fixture"
	malformedResult        symptomKind = "reported a result that breaks the format"
	staleDigest            symptomKind = "ran another revision of the fixture"
	staleNormalizer        symptomKind = "ran with another normaliser"
	otherExpectation       symptomKind = "expected something other than the reference"
	unsupportedYetClaimed  symptomKind = "said UNSUPPORTED_VERSION under a claimed profile"
	answeredUnclaimed      symptomKind = "answered under an unclaimed profile"
	misrouted              symptomKind = "misrouted an input: {got}"
	otherRepeatCount       symptomKind = "said PASS after another number of repeats"
	repeatsWithheld        symptomKind = "said PASS without one observation for each repeat"
	varied                 symptomKind = "varied between repeats at {path}"
	actualIsNoRepeat       symptomKind = "reported an observation that no repeat gave"
	admittedNondeterminism symptomKind = "admitted to nondeterminism"
	overBudget             symptomKind = "went over the {got} budget"
	leaked                 symptomKind = "leaked the diagnostic {got}"
	saidFail               symptomKind = "said FAIL{got} with the reference's answer"
	saidPassWithFailure    symptomKind = "said PASS with the reason for a failure{got}"
	unsupported            symptomKind = "did not support the profile{got}"
	incomplete             symptomKind = "did not implement the fixture{got}"
	skipped                symptomKind = "skipped the fixture{got}"
	heldByCorpus           symptomKind = "the corpus holds the fixture in quarantine"
	agreedDraft            symptomKind = "the fixture is a draft, and the answers to it agree"
	unansweredDraft        symptomKind = "the fixture is a draft, and has no answer"
	failedWithText         symptomKind = "failed{got}"
	pairDiffers            symptomKind = "implementations that match the reference differ in {got}"

	crashed       symptomKind = "crashed{got}"
	timedOut      symptomKind = "timed out{got}"
	noObservation symptomKind = "gave no observation{got}"
	rejected      symptomKind = "rejected ({got}) where the reference accepts"
	extraFailure  symptomKind = "gave a failure ({got}) where the reference has none"
	accepted      symptomKind = "accepted where the reference rejects ({want})"
	noFailure     symptomKind = "gave no failure where the reference has {want}"
	laterFailure  symptomKind = "gave {got} where {want} comes first"
	otherFailure  symptomKind = "failed with {got}, not {want}"
	otherLimit    symptomKind = "gave another limit for {want}"
	noField       symptomKind = "named no field for {want}"
	extraField    symptomKind = "named a field for {want} where the reference has none"
	otherField    symptomKind = "named another field for {want}"

	slotsCollapsed  symptomKind = "collapsed slots at {path}"
	slotSplit       symptomKind = "split a slot at {path}"
	slotRebound     symptomKind = "bound another slot at {path}"
	slotUndeclared  symptomKind = "gave an undeclared slot at {path}"
	missingItems    symptomKind = "left out items of {path}"
	extraItems      symptomKind = "returned extra items in {path}"
	repeatedMember  symptomKind = "repeated a member of {path}"
	missingValue    symptomKind = "gave no value in {path}"
	missingField    symptomKind = "left out {path}"
	additionalField symptomKind = "added {path}"
	repeatedField   symptomKind = "repeated the field {path}"
	otherOrder      symptomKind = "ordered {path} differently"
	swapped         symptomKind = "gave {got} instead of {want} at {path}"
	otherToken      symptomKind = "gave {path} as {got}, not {want}"
	otherBytes      symptomKind = "gave other bytes at {path}"
	otherScalar     symptomKind = "gave another {got} at {path}"
)

// broadKey returns the key's template for a cause that groups symptoms at many
// paths. It is empty for a kind that is never grouped so.
func (kind symptomKind) broadKey() string {
	for _, place := range []string{" at {path}", " in {path}", " of {path}"} {
		if action, found := strings.CutSuffix(string(kind), place); found {
			return action + " at various paths"
		}
	}
	return irregularBroadKeys[kind]
}

var irregularBroadKeys = map[symptomKind]string{
	leaked:          "leaked various diagnostics",
	missingField:    "left out values at various paths",
	additionalField: "added values at various paths",
	repeatedField:   "repeated fields at various paths",
	otherOrder:      "ordered items differently at various paths",
}

// key tells apart the causes of one implementation and rule.
func (s *symptom) key(broad bool) string {
	template := string(s.kind)
	if broad {
		template = s.kind.broadKey()
	}
	switch {
	case s.unanimous:
		template = "the reference is in doubt: all implementations " + template
	case s.who != "" && strings.Contains(template, "the reference"):
		template = "{who} " + strings.Replace(template, "the reference", "{against}", 1)
	case s.who != "":
		template = "{who} " + template + ", unlike {against}"
	}
	return s.expand(template)
}

// expand fills in the placeholders of a key or a sentence.
func (s *symptom) expand(template string) string {
	var text strings.Builder
	for {
		before, rest, hasBlank := strings.Cut(template, "{")
		text.WriteString(before)
		if !hasBlank {
			return text.String()
		}
		var blank string
		blank, template, _ = strings.Cut(rest, "}")
		text.WriteString(s.fill(blank))
	}
}

// fill returns what stands for a blank of a template, such as {want}.
func (s *symptom) fill(blank string) string {
	switch blank {
	case "want":
		return s.want
	case "got":
		return s.got
	case "who":
		return s.who
	case "against":
		return s.against
	case "path":
		return truncatePath(s.path.Pattern())
	case "name":
		return fieldName(s.path)
	default:
		return s.detail
	}
}

// fieldName returns the last name in a path, or "" for an empty path.
func fieldName(path diff.Path) string {
	path = path.NearestField()
	if len(path) == 0 {
		return ""
	}
	return model.Name(path[len(path)-1].Name)
}

func typeLabel(n *model.Node) string {
	if n.Type == "" {
		return "no type"
	}
	return "type " + model.Name(n.Type)
}

// maxExcerpt limits how much of a file's text a cause quotes.
const maxExcerpt = 100

// excerpt escapes text from a file and cuts it short.
func excerpt(text string) string { return truncate(model.Escape(text), maxExcerpt) }

func truncate(text string, limit int) string {
	if runes := []rune(text); len(runes) > limit {
		return string(runes[:limit-1]) + "…"
	}
	return text
}

// truncatePath drops the middle of a long path, since its end matters most.
func truncatePath(pattern string) string {
	const half = maxExcerpt / 2
	if len(pattern) <= maxExcerpt {
		return pattern
	}
	return strings.ToValidUTF8(pattern[:half]+"…"+pattern[len(pattern)-half:], "")
}

// inParens returns " (token)", escaped, or "" for an empty token.
func inParens(token string) string {
	if token == "" {
		return ""
	}
	return " (" + model.Escape(token) + ")"
}

// afterColon returns ": text", or "" for an empty text.
func afterColon(text string) string {
	if text == "" {
		return ""
	}
	return ": " + text
}

func causeID(implementation string, rule Rule, key string) string {
	return shortHash(fmt.Sprintf("%q %s %s", implementation, rule, key))
}

func shortHash(text string) string { return model.Digest(sha256.Sum256([]byte(text))).Short() }

// coarseID returns the id that the occurrence's cause would have if failure kinds were ignored.
func (o occurrence) coarseID() string {
	if o.symptom.coarse == nil {
		return (*o.cause).ID
	}
	coarse := *o.symptom
	coarse.kind = o.symptom.coarse.kind
	coarse.got = o.symptom.coarse.got
	return causeID(o.group.implementation, o.group.rule, coarse.key(false))
}

// preferCoarseIDs gives a cause its coarse id if both ids name the same answers. A cause
// then has one id with and without its log, and keeps the id that earlier releases gave it.
func preferCoarseIDs(all []occurrence, byID map[string]*Cause) {
	idOf := map[*Cause]string{}
	causeOf := map[string]*Cause{}
	hasSeveralIDs := map[*Cause]bool{}
	hasSeveralCauses := map[string]bool{}
	for _, o := range all {
		cause := *o.cause
		id := o.coarseID()
		if other, found := causeOf[id]; found && other != cause {
			hasSeveralCauses[id] = true
		}
		if other, found := idOf[cause]; found && other != id {
			hasSeveralIDs[cause] = true
		}
		causeOf[id] = cause
		idOf[cause] = id
	}
	for cause, id := range idOf {
		if !hasSeveralIDs[cause] && !hasSeveralCauses[id] && byID[id] == nil {
			cause.ID = id
		}
	}
}
