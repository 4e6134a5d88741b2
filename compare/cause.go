package compare

import (
	"cmp"
	"slices"

	"triptych/model"
)

// Cause is a group of answers in which the same thing went wrong.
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
	// Parts divide a cause by the set of paths at which its answers differ, biggest
	// first. One symptom can hide many faults, which then show as parts.
	Parts []*Cause
	// Parent and Paths are set in a part. The paths have no indexes.
	Parent *Cause
	Paths  []string

	// wording tells apart the causes of one implementation and rule, and exactID is made from it.
	// ID is that or, where it names the same answers, the coarse id.
	wording, exactID string
}

// Sentence says who did what.
func (c *Cause) Sentence() string {
	if len(c.Implementations) == 0 {
		return c.Text
	}
	return model.Escape(model.Some(c.Implementations)) + " " + c.Text
}

// Answers lists what a decision on the cause binds in one of its cases: the
// answers that have the cause or, where none has, all that are at fault.
func (c *Cause) Answers(k *Case) []*Answer {
	var own []*Answer
	for _, a := range k.Answers {
		if a.Cause == c || a.Part == c {
			own = append(own, a)
		}
	}
	if own == nil {
		return k.AtFault()
	}
	return own
}

// Cause finds a cause, or a part of one, by its id; nil if there is none.
func (c *Comparison) Cause(id string) *Cause {
	for _, cause := range c.Causes {
		if cause.ID == id || cause.exactID == id {
			return cause
		}
		for _, part := range cause.Parts {
			if part.ID == id {
				return part
			}
		}
	}
	return nil
}

// causeKey is what the symptoms of one cause have in common.
type causeKey struct {
	// implementation is empty for a symptom of the fixture itself.
	implementation     string
	rule               Rule
	manner             manner
	pattern, want, got string
	who, against       string
	// broad is set where the key leaves out what varies from fixture to fixture.
	broad bool
}

// occurrence is one symptom in one case, and the place for its cause.
type occurrence struct {
	k       *Case
	symptom *symptom
	key     causeKey
	cause   **Cause
}

func (key causeKey) broadened() causeKey {
	if key.pattern, key.broad = "", true; key.manner == leaked {
		key.got = ""
	}
	return key
}

// causesOf groups the symptoms, and sets the causes of each case and answer.
func causesOf(cases []*Case) []*Cause {
	all := occurrencesIn(cases)
	broadenLoneSymptoms(all)
	var causes []*Cause
	byKey, byID := map[causeKey]*Cause{}, map[string]*Cause{}
	for _, o := range all {
		cause := byKey[o.key]
		if cause == nil {
			// Paths too long to quote whole can read alike, and are then one cause.
			made := newCause(o)
			if cause = byID[made.ID]; cause == nil || cause.wording != made.wording {
				cause, byID[made.ID], causes = made, made, append(causes, made)
			}
			byKey[o.key] = cause
		}
		cause.Cases, *o.cause = append(cause.Cases, o.k), cause
	}
	preferCoarseIDs(all, byID)
	causes, mergedInto := mergeAcrossImplementations(causes)
	for _, o := range all {
		*o.cause = cmp.Or(mergedInto[*o.cause], *o.cause)
		if !slices.Contains(o.k.Causes, *o.cause) {
			o.k.Causes = append(o.k.Causes, *o.cause)
		}
	}
	for _, k := range cases {
		for _, a := range k.Answers {
			if a.Cause == nil && !a.Passes() {
				a.Cause = k.cause
			}
		}
	}
	for _, cause := range causes {
		cause.divide()
	}
	slices.SortStableFunc(causes, biggestFirst)
	return causes
}

func biggestFirst(a, b *Cause) int { return len(b.Cases) - len(a.Cases) }

func newCause(o occurrence) *Cause {
	wording := o.symptom.idWording(o.key.broad)
	id := causeID(o.key.implementation, o.key.rule, wording)
	cause := &Cause{ID: id, Rule: o.key.rule, Text: o.symptom.text(o.key.broad), wording: wording, exactID: id}
	if o.key.implementation != "" {
		cause.Implementations = []string{o.key.implementation}
	}
	return cause
}

// occurrencesIn lists the symptoms case by case, gravest first within each.
func occurrencesIn(cases []*Case) (all []occurrence) {
	for _, k := range cases {
		from := len(all)
		add := func(implementation string, s *symptom, cause **Cause) {
			if s != nil {
				all = append(all, occurrence{k, s, causeKey{implementation, s.rule, s.manner, s.path.Pattern(), s.want, s.got, s.who, s.against, false}, cause})
			}
		}
		add("", k.symptom, &k.cause)
		for _, a := range k.Answers {
			add(a.Implementation, a.symptom, &a.Cause)
		}
		slices.SortStableFunc(all[from:], func(a, b occurrence) int { return a.key.rule.Class().rank() - b.key.rule.Class().rank() })
	}
	return all
}

// broadenLoneSymptoms chooses how finely to group. Where field names are data,
// one bug shows at another path in every fixture, so many symptoms that stand
// alone and differ only in their path make one cause.
func broadenLoneSymptoms(all []occurrence) {
	const mostApart = 5
	count, alone := map[causeKey]int{}, map[causeKey]int{}
	for _, o := range all {
		count[o.key]++
	}
	for key, times := range count {
		if times == 1 && phrases[key.manner].broad != "" {
			alone[key.broadened()]++
		}
	}
	for i, o := range all {
		if count[o.key] == 1 && alone[o.key.broadened()] > mostApart {
			all[i].key = o.key.broadened()
		}
	}
}

// mergeAcrossImplementations makes one cause of those that several implementations
// have in exactly the same fixtures. It keeps the id of the first.
func mergeAcrossImplementations(causes []*Cause) (kept []*Cause, mergedInto map[*Cause]*Cause) {
	type likeness struct {
		rule  Rule
		text  string
		first *Case
		cases int
	}
	alike, mergedInto := map[likeness][]*Cause{}, map[*Cause]*Cause{}
	for _, cause := range causes {
		key := likeness{cause.Rule, cause.wording, cause.Cases[0], len(cause.Cases)}
		at := slices.IndexFunc(alike[key], func(other *Cause) bool { return slices.Equal(other.Cases, cause.Cases) })
		if at < 0 {
			alike[key], kept = append(alike[key], cause), append(kept, cause)
			continue
		}
		first := alike[key][at]
		first.Implementations, mergedInto[cause] = append(first.Implementations, cause.Implementations...), first
	}
	return kept, mergedInto
}
