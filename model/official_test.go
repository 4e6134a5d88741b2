package model

import (
	"strings"
	"testing"
)

func TestWhatMakesACorpusUnofficial(t *testing.T) {
	number := &Node{Kind: List, Items: []*Node{{Kind: Decimal, Value: "0"}}}
	for _, test := range []struct {
		name   string
		change func(*Corpus)
		want   string
	}{
		{"nothing", func(*Corpus) {}, ""},
		{"another version", func(c *Corpus) { c.Profiles["p7-v1"]["Challenge"] = []Count{2} }, "its profile p7-v1 requires Challenge 2, and not version 1 alone"},
		{"a further version", func(c *Corpus) { c.Profiles["p7-v1"]["Lease"] = []Count{1, 2} }, "its profile p7-v1 requires Lease 2, and not version 1 alone"},
		{"an expected number", func(c *Corpus) { c.Fixtures[0].Expected.Artifact = number }, "a has a number, which has no exact integer domain"},
		{"an ordered number", func(c *Corpus) { c.Fixtures[0].Expected.OrderedValues = number }, "a has a number, which has no exact integer domain"},
		{"a number as input", func(c *Corpus) { c.Fixtures[1].Input = []Input{{Source: Untrusted, Value: number}} }, "b has a number, which has no exact integer domain"},
		{"a number in a component", func(c *Corpus) { c.Components = []*Component{{ID: "k", Tree: number}} }, "the component k has a number, which has no exact integer domain"},
		{"a retired number", func(c *Corpus) {
			c.Fixtures = append(c.Fixtures, &Fixture{ID: "c", State: Retired, Expected: &Observation{Artifact: number}})
		}, ""},
	} {
		corpus := &Corpus{
			Implementations: OfficialImplementations(),
			Profiles:        map[string]Versions{"p1-6-v1": {"Grant": {1}}, "p7-v1": {"Challenge": {1}}},
			Fixtures:        []*Fixture{{ID: "a", Profile: "p1-6-v1", Expected: &Observation{}}, {ID: "b", Profile: "p7-v1", Expected: &Observation{}}},
		}
		test.change(corpus)
		if got := strings.Join(corpus.WhyUnofficial(), "; "); got != test.want {
			t.Errorf("%s: got %q, want %q", test.name, got, test.want)
		}
	}
}
