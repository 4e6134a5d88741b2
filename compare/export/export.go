// Package export writes a comparison for people and programs: as [Text], as a
// [Markdown] job summary, as [JUnit] XML, as the [JSON] comparison record, and
// as drafts of [Errata] and bug reports.
//
//	err := export.Text(w, comparison, reviews, export.Screen{})
//
// The same comparison gives the same bytes, and text from files stays text in
// every format. Reviews may always be nil.
package export

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"triptych/compare"
	"triptych/model"
)

// firstOf cuts a list short, unless that would spare only one item.
func firstOf[T any](items []T, most int) (shown []T, more int) {
	if len(items) <= most+1 {
		return items, 0
	}
	return items[:most], len(items) - most
}

func mapped[From, To any](items []From, convert func(From) To) []To {
	var out []To
	for _, item := range items {
		out = append(out, convert(item))
	}
	return out
}

func filtered[T any](items []T, keep func(T) bool) []T {
	var kept []T
	for _, item := range items {
		if keep(item) {
			kept = append(kept, item)
		}
	}
	return kept
}

// joined leaves out the empty parts.
func joined(separator string, parts ...string) string {
	return strings.Join(filtered(parts, func(part string) bool { return part != "" }), separator)
}

// counted returns "3 stale", or nothing for none.
func counted[T ~string](n int, what T) string {
	if n == 0 {
		return ""
	}
	return model.Number(n) + " " + string(what)
}

func share(part, whole int) string { return model.Number(part) + "/" + model.Number(whole) }

func idOf(k *compare.Case) string { return k.Fixture.ID }

func citation(rule compare.Rule) string { return fmt.Sprintf("%s (%s)", rule, rule.Section()) }

func suiteOf(c *compare.Comparison) string { return joined(" ", c.Corpus.Suite, c.Corpus.Version) }

// buildsOf returns each implementation with the versions that its reports state.
func buildsOf(c *compare.Comparison, implementations []string) []string {
	return mapped(implementations, func(name string) string {
		versions := mapped(c.ReportsOf(name), func(r *model.Report) string { return cmp.Or(r.Implementation.Version, "(no version)") })
		return name + " " + cmp.Or(model.Series(slices.Compact(versions)), "(no report)")
	})
}

// handful is the most implementations that a summary names one by one.
const handful = 6
