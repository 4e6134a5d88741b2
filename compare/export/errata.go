package export

import (
	"bufio"
	"cmp"
	"io"
	"slices"

	"triptych/compare"
	"triptych/model"
)

// Errata writes a Markdown draft for each cause among some of the comparison's
// cases, biggest first, and counts the drafts. Given an implementation, it drafts
// that one's bug reports instead. The Markdown is safe to show in a terminal.
//
// An erratum covers fixtures that are quarantined or decided as erratum. A bug
// report covers those that the implementation does not pass, unless the
// reference or the specification is in doubt.
func Errata(w io.Writer, c *compare.Comparison, cases []*compare.Case, reviews *compare.Reviews, implementation string) (drafts int, err error) {
	d := &drafter{document{out: bufio.NewWriter(w)}, c, reviews, implementation}
	all := d.plan(cases)
	for i, next := range all {
		if i > 0 {
			d.block("---")
		}
		d.draft(next)
	}
	return len(all), d.out.Flush()
}

type drafter struct {
	document
	comparison *compare.Comparison
	reviews    *compare.Reviews
	// implementation is empty when drafting errata.
	implementation string
}

type draft struct {
	// cause is nil for fixtures that pass and are yet decided as erratum.
	cause *compare.Cause
	cases []*compare.Case
}

// plan puts each fixture in one draft: that of the cause that it shares with
// most others, so that a cause that was decided as a whole stays whole.
func (d *drafter) plan(cases []*compare.Case) []*draft {
	options, reach := map[*compare.Case][]*compare.Cause{}, map[*compare.Cause]int{}
	for _, k := range cases {
		options[k] = d.causesToFile(k)
		for _, cause := range options[k] {
			reach[cause]++
		}
	}
	var drafts []*draft
	byCause := map[*compare.Cause]*draft{}
	for _, k := range cases {
		if len(options[k]) == 0 {
			continue
		}
		cause := slices.MaxFunc(options[k], func(a, b *compare.Cause) int { return cmp.Compare(reach[a], reach[b]) })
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
func (d *drafter) causesToFile(k *compare.Case) []*compare.Cause {
	review := d.reviews.Of(k)
	ruled := func(rulings ...model.Ruling) bool {
		return review.Decision != nil && slices.Contains(rulings, review.Decision.Ruling)
	}
	quarantine := filtered(k.Causes, func(cause *compare.Cause) bool { return cause.Rule == compare.Quarantine })
	if d.implementation == "" {
		switch {
		case len(quarantine) > 0:
			return quarantine
		case !ruled(model.Erratum):
			return nil
		case k.Class == compare.Pass:
			return []*compare.Cause{nil}
		}
		return k.Causes
	}
	own := filtered(k.Causes, func(cause *compare.Cause) bool { return slices.Contains(cause.Implementations, d.implementation) })
	switch side := k.Side(d.implementation); {
	case side == nil || review.State == compare.Fresh && ruled(model.Erratum, model.SpecQuestion):
		return nil
	case len(own) == 0 && side.Class != compare.Pass && ruled(model.ImplementationBug, model.AdapterBug):
		return quarantine
	}
	return own
}
