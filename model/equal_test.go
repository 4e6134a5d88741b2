package model_test

import (
	"bytes"
	"cmp"
	"encoding/hex"
	"errors"
	"flag"
	"reflect"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"triptych/model"
)

func TestMain(m *testing.M) {
	if err := errors.Join(flag.Set("rapid.seed", "1"), flag.Set("rapid.checks", "1000"), flag.Set("rapid.nofailfile", "true")); err != nil {
		panic(err)
	}
	m.Run()
}

// drawNode fills every member from the same few texts, so that only their places tell trees apart.
func drawNode(t *rapid.T, depth int) *model.Node {
	text := func() string { return rapid.SampledFrom([]string{"", "a", "\x01"}).Draw(t, "text") }
	n := &model.Node{Kind: model.Kind(text()), Type: text(), Domain: text(), Value: text()}
	for range rapid.IntRange(0, 2*depth).Draw(t, "children") {
		switch child := drawNode(t, depth-1); rapid.IntRange(0, 3).Draw(t, "place") {
		case 0:
			n.Inner = child
		case 1:
			n.Items = append(n.Items, child)
		default:
			n.Fields = append(n.Fields, model.Field{Name: text(), Value: child})
		}
	}
	return n
}

// respell copies a tree with its fields in any order.
func respell(t *rapid.T, n *model.Node) *model.Node {
	if n == nil {
		return nil
	}
	copied := *n
	copied.Component, copied.Inner, copied.Items, copied.Fields = &model.Component{}, respell(t, n.Inner), nil, nil
	for _, item := range n.Items {
		copied.Items = append(copied.Items, respell(t, item))
	}
	for _, field := range rapid.Permutation(n.Fields).Draw(t, "fields") {
		copied.Fields = append(copied.Fields, model.Field{Name: field.Name, Value: respell(t, field.Value)})
	}
	return &copied
}

func TestEqualAgreesWithKeys(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		a := drawNode(t, 2)
		b := respell(t, a)
		if !a.Equal(b) || !bytes.Equal(a.AppendKey(nil), b.AppendKey(nil)) {
			t.Fatal("the order of fields, or a component, shows")
		}
		var nodes []*model.Node
		b.Walk(func(n *model.Node) bool { nodes = append(nodes, n); return true })
		victim := rapid.SampledFrom(nodes).Draw(t, "victim")
		switch rapid.IntRange(0, 3).Draw(t, "change") {
		case 0:
			victim.Type, victim.Value = victim.Value, victim.Type
		case 1:
			victim.Items = rapid.Permutation(victim.Items).Draw(t, "items")
		case 2:
			victim.Fields = append(victim.Fields[len(victim.Fields)/2:], victim.Fields[len(victim.Fields)/2:]...)
		default:
			*victim = *drawNode(t, 1)
		}
		if same := bytes.Equal(a.AppendKey(nil), b.AppendKey(nil)); a.Equal(b) != same || b.Equal(a) != same {
			t.Fatalf("the same keys: %t; equal: %t and %t", same, a.Equal(b), b.Equal(a))
		}
	})
}

// Stored decisions hold hashes of keys.
func TestKeysAreFixedForGood(t *testing.T) {
	one := &model.Node{Kind: model.Integer, Domain: "u8", Value: "1"}
	tree := &model.Node{Kind: model.Record, Type: "R", Fields: []model.Field{
		{Name: "aa", Value: &model.Node{Kind: model.Set, Items: []*model.Node{one}}},
		{Name: "b", Value: &model.Node{Kind: model.Optional, Inner: one}},
	}}
	const oneKey = "\x01\x07integer\x00\x02u8\x011\x00\x00\x00"
	const want = "\x01\x06record\x01R\x00\x00\x02" +
		"\x01b\x01\x08optional\x00\x00\x00\x00\x00" + oneKey +
		"\x02aa\x01\x03set\x00\x00\x00\x00\x01" + oneKey + "\x00" +
		"\x00\x00"
	if got := tree.AppendKey(nil); string(got) != want {
		t.Errorf("the key is\n%s", hex.Dump(got))
	}
}

// eachMember calls visit with a value for each member of T, in which that member alone is set.
func eachMember[T any](t *testing.T, visit func(name string, value *T)) {
	t.Helper()
	samples := []any{"x", model.Count(1), model.Digest{1}, model.Failure{Reason: "x"},
		&model.Node{Kind: model.List}, &model.Observation{Outcome: "x"}}
	for member := range reflect.TypeFor[T]().Fields() {
		at := slices.IndexFunc(samples, func(sample any) bool {
			return reflect.TypeOf(sample).Kind() == member.Type.Kind() && reflect.TypeOf(sample).ConvertibleTo(member.Type)
		})
		if at < 0 {
			t.Fatalf("no sample for %s", member.Name)
		}
		value := new(T)
		reflect.ValueOf(value).Elem().FieldByIndex(member.Index).Set(reflect.ValueOf(samples[at]).Convert(member.Type))
		visit(member.Name, value)
	}
}

func TestEveryMemberOfAnObservationCountsAndShows(t *testing.T) {
	empty := &model.Observation{}
	eachMember(t, func(name string, o *model.Observation) {
		if o.Equal(empty) || o.Tree().Equal(empty.Tree()) {
			t.Errorf("%s goes unnoticed", name)
		}
	})
}

func TestEveryItemOfAProjectionCountsAndShows(t *testing.T) {
	empty := model.Projection{Expected: &model.Observation{}, Actual: &model.Observation{}}
	eachMember(t, func(name string, p *model.Projection) {
		p.Expected, p.Actual = cmp.Or(p.Expected, empty.Expected), cmp.Or(p.Actual, empty.Actual)
		if p.Equal(empty) || (&model.Node{Fields: p.Members()}).Equal(&model.Node{Fields: empty.Members()}) {
			t.Errorf("%s goes unnoticed", name)
		}
	})
}

func TestAnEmptyFieldIsNotAnAbsentOne(t *testing.T) {
	absent, empty := model.Failure{Reason: "x"}, model.Failure{Reason: "x", HasField: true}
	if absent.Tree().Equal(empty.Tree()) || absent.String() == empty.String() {
		t.Errorf("both read %s", empty)
	}
}
