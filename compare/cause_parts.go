package compare

import (
	"slices"
	"strconv"
	"strings"

	"triptych/compare/diff"
	"triptych/compare/internal/lists"
	"triptych/model"
)

// splitIntoParts sorts the answers of a mismatch into parts, by the set of paths at which they differ.
func (c *Cause) splitIntoParts() {
	if c.Rule != ReferenceMismatch && c.Rule != Quarantine {
		return
	}
	byPaths := map[string]*Cause{}
	for _, k := range c.Cases {
		for _, a := range k.Answers {
			if a.Cause != c || !a.Findings.Has(ReferenceMismatch) {
				continue
			}
			paths := differingPaths(a)
			key := strings.Join(paths, "\n")
			if byPaths[key] == nil {
				byPaths[key] = &Cause{ID: shortHash(c.ID + "\n" + key), Rule: c.Rule, Parent: c, Paths: paths}
				c.Parts = append(c.Parts, byPaths[key])
			}
			byPaths[key].add(a)
		}
	}
	slices.SortStableFunc(c.Parts, biggestFirst)
	if len(c.Parts) == 1 && len(c.Cases) > 1 {
		c.splitByEdits()
	}
}

// splitByEdits divides a cause whose answers are all wrong in the same strings, by what is changed in those.
// The answers that share their changes with no other fixture stay together, in the last part.
func (c *Cause) splitByEdits() {
	whole := c.Parts[0]
	groups := map[string]Group{}
	var keys []string
	for _, k := range whole.Cases {
		for _, a := range lists.Filter(k.Answers, func(a *Answer) bool { return a.Part == whole }) {
			key := strings.Join(lists.Map(distinctEdits(a), editKey), "\n")
			if groups[key] == nil {
				keys = append(keys, key)
			}
			groups[key] = append(groups[key], a)
		}
	}
	isShared := func(key string) bool { return key != "" && groups[key][0].Case != groups[key][len(groups[key])-1].Case }
	if len(keys) == 1 || !slices.ContainsFunc(keys, isShared) {
		return
	}
	c.Parts = nil
	var rest Group
	for _, key := range keys {
		if !isShared(key) {
			rest = append(rest, groups[key]...)
			continue
		}
		c.addEditPart(whole, key, describeEdits(distinctEdits(groups[key][0])), groups[key])
	}
	slices.SortStableFunc(c.Parts, biggestFirst)
	if rest != nil {
		slices.SortStableFunc(rest, func(a, b *Answer) int { return a.Case.Index - b.Case.Index })
		c.addEditPart(whole, "", "other changes", rest)
	}
}

func (c *Cause) addEditPart(whole *Cause, key, edits string, answers Group) {
	part := &Cause{ID: shortHash(whole.ID + "\nedits\n" + key), Rule: c.Rule, Parent: c, Paths: whole.Paths, Edits: edits}
	for _, a := range answers {
		part.add(a)
	}
	c.Parts = append(c.Parts, part)
}

// distinctEdits returns each change in an answer's strings once. It is nil if anything else is wrong too.
func distinctEdits(a *Answer) (edits []diff.Edit) {
	for _, difference := range a.Differences() {
		more := difference.Edits()
		if more == nil {
			return nil
		}
		edits = append(edits, more...)
	}
	slices.SortStableFunc(edits, func(a, b diff.Edit) int { return strings.Compare(editKey(a), editKey(b)) })
	return slices.CompactFunc(edits, func(a, b diff.Edit) bool { return editKey(a) == editKey(b) })
}

func editKey(edit diff.Edit) string {
	return strconv.QuoteToASCII(edit.Want) + strconv.QuoteToASCII(edit.Got)
}

func describeEdits(edits []diff.Edit) string {
	const maxEdits = 3
	return lists.Sample(lists.Map(edits, describeEdit), maxEdits)
}

// describeEdit is such as `"<hr>" for "<hr />"`.
func describeEdit(edit diff.Edit) string {
	const maxLength = 32
	want, got := truncate(model.Quote(edit.WantWord), maxLength), truncate(model.Quote(edit.GotWord), maxLength)
	switch {
	case edit.GotWord == "":
		return want + " left out"
	case edit.WantWord == "":
		return got + " added"
	}
	return got + " for " + want
}

func (c *Cause) add(a *Answer) {
	a.Part = c
	if len(c.Cases) == 0 || c.Cases[len(c.Cases)-1] != a.Case {
		c.Cases = append(c.Cases, a.Case)
	}
	if c.Rule != Quarantine && !slices.Contains(c.Implementations, a.Implementation) {
		c.Implementations = append(c.Implementations, a.Implementation)
	}
}

// differingPaths lists, sorted and without indexes, the paths at which an answer departs from the reference.
func differingPaths(a *Answer) []string {
	return sortedUnique(lists.Map(a.Differences(), func(d diff.Difference) string { return d.Pattern }))
}
