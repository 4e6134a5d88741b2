package compare

import (
	"crypto/sha256"
	"fmt"
	"slices"

	"triptych/model"
)

// Cause is a group of fixtures in which the same thing went wrong.
type Cause struct {
	// ID is a short name that stays the same from run to run.
	ID string
	// Implementations are those at fault; none where the fixture or a pair is.
	Implementations []string
	Rule            Rule
	// Text says what went wrong, to follow the implementations' names. It is escaped.
	Text string
	// Cases are in order of id. A case can have several causes.
	Cases []*Case
}

// Sentence describes who did what.
func (c *Cause) Sentence() string {
	if len(c.Implementations) == 0 {
		return c.Text
	}
	return model.Escape(model.Series(c.Implementations)) + " " + c.Text
}

// Summary says in at most 28 escaped characters what is wrong with the case;
// empty if it passes. It tells of the first of the case's causes.
func (k *Case) Summary() string { return k.SummaryOf(nil) }

// SummaryOf is like Summary, but tells of the given cause if the case has it.
func (k *Case) SummaryOf(cause *Cause) string {
	if len(k.symptoms) == 0 {
		return ""
	}
	return k.symptoms[max(slices.IndexFunc(k.symptoms, func(s symptom) bool { return s.cause == cause }), 0)].summary
}

// causeKey is what the symptoms of one cause have in common.
type causeKey struct {
	implementation string
	rule           Rule
	text           string
}

func (s *symptom) exactKey() causeKey { return causeKey{s.implementation, s.rule, s.text} }
func (s *symptom) broadKey() causeKey { return causeKey{s.implementation, s.rule, s.broadText} }

// causesOf groups the cases by their symptoms, and gives each case its causes.
func causesOf(cases []*Case, implementations []string) []*Cause {
	keyOf := causeKeys(cases)
	var keys []causeKey
	byKey := map[causeKey]*Cause{}
	for _, k := range cases {
		for i := range k.symptoms {
			key := keyOf(&k.symptoms[i])
			if byKey[key] == nil {
				byKey[key], keys = &Cause{Rule: key.rule, Text: key.text}, append(keys, key)
			}
			byKey[key].Cases = append(byKey[key].Cases, k)
		}
	}
	var causes []*Cause
	for _, key := range keys {
		if cause := byKey[key]; cause.ID == "" {
			cause.absorbTwins(key, byKey, implementations)
			causes = append(causes, cause)
		}
	}
	for _, k := range cases {
		for i := range k.symptoms {
			cause := byKey[keyOf(&k.symptoms[i])]
			if k.symptoms[i].cause = cause; !slices.Contains(k.Causes, cause) {
				k.Causes = append(k.Causes, cause)
			}
		}
	}
	slices.SortStableFunc(causes, func(a, b *Cause) int { return len(b.Cases) - len(a.Cases) })
	return causes
}

// causeKeys chooses how finely to group. Where field names are data, one bug
// shows at another path in every fixture, so many symptoms that stand alone and
// differ only in their path make one cause.
func causeKeys(cases []*Case) func(*symptom) causeKey {
	const mostApart = 5
	count, alone := map[causeKey]int{}, map[causeKey]int{}
	for _, k := range cases {
		for i := range k.symptoms {
			s := &k.symptoms[i]
			count[s.exactKey()]++
			switch count[s.exactKey()] {
			case 1:
				alone[s.broadKey()]++
			case 2:
				alone[s.broadKey()]--
			}
		}
	}
	return func(s *symptom) causeKey {
		if s.broadText != "" && alone[s.broadKey()] > mostApart && count[s.exactKey()] == 1 {
			return s.broadKey()
		}
		return s.exactKey()
	}
}

// absorbTwins names the cause, and lets it stand for every implementation that
// has the same symptom in the same fixtures.
func (c *Cause) absorbTwins(key causeKey, byKey map[causeKey]*Cause, implementations []string) {
	for _, name := range implementations {
		twinKey := causeKey{name, key.rule, key.text}
		if twin := byKey[twinKey]; twin != nil && key.implementation != "" && slices.Equal(twin.Cases, c.Cases) {
			c.Implementations, byKey[twinKey] = append(c.Implementations, name), c
		}
	}
	c.ID = model.Digest(sha256.Sum256(fmt.Appendf(nil, "%q %s %s", key.implementation, key.rule, key.text))).Short()
}
