package inputs

import (
	"context"
	"errors"
	"fmt"
	"hash/crc32"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"

	"triptych/fixtures"
	"triptych/fixtures/demo"
	"triptych/model"
)

func text(value string) *model.Node { return &model.Node{Kind: model.String, Value: value} }

func fixtureOf(source model.SourceClass, value *model.Node) *model.Fixture {
	return &model.Fixture{ID: "f", Slots: []string{"a"}, Input: []model.Input{{Name: "in", Source: source, Value: value}}, Expected: &model.Observation{Outcome: "accepted"}}
}

func shrunk(value *model.Node, holds func(*model.Node) bool) string {
	smallest, _ := Shrink(fixtureOf("", value), func(f *model.Fixture) (bool, bool) { return holds(f.Input[0].Value), false })
	return smallest.Input[0].Value.Inline(200)
}

func TestShrinkReachesTheLeast(t *testing.T) {
	number := func(kind model.Kind, value string) *model.Node {
		return &model.Node{Kind: kind, Domain: "i64", Value: value}
	}
	matches := func(pattern string) func(*model.Node) bool {
		return func(n *model.Node) bool { return regexp.MustCompile(pattern).Match(n.AppendPlain(nil)) }
	}
	object := &model.Node{Kind: model.Record, Type: model.PlainType, Fields: []model.Field{
		{Name: "x", Value: text("no")}, {Name: "y", Value: &model.Node{Kind: model.List, Items: []*model.Node{text("no"), text("a fault here"), text("no")}}},
	}}
	balanced := func(n *model.Node) bool {
		return strings.Count(n.Value, "(") == strings.Count(n.Value, ")") && strings.Contains(n.Value, "!")
	}
	for got, want := range map[string]string{
		shrunk(text("one\ntwo = \"é\\e\"\nthree\n"), matches(`\w+ ?= ?.".*\\e.*"`)):                                `"a=\"\\e"`,
		shrunk(text("f((x + (y!)) * 2)"), balanced):                                                                `"!"`,
		shrunk(object, matches("fault")):                                                                           `{"y": "fault"}`,
		shrunk(number(model.Integer, "-987654"), func(n *model.Node) bool { return integerOf(n).Int64() <= -300 }): "-300",
		shrunk(number(model.Decimal, "12.50e+10"), matches(`e`)):                                                   "0e1",
		shrunk(&model.Node{Kind: model.Bytes, Value: "00ff41c3a9"}, matches("ff")):                                 (&model.Node{Kind: model.Bytes, Value: "ff"}).Inline(200),
	} {
		if got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestNoCharacterCanGoFromWhatIsShrunk(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 200 {
		// Whether a text holds is arbitrary, so that no order of cuts is favoured.
		salt, start := random.Uint32(), fmt.Sprintf("%x\n%x é", random.Uint64(), random.Uint64())
		holds := func(value string) bool {
			return value == start || len(value) > 3 && (crc32.ChecksumIEEE([]byte(value))^salt)%3 == 0
		}
		smallest, isMinimal := Shrink(fixtureOf("", text(start)), func(f *model.Fixture) (bool, bool) { return holds(f.Input[0].Value.Value), false })
		characters := charactersOf(smallest.Input[0].Value.Value)
		for at := range characters {
			if rest := strings.Join(slices.Concat(characters[:at], characters[at+1:]), ""); holds(rest) || !isMinimal {
				t.Fatalf("%q still holds", rest)
			}
		}
	}
}

func TestShrinkKeepsSlotsSourcesAndSetsSound(t *testing.T) {
	f := fixtureOf(model.HostInput, &model.Node{Kind: model.Set, Items: []*model.Node{text("ab"), text("ac"), {Kind: model.Slot, Value: "a"}}})
	before := Key(f)
	smallest, isMinimal := Shrink(f, func(c *model.Fixture) (bool, bool) {
		if !isValid(c) || c.Input[0].Source != model.HostInput || !slices.Equal(c.Slots, f.Slots) {
			t.Errorf("it tried %+v", c)
		}
		return len(c.Input[0].Value.Items) == 3, false
	})
	if !isMinimal || Size(smallest) >= Size(f) || Key(f) != before {
		t.Errorf("got %s", smallest.Input[0].Value.Inline(99))
	}
	if _, isMinimal := Shrink(f, func(*model.Fixture) (bool, bool) { return false, true }); isMinimal {
		t.Error("a search that was stopped claims to be complete")
	}
}

func demoCorpus(t *testing.T) *model.Corpus {
	t.Helper()
	dir := t.TempDir()
	err := demo.Write(context.Background(), fixtures.Store{Dir: dir})
	corpus, loadErr := fixtures.StoreOfCorpus(fixtures.Store{Dir: dir}.CorpusDir()).LoadCorpus(t.Context())
	if err := errors.Join(err, loadErr); err != nil {
		t.Fatal(err)
	}
	return corpus.Corpus
}

func TestCandidatesAreSoundDrafts(t *testing.T) {
	corpus := demoCorpus(t)
	candidates, random, twin := slices.Collect(Systematic(corpus, corpus.Fixtures)), NewRandom(corpus.Fixtures, 7), NewRandom(corpus.Fixtures, 7)
	for range 3000 {
		c := random.Next()
		if candidates = append(candidates, c); Key(twin.Next().Fixture) != Key(c.Fixture) {
			t.Fatal("one seed gave two candidates")
		}
		random.Favour(c)
		twin.Favour(c)
	}
	for _, c := range candidates {
		for _, s := range sitesOf(c.Fixture) {
			at := slices.IndexFunc(c.Origin.Input, func(in model.Input) bool { return in.Name == c.Input[s.input].Name })
			switch was := c.Origin.Input[at].Source; {
			case s.source() != was && s.source() != model.MalformedTestOnly:
				t.Fatalf("%s, %s: %s became %s", c.ID, c.How, was, s.source())
			case s.node.WhyMalformed() != "" && s.source() != model.MalformedTestOnly && isValid(c.Origin):
				t.Fatalf("%s, %s: %s input has %s", c.ID, c.How, s.source(), s.node.WhyMalformed())
			case s.node.Kind == model.Slot && !slices.Contains(c.Slots, s.node.Value):
				t.Fatalf("%s, %s: the slot %s is not declared", c.ID, c.How, s.node.Value)
			case s.node.Component != nil && !s.node.Equal(s.node.Component.Tree) || !c.Draft:
				t.Fatalf("%s, %s: it is no draft, or cites a component that it has changed", c.ID, c.How)
			}
		}
	}
	for _, f := range demoCorpus(t).Fixtures {
		if Key(f) != Key(corpus.Fixture(f.ID)) {
			t.Errorf("%s was changed", f.ID)
		}
	}
}

func TestTraitsTellFaultsApart(t *testing.T) {
	traits := func(value string) Traits { return TraitsOf(fixtureOf("", text(value))) }
	if !traits(`a="\e"`).Resemble(traits(`"\e"=0`)) || !traits("#\x01").Resemble(traits("#\x7f")) || traits(`a="\e"`).Resemble(traits("a=00:00")) {
		t.Error("the traits of like inputs differ, or those of unlike ones do not")
	}
}
