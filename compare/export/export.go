// Package export writes a comparison for people and programs: as [Text], as a
// [Markdown] job summary, as [JUnit] XML, as the [JSON] comparison record, and
// as [Drafts] of errata and bug reports.
//
//	err := export.Text(w, comparison, reviews, nil, export.Screen{})
//
// The same comparison gives the same bytes, and text from files stays text in
// every format. Reviews may always be nil.
package export
