package compare

import (
	"cmp"
	"slices"

	"triptych/compare/internal/lists"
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
	// Edits is set in a part of a cause that is divided by what is changed in its strings. It gives an example, escaped.
	Edits string

	// symptom is that of the first answer, and broad is set if the others' paths may differ from it.
	symptom *symptom
	broad   bool
	// exactID is hashed from key. ID is exactID, unless a coarse id names the same answers.
	key, exactID string
}

// Answers lists the answers in k that a decision on the cause covers: those
// that have the cause or, if none has, all that are at fault.
func (c *Cause) Answers(k *Case) []*Answer {
	own := lists.Filter(k.Answers, func(a *Answer) bool { return a.Cause == c || a.Part == c })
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

// symptomGroup is what the symptoms of one cause have in common.
type symptomGroup struct {
	// implementation is empty for a symptom of the fixture itself.
	implementation     string
	rule               Rule
	kind               symptomKind
	pattern, want, got string
	who, against       string
	// broad is set if the group leaves out what varies from fixture to fixture.
	broad bool
}

func (g symptomGroup) broadened() symptomGroup {
	g.broad = true
	g.pattern = ""
	if g.kind == leaked {
		g.got = ""
	}
	return g
}

// occurrence is one symptom in one case.
type occurrence struct {
	k       *Case
	symptom *symptom
	group   symptomGroup
	// cause points to the field of the answer or case that holds the symptom's cause.
	cause **Cause
}

// findCauses groups the symptoms, and sets the causes of each case and answer.
func findCauses(cases []*Case) []*Cause {
	cases = lists.Filter(cases, func(k *Case) bool { return k.Class != Pass })
	all := occurrencesIn(cases)
	broadenLoneSymptoms(all)
	causes, mergedInto := mergeAcrossImplementations(groupIntoCauses(all))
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
		cause.splitIntoParts()
	}
	slices.SortStableFunc(causes, biggestFirst)
	return causes
}

func biggestFirst(a, b *Cause) int { return len(b.Cases) - len(a.Cases) }

// groupIntoCauses makes a cause for each group, and gives each occurrence its cause.
func groupIntoCauses(all []occurrence) []*Cause {
	var causes []*Cause
	byGroup := map[symptomGroup]*Cause{}
	byID := map[string]*Cause{}
	for _, o := range all {
		cause := byGroup[o.group]
		if cause == nil {
			cause = newCause(o)
			if same := byID[cause.ID]; same != nil && same.key == cause.key {
				cause = same // two long paths can be the same once they are cut short
			} else {
				byID[cause.ID] = cause
				causes = append(causes, cause)
			}
			byGroup[o.group] = cause
		}
		cause.Cases = append(cause.Cases, o.k)
		*o.cause = cause
	}
	preferCoarseIDs(all, byID)
	return causes
}

func newCause(o occurrence) *Cause {
	key := o.symptom.key(o.group.broad)
	id := causeID(o.group.implementation, o.group.rule, key)
	cause := &Cause{ID: id, Rule: o.group.rule, symptom: o.symptom, broad: o.group.broad, key: key, exactID: id}
	if o.group.implementation != "" {
		cause.Implementations = []string{o.group.implementation}
	}
	return cause
}

// occurrencesIn lists the symptoms case by case, gravest first within each.
func occurrencesIn(cases []*Case) (all []occurrence) {
	for _, k := range cases {
		start := len(all)
		add := func(implementation string, s *symptom, cause **Cause) {
			if s != nil {
				group := symptomGroup{implementation, s.rule, s.kind, s.path.Pattern(), s.want, s.got, s.who, s.against, false}
				all = append(all, occurrence{k, s, group, cause})
			}
		}
		add("", k.symptom, &k.cause)
		for _, a := range k.Answers {
			add(a.Implementation, a.symptom, &a.Cause)
		}
		slices.SortStableFunc(all[start:], func(a, b occurrence) int { return a.group.rule.Class().rank() - b.group.rule.Class().rank() })
	}
	return all
}

// broadenLoneSymptoms puts into one group the symptoms that occur once and differ only in
// their path, if there are many. Where field names are data, one bug shows at a new path in every fixture.
func broadenLoneSymptoms(all []occurrence) {
	const maxSeparate = 5
	count := map[symptomGroup]int{}
	for _, o := range all {
		count[o.group]++
	}
	lone := map[symptomGroup]int{}
	for group, n := range count {
		if n == 1 && group.kind.broadKey() != "" {
			lone[group.broadened()]++
		}
	}
	for i, o := range all {
		if count[o.group] == 1 && lone[o.group.broadened()] > maxSeparate {
			all[i].group = o.group.broadened()
		}
	}
}

// mergeAcrossImplementations makes one cause of those that several implementations
// have in exactly the same fixtures. It keeps the id of the first.
func mergeAcrossImplementations(causes []*Cause) (kept []*Cause, mergedInto map[*Cause]*Cause) {
	type bucket struct {
		rule  Rule
		key   string
		first *Case
	}
	candidates := map[bucket][]*Cause{}
	mergedInto = map[*Cause]*Cause{}
	for _, cause := range causes {
		b := bucket{cause.Rule, cause.key, cause.Cases[0]}
		at := slices.IndexFunc(candidates[b], func(other *Cause) bool { return slices.Equal(other.Cases, cause.Cases) })
		if at < 0 {
			candidates[b] = append(candidates[b], cause)
			kept = append(kept, cause)
			continue
		}
		first := candidates[b][at]
		first.Implementations = append(first.Implementations, cause.Implementations...)
		mergedInto[cause] = first
	}
	return kept, mergedInto
}
