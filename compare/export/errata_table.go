package export

import (
	"fmt"
	"slices"
	"strings"

	"triptych/compare"
	"triptych/compare/diff"
	"triptych/compare/internal/lists"
	"triptych/compare/view"
	"triptych/model"
)

const maxCellWidth = 100

// sideBySide is a table with a row for each place at which some implementation,
// or the one that the draft is about, departs from the reference.
type sideBySide struct {
	k *compare.Case
	// own is nil in an erratum.
	own *compare.Answer
	// groups has what each column after the reference's stands for, and omitted counts those that have none.
	groups  []compare.Group
	omitted int
	diff    *diff.Diff
}

// newSideBySide gives each implementation a column or, where there are many, the most common answers.
func newSideBySide(k *compare.Case, own *compare.Answer) *sideBySide {
	t := &sideBySide{k: k, own: own, groups: lists.Map(k.Answers, func(a *compare.Answer) compare.Group { return compare.Group{a} })}
	if view.HasMany(k) {
		t.groups, t.omitted = model.Head(k.Groups(), view.FewImplementations-2)
		if own != nil {
			t.groups, t.omitted = []compare.Group{{own}}, 0
		}
	}
	if standIn := k.StandIn(); !view.HasMany(k) && standIn != own {
		t.groups = lists.Filter(t.groups, func(g compare.Group) bool { return g[0] != standIn })
	}
	columns := append([]diff.Column{k.ReferenceColumn()}, lists.Map(t.groups, func(g compare.Group) diff.Column { return g[0].Column() })...)
	t.diff = diff.Align(k.Fixture, columns...)
	return t
}

func (t *sideBySide) header() []string {
	return append([]string{"Path", shortProse(t.diff.Columns[0].Name)}, lists.Map(t.groups, func(g compare.Group) string {
		return shortProse(lists.Join(" and ", g[0].Implementation, lists.Count(len(g)-1, "more")))
	})...)
}

// legend says what the table leaves out of many implementations' answers.
func (t *sideBySide) legend() []string {
	switch {
	case !view.HasMany(t.k):
	case t.own != nil:
		passing := lists.Filter(t.k.Answers, (*compare.Answer).Passes)
		return []string{model.Number(len(passing)) + " of " + model.Plural(len(t.k.Answers), "implementation") + " give the reference."}
	case t.omitted > 0:
		return []string{model.Plural(t.omitted, "rarer answer") + " are left out."}
	}
	return nil
}

// places lists the rows of the diff that the table shows.
func (t *sideBySide) places() (places []*diff.Row) {
	t.diff.Walk(func(row *diff.Row) bool {
		shown, beneath := false, false
		for i, cell := range row.Cells[1:] {
			// An answer that did not complete lacks everything, which needs no rows.
			if a := t.groups[i][0]; (t.own == nil || a == t.own) && (a.Completed() || cell.Node != nil) {
				shown = shown || cell.Counts()
				beneath = beneath || cell.Differs && !cell.Explained
			}
		}
		if shown {
			places = append(places, row)
		}
		return beneath
	})
	// A differing status is shown only if nothing else differs.
	if observed := lists.Filter(places, func(row *diff.Row) bool { return !row.IsVerdict() }); len(observed) > 0 {
		return observed
	}
	return places
}

func (t *sideBySide) rows() (rows [][]string) {
	const maxRows = 40
	places := t.places()
	room := maxPartBytes
	for i, place := range places {
		cells := t.cells(place)
		room -= len(strings.Join(cells, " | "))
		if room < 0 || i == maxRows {
			return append(rows, append([]string{"and " + lists.Count(len(places)-i, "more")}, make([]string, len(t.diff.Columns))...))
		}
		rows = append(rows, cells)
	}
	return rows
}

func (t *sideBySide) cells(row *diff.Row) []string {
	first := slices.IndexFunc(row.Cells, func(cell diff.Cell) bool { return cell.Counts() })
	values := func(column int) (want, got string) {
		cell := row.Cells[column]
		return diff.Difference{Kind: cell.Mark, Want: row.Cells[0].Node, Got: cell.Node}.Values(maxCellWidth)
	}
	reference, _ := values(first)
	cells := []string{code(row.Path(first)), valueCell(row.Cells[0].Node, reference)}
	for i, cell := range row.Cells[1:] {
		_, got := values(i + 1)
		switch {
		case t.groups[i][0].Result == nil:
			cells = append(cells, "*no usable result*")
		case !cell.Differs:
			cells = append(cells, "*same*")
		case t.groups[i][0].IsOneOfSeveralRight():
			cells = append(cells, valueCell(cell.Node, got)+" (right too)")
		case cell.Mark == "" || cell.Mark == diff.OtherValue || cell.Mark == diff.Missing:
			cells = append(cells, "≠ "+valueCell(cell.Node, got))
		default:
			cells = append(cells, "≠ "+valueCell(cell.Node, got)+" ("+string(cell.Mark)+")")
		}
	}
	return cells
}

func valueCell(node *model.Node, text string) string {
	if node == nil {
		return "*absent*"
	}
	return code(text)
}

func (t *sideBySide) write(doc *document) {
	doc.table(t.header(), t.rows())
	t.passages(doc)
	if answers := view.RightAnswersInBrief(t.k.Fixture); answers != nil {
		doc.block(phrase(answers))
	}
	doc.list(t.legend()...)
}

// passages lists every change in the long texts and byte strings of the table,
// whose cells have room only for the first.
func (t *sideBySide) passages(doc *document) {
	var lines []string
	total, shown := 0, 0
	room := maxPartBytes
	for _, row := range t.places() {
		for i, cell := range row.Cells[1:] {
			want, group := row.Cells[0].Node, t.groups[i]
			alreadyListed := slices.ContainsFunc(row.Cells[1:i+1], func(earlier diff.Cell) bool { return earlier.Node.Equal(cell.Node) })
			if cell.Mark != diff.OtherValue || t.own != nil && group[0] != t.own || t.own == nil && alreadyListed || fitsCell(want) && fitsCell(cell.Node) {
				continue
			}
			for _, passage := range diff.Passages(want, cell.Node) {
				total++
				if room > 0 {
					hunk := passageLines(passage, row.Path(i+1)+" in "+group[0].Implementation)
					lines = append(lines, hunk...)
					shown++
					room -= len(strings.Join(hunk, "\n"))
				}
			}
		}
	}
	if total > 0 {
		doc.fenced("diff", lines)
	}
	if total > shown {
		doc.block("And " + model.Plural(total-shown, "more change") + ".")
	}
}

func fitsCell(node *model.Node) bool {
	return !strings.Contains(node.Value, "\n") && !strings.HasSuffix(node.Inline(maxCellWidth), "…")
}

func passageLines(passage diff.Passage, where string) []string {
	context := 60
	if passage.IsBytes() {
		context = 8
	}
	line := func(sign string, e diff.Excerpt) string {
		var text strings.Builder
		for _, piece := range e.Pieces {
			if !passage.IsBytes() {
				text.WriteString(piece.Text)
				continue
			}
			for _, octet := range piece.Text {
				fmt.Fprintf(&text, "%02x ", octet)
			}
		}
		quoted := model.Quote(truncate(text.String(), maxLineBytes))
		if passage.IsBytes() {
			quoted = strings.Trim(quoted, `" `)
		}
		if e.CutBefore {
			quoted = "…" + quoted
		}
		if e.CutAfter {
			quoted += "…"
		}
		return sign + " " + quoted
	}
	want, got := passage.Excerpts(context, context)
	return []string{"@@ " + truncate(model.Escape(where), maxLineBytes) + ", " + passage.Place() + " @@", line("-", want), line("+", got)}
}
