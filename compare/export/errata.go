package export

import (
	"cmp"
	"io"
	"slices"
	"strings"

	"triptych/compare"
	"triptych/compare/internal/lists"
	"triptych/model"
)

// Drafts writes errata, or one implementation's bug reports, in Markdown that is safe to show in a terminal.
//
// An erratum covers fixtures that are quarantined or decided as erratum. A bug
// report covers those that the implementation does not pass, unless it will not
// be fixed, or the reference or the specification is in doubt.
type Drafts struct {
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

// Subjects returns the cases of each draft that Write would write.
func (d Drafts) Subjects(cases []*compare.Case) [][]*compare.Case {
	return lists.Map(d.plan(cases), func(next *draft) []*compare.Case { return next.cases })
}

// Write writes a draft for each cause among some cases, biggest first, and returns their number.
func (d Drafts) Write(w io.Writer, cases []*compare.Case) (drafts int, err error) {
	all := d.plan(cases)
	_, err = io.WriteString(w, strings.Join(lists.Map(all, d.draft), "\n---\n\n"))
	return len(all), err
}

type draft struct {
	// cause is nil for fixtures that pass and are yet decided as erratum.
	cause *compare.Cause
	cases []*compare.Case
}

// plan puts each fixture in one draft: that of the cause that it shares with
// most others, so that a cause that was decided as a whole stays whole.
func (d Drafts) plan(cases []*compare.Case) []*draft {
	options := map[*compare.Case][]*compare.Cause{}
	caseCount := map[*compare.Cause]int{}
	for _, k := range cases {
		options[k] = d.causesToFile(k)
		for _, cause := range options[k] {
			caseCount[cause]++
		}
	}
	var drafts []*draft
	byCause := map[*compare.Cause]*draft{}
	for _, k := range cases {
		if len(options[k]) == 0 {
			continue
		}
		cause := slices.MaxFunc(options[k], func(a, b *compare.Cause) int { return cmp.Compare(caseCount[a], caseCount[b]) })
		if d.Part != nil && d.Part.Parent == cause {
			cause = d.Part
		}
		if byCause[cause] == nil {
			byCause[cause] = &draft{cause: cause}
			drafts = append(drafts, byCause[cause])
		}
		byCause[cause].cases = append(byCause[cause].cases, k)
	}
	slices.SortStableFunc(drafts, func(a, b *draft) int { return len(b.cases) - len(a.cases) })
	return drafts
}

// causesToFile returns the causes under which a case could be filed; none if it should not be.
func (d Drafts) causesToFile(k *compare.Case) (causes []*compare.Cause) {
	if d.Implementation != "" {
		if a := k.Answer(d.Implementation); a != nil && isBug(a, d.Reviews.OfAnswer(a)) && !d.Reviews.PredatesErratum(a) {
			return []*compare.Cause{a.Cause}
		}
		return nil
	}
	if causes = lists.Filter(k.Causes, func(cause *compare.Cause) bool { return cause.Rule == compare.Quarantine }); causes != nil {
		return causes
	}
	for _, decided := range d.decisionsIn(k) {
		if !slices.Contains(causes, decided.Cause) {
			causes = append(causes, decided.Cause)
		}
	}
	return causes
}

// isBug reports whether an answer belongs in its implementation's bug reports.
func isBug(a *compare.Answer, review compare.Review) bool {
	blamed := review.Decision != nil && slices.Contains([]model.Ruling{model.ImplementationBug, model.AdapterBug, model.Flaky}, review.Decision.Ruling)
	switch {
	case a.Passes():
		return false
	case a.Cause.Rule == compare.Quarantine:
		return blamed
	}
	return blamed || review.State != compare.Fresh
}

// decisionsIn returns the decisions that a draft quotes: a bug report those on its
// own implementation, and an erratum those on the reference.
func (d Drafts) decisionsIn(k *compare.Case) []compare.Decided {
	return lists.Filter(d.Reviews.Decided(k), func(decided compare.Decided) bool {
		switch {
		case decided.State == compare.Resolved:
			return false
		case d.Implementation != "":
			return decided.Implementation == d.Implementation
		}
		return decided.Decision.Ruling == model.Erratum || decided.Cause != nil && decided.Cause.Rule == compare.Quarantine
	})
}
