package view

import (
	"slices"

	"triptych/compare"
	"triptych/compare/internal/lists"
	"triptych/model"
)

// FewImplementations is the largest number of implementations that each get a
// column or a mention. Beyond it they are grouped and counted.
const FewImplementations = 6

// HasMany reports whether a case has more than [FewImplementations] answers.
func HasMany(k *compare.Case) bool { return len(k.Answers) > FewImplementations }

// Page is a view that is only read. None of its sections is empty.
type Page []Section

// Section is a table followed by notes. It may lack either, and the title.
type Section struct {
	Title string `json:"title,omitzero"`
	Table Table  `json:"table,omitzero"`
	Notes []Note `json:"notes,omitzero"`
}

// Table is rows of cells.
type Table struct {
	Head []Text   `json:"head,omitzero"`
	Rows [][]Text `json:"rows"`
	// KeyColumns is set on a table that can have too many columns to show at once.
	// A renderer may split it, and repeats this many leading columns in each part.
	KeyColumns int `json:"keyColumns,omitzero"`
}

// Note is a sentence, with an optional mark before it and detail beneath it.
type Note struct {
	Mark   Text `json:"mark,omitzero"`
	Text   Text `json:"text"`
	Detail Text `json:"detail,omitzero"`
}

func newPage(sections ...Section) Page {
	return slices.DeleteFunc(sections, func(s Section) bool { return len(s.Table.Head)+len(s.Table.Rows)+len(s.Notes) == 0 })
}

// notes returns a note without a mark for each text that is not empty.
func notes(texts ...Text) (all []Note) {
	for _, text := range texts {
		if text != nil {
			all = append(all, Note{Text: text})
		}
	}
	return all
}

// noteAbout returns a sentence whose subject is some implementations.
func noteAbout(mark Text, who, predicate string) Note {
	return Note{Mark: mark, Text: words(Plain.Strong(who), Plain.Text(predicate))}
}

func heads(names ...string) []Text { return lists.Map(names, Dim.Text) }

// answerTable builds a table with some key columns, and then a column for each implementation.
type answerTable struct {
	answers []*compare.Answer
	head    []Text
	keys    [][]Text // by row
	columns [][]Text // by answer, then by row
}

func newAnswerTable(k *compare.Case, head ...Text) *answerTable {
	return &answerTable{answers: k.Answers, head: head, columns: make([][]Text, len(k.Answers))}
}

func (t *answerTable) addRow(cell func(*compare.Answer) Text, keys ...Text) {
	t.keys = append(t.keys, keys)
	for i, a := range t.answers {
		t.columns[i] = append(t.columns[i], cell(a))
	}
}

// table returns the finished table. Of many implementations, those with equal cells share a column.
func (t *answerTable) table() Table {
	table := Table{Head: t.head, Rows: t.keys}
	many := len(t.answers) > FewImplementations
	if many {
		table.KeyColumns = len(t.head)
	}
	for i, cells := range t.columns {
		equal := func(other []Text) bool { return many && slices.EqualFunc(cells, other, slices.Equal) }
		if slices.ContainsFunc(t.columns[:i], equal) {
			continue
		}
		name := Plain.Strong(t.answers[i].Implementation)
		if others := lists.CountFunc(t.columns[i+1:], equal); others > 0 {
			name = append(name, Dim.Text(" and "+model.Number(others)+" more")...)
		}
		table.Head = append(table.Head, name)
		for row, cell := range cells {
			table.Rows[row] = append(table.Rows[row], cell)
		}
	}
	return table
}
