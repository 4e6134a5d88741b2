package compare

import (
	"crypto/sha256"
	"fmt"
	"regexp"
	"strings"

	"triptych/model"
)

// Scripts hold the ids of causes, so what goes into one is fixed for good.

func causeID(implementation string, rule Rule, wording string) string {
	return shortHash(fmt.Sprintf("%q %s %s", implementation, rule, wording))
}

func shortHash(text string) string { return model.Digest(sha256.Sum256([]byte(text))).Short() }

// idWording is what a cause's id is made from: its sentence, but with the text of a leak, which no sentence may quote.
func (s *symptom) idWording(broad bool) string {
	if s.manner == leaked && !broad {
		return "leaked the diagnostic " + s.got
	}
	return s.text(broad)
}

// coarseID returns the id of the cause that an occurrence would have if failures had no kinds.
func (o occurrence) coarseID() string {
	if o.symptom.coarse == nil {
		return (*o.cause).ID
	}
	coarse := *o.symptom
	coarse.manner, coarse.got = o.symptom.coarse.manner, o.symptom.coarse.got
	return causeID(o.key.implementation, o.key.rule, coarse.text(false))
}

// preferCoarseIDs gives a cause its coarse id wherever that names the same answers.
// So a cause has one id with and without its log, and keeps the id that earlier releases gave it.
func preferCoarseIDs(all []occurrence, byID map[string]*Cause) {
	const several = ""
	idOf := map[*Cause]string{}
	holder := map[string]*Cause{}
	shared := map[string]bool{}
	for _, o := range all {
		cause, id := *o.cause, o.coarseID()
		if other := holder[id]; other != nil && other != cause {
			shared[id] = true
		}
		holder[id] = cause
		if other, found := idOf[cause]; found && other != id {
			id = several
		}
		idOf[cause] = id
	}
	for cause, id := range idOf {
		if id != several && !shared[id] && byID[id] == nil {
			cause.ID = id
		}
	}
}

// What a coarse id leaves out of another tool's text.
var (
	pathInText   = regexp.MustCompile(`(?:\b[a-zA-Z][a-zA-Z0-9+.-]*://|\b[A-Za-z]:\\|[\w.~-]*[/\\])[\w.@~%+-]+(?:[/\\][\w.@~%+-]+)*[/\\]?`)
	numberInText = regexp.MustCompile(`\b0[xX][[:xdigit:]]+\b|\b[[:xdigit:]]{8}(?:-[[:xdigit:]]{4}){3}-[[:xdigit:]]{12}\b|\d+(?:\.\d+)*`)
)

// firstLineSymptom is the coarse symptom of another tool's result. It only names causes, and never groups them.
func firstLineSymptom(result *model.Result) symptom {
	for _, line := range result.Log {
		if words := strings.Fields(line); len(words) > 0 {
			masked := strings.Join(words, " ")
			if strings.ContainsAny(masked, `/\`) { // the pattern is slow
				masked = pathInText.ReplaceAllLiteralString(masked, "PATH")
			}
			masked = numberInText.ReplaceAllLiteralString(masked, "N")
			return symptom{manner: failedWithText, got: ": " + quotation(masked)}
		}
	}
	return wordlessSymptom(result)
}
