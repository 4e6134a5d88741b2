package diff_test

import (
	"slices"
	"strconv"
	"testing"

	"pgregory.net/rapid"

	"triptych/compare/diff"
	"triptych/model"
)

// treeOf draws from few values, so that equal subtrees, repeated names and
// repeated members are common. Without repeats, names are unique and there are no sets.
func treeOf(depth int, repeats bool) *rapid.Generator[node] {
	leaf := rapid.SampledFrom([]node{number(0), number(1), number(2), text("0"), slot("a"), slot("b"), some(nil)})
	if depth == 0 {
		return leaf
	}
	child := treeOf(depth-1, repeats)
	return rapid.Custom(func(t *rapid.T) node {
		children := rapid.SliceOfN(child, 0, 5).Draw(t, "children")
		switch kind := rapid.SampledFrom([]model.Kind{model.List, model.Record, model.Set, model.Optional, model.Integer}).Draw(t, "kind"); {
		case kind == model.Integer:
			return leaf.Draw(t, "leaf")
		case kind == model.Optional:
			return some(child.Draw(t, "inner"))
		case kind == model.Set && repeats:
			return set(children...)
		case kind != model.Record:
			return list(children...)
		}
		fields := make([]model.Field, len(children))
		for i, value := range children {
			name := i
			if repeats {
				name = rapid.IntRange(0, i).Draw(t, "name")
			}
			fields[i] = field("f"+strconv.Itoa(name), value)
		}
		return record(fields...)
	})
}

var anyTree, plainTree = treeOf(3, true), treeOf(3, false)

// kinOf draws a tree that is much like n, and often equal to it.
func kinOf(t *rapid.T, n node) node {
	if n == nil {
		return nil
	}
	kin := *n
	kin.Inner, kin.Items, kin.Fields = kinOf(t, n.Inner), nil, nil
	for _, item := range n.Items {
		kin.Items = append(kin.Items, kinOf(t, item))
	}
	for _, f := range n.Fields {
		kin.Fields = append(kin.Fields, field(f.Name, kinOf(t, f.Value)))
	}
	switch rapid.IntRange(0, 15).Draw(t, "change") {
	case 1:
		return anyTree.Draw(t, "stranger")
	case 2, 3:
		kin.Items, kin.Fields = rapid.Permutation(kin.Items).Draw(t, "items"), rapid.Permutation(kin.Fields).Draw(t, "fields")
	case 4:
		kin.Items, kin.Fields = kin.Items[min(1, len(kin.Items)):], kin.Fields[min(1, len(kin.Fields)):]
	case 5:
		kin.Items, kin.Fields = append(kin.Items, kin.Items[:len(kin.Items)/2]...), append(kin.Fields, kin.Fields[:len(kin.Fields)/2]...)
	}
	return &kin
}

func TestNoDifferenceExactlyWhenEqual(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		want := anyTree.Draw(t, "want")
		got := kinOf(t, want)
		differences := between(want, got)
		if want.Equal(got) != (len(differences) == 0) {
			t.Fatalf("%s against %s gives %v", got.Inline(500), want.Inline(500), differences)
		}
		for _, difference := range differences {
			if a, b := difference.Values(30); a == b {
				t.Fatalf("%s reads %s on both sides", difference, a)
			}
		}
	})
}

// rebuild makes a column's tree from the rows alone.
func rebuild(row *diff.Row, column int) node {
	head := row.Cells[column].Node
	if head == nil {
		return nil
	}
	built := &model.Node{Kind: head.Kind, Type: head.Type, Domain: head.Domain, Value: head.Value}
	for _, child := range row.Children() {
		switch part := rebuild(child, column); {
		case part == nil:
		case child.Step == diff.FieldStep:
			built.Fields = append(built.Fields, field(child.Name, part))
		case child.Step == diff.ItemStep:
			built.Items = append(built.Items, part)
		default:
			built.Inner = part
		}
	}
	return built
}

func TestEachColumnRebuildsItsInput(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		trees := []node{anyTree.Draw(t, "reference")}
		for range 3 {
			trees = append(trees, kinOf(t, rapid.SampledFrom(trees).Draw(t, "parent")))
		}
		diff := alignArtifacts(trees...)
		for column, tree := range trees {
			if built := rebuild(diff.Rows[0], column); !built.Equal(tree) {
				t.Fatalf("column %d is %s, not %s", column, built.Inline(500), tree.Inline(500))
			}
			if together, alone := located(diff.Differences(column)), located(between(trees[0], tree)); !slices.Equal(sorted(together), sorted(alone)) {
				t.Fatalf("column %d has %v beside the others and %v alone", column, together, alone)
			}
		}
	})
}

func sorted(texts []string) []string { return slices.Sorted(slices.Values(texts)) }

// changeLeaf returns a copy of n with one leaf altered, and the path of that leaf.
func changeLeaf(t *rapid.T, n node, path string) (changed node, at string) {
	copied := *n
	copied.Items, copied.Fields = slices.Clone(n.Items), slices.Clone(n.Fields)
	switch {
	case n.Inner != nil:
		copied.Inner, at = changeLeaf(t, n.Inner, path)
	case len(n.Items) > 0:
		i := rapid.IntRange(0, len(n.Items)-1).Draw(t, "item")
		copied.Items[i], at = changeLeaf(t, n.Items[i], path+"["+strconv.Itoa(i)+"]")
	case len(n.Fields) > 0:
		f := &copied.Fields[rapid.IntRange(0, len(n.Fields)-1).Draw(t, "field")]
		f.Value, at = changeLeaf(t, f.Value, path+"."+f.Name)
	default:
		others := slices.DeleteFunc([]node{number(0), number(1), number(2)}, n.Equal)
		return rapid.SampledFrom(others).Draw(t, "leaf"), path
	}
	return &copied, at
}

func TestAnyChangedLeafIsFoundAtItsPath(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		want := plainTree.Draw(t, "want")
		got, path := changeLeaf(t, want, "artifact")
		if differences := between(want, got); len(differences) != 1 || differences[0].Path != path {
			t.Fatalf("a change at %s gives %v", path, differences)
		}
	})
}

var anyItems = rapid.SliceOfN(treeOf(1, true), 0, 12)

func TestOneInsertedItemIsOneDifference(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		items, item := anyItems.Draw(t, "items"), treeOf(1, true).Draw(t, "item")
		short, long := list(items...), list(slices.Insert(slices.Clone(items), rapid.IntRange(0, len(items)).Draw(t, "at"), item)...)
		if added := between(short, long); len(added) != 1 || added[0].Kind != diff.Additional || !added[0].Got.Equal(item) {
			t.Fatalf("inserting gives %v", added)
		}
		if removed := between(long, short); len(removed) != 1 || removed[0].Kind != diff.Missing || !removed[0].Want.Equal(item) {
			t.Fatalf("removing gives %v", removed)
		}
	})
}

func TestAReorderingIsOneDifference(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		sequence := rapid.SampledFrom([]func(...node) node{list, set}).Draw(t, "kind")
		items := anyItems.Draw(t, "items")
		want, got := sequence(items...), sequence(rapid.Permutation(items).Draw(t, "reordered")...)
		if places := located(between(want, got)); !want.Equal(got) && !slices.Equal(places, []string{"order artifact"}) {
			t.Fatalf("%s against %s gives %v", got.Inline(500), want.Inline(500), places)
		}
	})
}
