package inputs

import (
	"math/big"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"triptych/model"
)

func u8(label, value string) *model.Node {
	return &model.Node{Kind: model.Integer, Domain: "u8", Type: label, Value: value}
}

func slot(name string) *model.Node { return &model.Node{Kind: model.Slot, Value: name} }

func sequence(kind model.Kind, items ...*model.Node) *model.Node {
	return &model.Node{Kind: kind, Items: items}
}

// outputs describes the input that each edit makes. A "!" marks malformed input.
func outputs(edits []edit) string {
	var all []string
	for _, e := range edits {
		f := e.apply()
		description := "absent"
		if len(f.Input) > 0 {
			description = describe(f.Input[0].Value)
		}
		if IsMalformed(f) {
			description += "!"
		}
		all = append(all, description)
	}
	return strings.Join(all, " ")
}

func describe(n *model.Node) string {
	var children []string
	for child := range n.Children() {
		children = append(children, describe(child))
	}
	if n.Kind.IsSequence() || n.Kind == model.Record {
		return "[" + strings.Join(children, ",") + "]"
	}
	return n.Type + "(" + n.Value + ")"
}

func TestEachGeneratorMakesItsEdits(t *testing.T) {
	known := &knowledge{
		versions: map[string]model.Count{"A": 3, "B": 1},
		labels:   map[[2]string][]string{{"integer", "u8"}: {"A", "B"}},
		limits:   []*big.Int{big.NewInt(3)},
	}
	for _, test := range []struct {
		name     string
		generate generator
		input    *model.Node
		want     string
	}{
		{"versions", atSites(known.versionEdits), u8("A", "1"), "absent A(0) (1)! A(4) B(1)!"},
		{"no version", atSites(known.versionEdits), u8("", "1"), ""},
		{"labels", atSites(known.labelEdits), u8("A", "1"), "B(1)!"},
		{"no label", atSites(known.labelEdits), u8("", "1"), ""},
		{"numbers", atSites(known.numberEdits), u8("", "1"), "(3) (2) (4) (0) (-1)! (255) (254) (256)!"},
		{"text lengths", atSites(known.lengthEdits), text("éx"), "(éxa) (éx) (éxaa) () (é)"},
		{"byte lengths", atSites(known.lengthEdits), &model.Node{Kind: model.Bytes, Value: "c3a9"}, "(c3a961) (c3a9) (c3a96161) () (c3)"},
		{"set lengths", atSites(known.lengthEdits), sequence(model.Set, u8("", "7")), "[(7),(8),(9)] [(7),(8)] [(7),(8),(9),(10)] [] [(7)]"},
		{"a list", atSites(setEdits), sequence(model.List, text("a"), text("b")), "[] [(a),(b),(a)] [(b),(a)]"},
		{"a set", atSites(setEdits), sequence(model.Set, text("a"), text("b")), "[] [(a),(b),(a)]! [(b),(a)]!"},
		{"a tuple", atSites(setEdits), sequence(model.Tuple, text("a"), text("b")), ""},
		{"slot swaps", atSites(slotSwaps), slot("a"), "(b) (domain-other)"},
		{"slot merges", slotMerges, sequence(model.List, slot("b"), slot("a"), slot("b")), "[(a),(a),(a)]"},
	} {
		f := fixtureOf(model.Untrusted, test.input)
		f.Slots = []string{"a", "b"}
		if got := outputs(test.generate(f)); got != test.want {
			t.Errorf("%s: got %s, want %s", test.name, got, test.want)
		}
	}
}

func TestTwoFaultsCopiesEachDifferenceBetweenNegativeFixtures(t *testing.T) {
	pair := func(id, reason, x, y string) *model.Fixture {
		f := fixtureOf("", &model.Node{Kind: model.Record, Fields: []model.Field{{Name: "x", Value: text(x)}, {Name: "y", Value: text(y)}}})
		f.ID = id
		f.Expected.StableFailure.Reason = reason
		return f
	}
	badX, badY, sound := pair("x", "badX", "bad", "ok"), pair("y", "badY", "ok", "bad"), pair("sound", "", "ok", "ok")
	generate := twoFaults([]*model.Fixture{badX, badY, sound})
	if got, want := outputs(generate(badX)), "[(ok),(ok)] [(bad),(bad)]"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
	if got := outputs(generate(sound)); got != "" {
		t.Errorf("a positive fixture gave %s", got)
	}
}

func TestSystematicMakesAnEditToThreeSeedsAndPositiveOnesFirst(t *testing.T) {
	corpus := &model.Corpus{}
	for _, id := range []string{"negative", "a", "b", "c", "d"} {
		f := fixtureOf("", text(id))
		f.ID = id
		corpus.Fixtures = append(corpus.Fixtures, f)
	}
	corpus.Fixtures[0].Expected.Outcome = "rejected"
	var origins []string
	for c := range Systematic(corpus, corpus.Fixtures) {
		if c.How == "in has the length 0" {
			origins = append(origins, c.Origin.ID)
		}
	}
	if !slices.Equal(origins, []string{"a", "b", "c"}) {
		t.Errorf("the edit was made to %q", origins)
	}
}

func TestTheSweepPutsEveryCharacterAfterAMark(t *testing.T) {
	const printable = '~' - ' ' + 1
	random := NewRandom([]*model.Fixture{fixtureOf("", text(`a\n`))}, 1)
	seen := map[byte]bool{}
	for range printable {
		seen[random.nextInSweep().Input[0].Value.Value[len(`a\`)]] = true
	}
	if len(seen) != printable {
		t.Errorf("%d characters followed the backslash, want %d", len(seen), printable)
	}
}

func TestTextEditsSplitNoCharacter(t *testing.T) {
	editor := textEditor{random: rand.New(rand.NewPCG(1, 2)), donors: []string{"日本\n語"}}
	for range 2000 {
		if got := editor.edit("é😀\nß", false); !utf8.ValidString(got) {
			t.Fatalf("got %q", got)
		}
	}
}
