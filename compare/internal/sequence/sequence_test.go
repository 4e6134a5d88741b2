package sequence_test

import (
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"

	"triptych/compare/internal/sequence"
	"triptych/model"
)

// parse makes a list with an item for each word.
func parse(kind model.Kind, words string) *model.Node {
	list := &model.Node{Kind: kind}
	for word := range strings.FieldsSeq(words) {
		list.Items = append(list.Items, &model.Node{Kind: model.String, Value: word})
	}
	return list
}

// columns writes each column of a table on a line: "-" for no item, then "!" for a duplicate or "~" for a move.
func columns(table sequence.Table, lists []*model.Node) []string {
	lines := make([]string, len(lists))
	for column, list := range lists {
		var cells []string
		for _, row := range table.Rows {
			entry := row[column]
			cell := "-"
			if entry.Index != sequence.None {
				cell = list.Items[entry.Index].Value
			}
			if entry.Duplicate {
				cell += "!"
			}
			if entry.Moved {
				cell += "~"
			}
			cells = append(cells, cell)
		}
		lines[column] = strings.Join(cells, " ")
	}
	return lines
}

func TestAlign(t *testing.T) {
	for _, test := range []struct {
		name        string
		kind        model.Kind
		lists, want []string
	}{
		{"empty lists", model.List, []string{"", ""}, []string{"", ""}},
		{"an insertion", model.List, []string{"a c", "a b c"}, []string{"a - c", "a b c"}},
		{"a removal", model.List, []string{"a b c", "b c"}, []string{"a b c", "- b c"}},
		{"an edit", model.List, []string{"a b c", "a x c"}, []string{"a b c", "a x c"}},
		{"an edit pairs with the most similar item", model.List, []string{"pear", "fig peas kiwi"}, []string{"- pear -", "fig peas kiwi"}},
		{"a reordering stays side by side", model.List, []string{"a b c", "b a c"}, []string{"a b c", "b~ a~ c"}},
		{"a move beside an insertion", model.List, []string{"a b c", "b c a x"}, []string{"a b c - -", "-~ b c a~ x"}},
		{"a set's repeat is a duplicate", model.Set, []string{"a b", "a b a"}, []string{"a b -", "a b a!"}},
		{"a list's repeat is not", model.List, []string{"a b", "a b a"}, []string{"a b -", "a b a"}},
		{"equal insertions share a row", model.List, []string{"a", "a x y", "a y"}, []string{"a - -", "a x y", "a - y"}},
	} {
		var lists []*model.Node
		for _, words := range test.lists {
			lists = append(lists, parse(test.kind, words))
		}
		if got := columns(sequence.Align(lists), lists); !slices.Equal(got, test.want) {
			t.Errorf("%s: got %q, want %q", test.name, got, test.want)
		}
	}
}

func TestEachColumnHasItsItemsInOrder(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for range 500 {
		lists := make([]*model.Node, 2+random.IntN(3))
		for i := range lists {
			words := make([]string, random.IntN(14))
			for j := range words {
				words[j] = strconv.Itoa(random.IntN(6))
			}
			lists[i] = parse([]model.Kind{model.List, model.Set}[random.IntN(2)], strings.Join(words, " "))
		}
		table := sequence.Align(lists)
		for column, list := range lists {
			var items []*model.Node
			for _, row := range table.Rows {
				if index := row[column].Index; index != sequence.None {
					items = append(items, list.Items[index])
				}
			}
			if !slices.Equal(items, list.Items) {
				t.Fatalf("column %d of %q is not %s", column, columns(table, lists), list.Inline(200))
			}
		}
	}
}

func TestLongListsAreCutAtUniqueItems(t *testing.T) {
	words := make([]string, 10_000)
	for i := range words {
		words[i] = strconv.Itoa(i)
	}
	// With its ends swapped, the list has no common prefix or suffix to trim.
	changed := slices.Concat(words[9999:], words[1:5000], []string{"new"}, words[5000:9999], words[:1])
	lists := []*model.Node{parse(model.List, strings.Join(words, " ")), parse(model.List, strings.Join(changed, " "))}
	table := sequence.Align(lists)
	paired := 0
	for _, row := range table.Rows {
		if row[0].Index != sequence.None && row[1].Index != sequence.None && words[row[0].Index] == changed[row[1].Index] {
			paired++
		}
	}
	if paired != 9998 || table.ByPosition {
		t.Errorf("paired %d equal items, by position: %t", paired, table.ByPosition)
	}
}

func TestLongListsWithNoUniqueItemArePairedByPosition(t *testing.T) {
	lists := []*model.Node{parse(model.List, strings.Repeat("a b b a ", 2000)), parse(model.List, strings.Repeat("b a a b ", 2000)+"b")}
	if table := sequence.Align(lists); !table.ByPosition || len(table.Rows) != 8001 {
		t.Errorf("%d rows, by position: %t", len(table.Rows), table.ByPosition)
	}
}
