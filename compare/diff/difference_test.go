package diff_test

import (
	"slices"
	"strings"
	"testing"

	"triptych/compare/diff"
	"triptych/model"
)

func TestDifferencesAreFoundAtTheDeepestPlace(t *testing.T) {
	a, b, c := text("a"), text("b"), text("c")
	item := func(id string, n int) node { return record(field("id", text(id)), field("n", number(n))) }
	for _, test := range []struct {
		name      string
		want, got node
		places    string
	}{
		{"fields in another order", record(field("x", a), field("y", b)), record(field("y", b), field("x", a)), ""},
		{"a field renamed", record(field("x", a)), record(field("a.b", a)), `missing artifact.x, additional artifact["a.b"]`},
		{"a field twice", record(field("x", a)), record(field("x", a), field("x", a)), "duplicate artifact.x"},
		{"another kind hides what is beneath", list(a), set(b), "kind artifact"},
		{"another type", record(), &model.Node{Kind: model.Record, Type: "Other"}, "type artifact"},
		{"another domain", number(1), &model.Node{Kind: model.Integer, Domain: "i64", Value: "1"}, "domain artifact"},
		{"an optional adds no step", some(record(field("x", a))), some(record(field("x", b))), "value artifact.x"},
		{"an optional emptied", some(a), some(nil), "missing artifact"},
		{"a member twice", set(a, b), set(a, b, a), "duplicate artifact[2]"},
		{"a list may repeat", list(a, b), list(a, b, a), "additional artifact[2]"},
		{"indexes are the reference's", list(a, item("x", 1)), list(c, b, a, item("x", 2)), "additional artifact[0], additional artifact[1], value artifact[1].n"},
		{"an edit beside an insertion", list(item("x", 1)), list(item("w", 7), item("x", 2)), "additional artifact[0], value artifact[0].n"},
		{"a move and an insertion", list(a, b), list(b, a, c), "order artifact, additional artifact[2]"},
		{"two edits among equal items", numbers(0, 0, 0, 0), numbers(7, 0, 0, 8), "value artifact[0], value artifact[3]"},
	} {
		expect(t, test.name, strings.Join(located(between(test.want, test.got)), ", "), test.places)
	}
}

func TestValuesShowWhatTellsThemApart(t *testing.T) {
	long := strings.Repeat("x", 40)
	for _, test := range []struct {
		want, got node
		values    []string
	}{
		{text("a"), text("a\u200b"), []string{`"a"`, `"a\u200b"`}},
		{text("a"), text("\u0430"), []string{`"a" (U+0061)`, "\"\u0430\" (U+0430)"}},
		{text(long + "1"), text(long + "2"), []string{`…xxxxxx1"`, `…xxxxxx2"`}},
		{number(1), &model.Node{Kind: model.Integer, Domain: "i64", Value: "1"}, []string{"1 (integer u64)", "1 (integer i64)"}},
		{numbers(0, 1, 2, 3, 4, 5, 6, 7, 8, 9), numbers(0, 1, 2, 3, 4, 5, 6, 7, 9, 8), []string{"from [8] [8, 9]", "from [8] [9, 8]"}},
		{list(text(long+"1"), text(long+"2")), list(text(long+"2"), text(long+"1")), []string{"item 0 at [0]", "item 1 at [0]"}},
	} {
		want, got := between(test.want, test.got)[0].Values(20)
		expect(t, "values", []string{want, got}, test.values)
	}
}

const longList = 20_000

func count(from, length int) []int {
	values := make([]int, length)
	for i := range values {
		values[i] = from + i
	}
	return values
}

func mapped(values []int, change func(int) int) []int {
	values = slices.Clone(values)
	for i, value := range values {
		values[i] = change(value)
	}
	return values
}

type listChange struct {
	name        string
	want, got   []int
	differences int
	byPosition  bool
}

func longListChanges() []listChange {
	base := count(0, longList)
	reversed := mapped(base, func(i int) int { return longList - 1 - i })
	shuffled := mapped(base, func(i int) int { return i * 7919 % longList })
	bits := mapped(base, func(i int) int { return i * i / 7 % 2 })
	flipped := slices.Clone(bits)
	flipped[0], flipped[longList-7] = 1, 2
	return []listChange{
		{"equal", base, base, 0, false},
		{"one insertion", base, slices.Insert(slices.Clone(base), longList/2, -1), 1, false},
		{"reversed", base, reversed, 1, false},
		{"shuffled", base, shuffled, 1, false},
		{"shuffled with an insertion", base, append(shuffled, -1), 2, false},
		{"wholly different", base, count(longList, longList), longList, false},
		{"wholly different and longer", base, count(longList, longList+1), longList + 1, true},
		{"both ends repeated", base, slices.Concat([]int{9}, base, []int{9}), 2, false},
		{"two far edits among few values", bits, flipped, 2, false},
		{"two values swapped and longer", slices.Repeat([]int{0, 1, 1, 0}, longList/4), append(slices.Repeat([]int{1, 0, 0, 1}, longList/4), 1), longList + 1, true},
	}
}

func TestLongLists(t *testing.T) {
	for _, change := range longListChanges() {
		diff := alignArtifacts(numbers(change.want...), numbers(change.got...))
		expect(t, change.name+": differences", len(diff.Differences(1)), change.differences)
		expect(t, change.name+": rebuilt", rebuild(diff.Rows[0], 1).Equal(numbers(change.got...)), true)
		expect(t, change.name+": by position", diff.Rows[0].ByPosition, change.byPosition)
	}
}

func alignArtifacts(artifacts ...node) *diff.Diff {
	columns := make([]diff.Column, len(artifacts))
	for i, artifact := range artifacts {
		columns[i].Members = []model.Field{field("artifact", artifact)}
	}
	return diff.Align(&model.Fixture{}, columns...)
}

func TestWhatSeveralInsertSharesARow(t *testing.T) {
	rows := alignArtifacts(numbers(1, 2), numbers(1, 9, 2), numbers(1, 2), numbers(1, 9, 2)).Rows[0].Children()
	expect(t, "rows", len(rows), 3)
	var marks []diff.DifferenceKind
	for _, cell := range rows[1].Cells {
		marks = append(marks, cell.Mark)
	}
	expect(t, "marks", marks, []diff.DifferenceKind{"", diff.Additional, "", diff.Additional})
}

func BenchmarkLongList(b *testing.B) {
	for _, change := range longListChanges() {
		b.Run(change.name, func(b *testing.B) {
			want, got := numbers(change.want...), numbers(change.got...)
			for b.Loop() {
				diff := alignArtifacts(want, numbers(change.want...), got, want)
				diff.Rows[0].Children()
				diff.Differences(2)
			}
		})
	}
}
