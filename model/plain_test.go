package model_test

import (
	"bytes"
	"testing"

	"triptych/model"
)

func number(spelled string) *model.Node { return &model.Node{Kind: model.Decimal, Value: spelled} }

func TestNumbersAreEqualByExactValue(t *testing.T) {
	groups := [][]string{
		{"1", "1.0", "1e0", "10E-1", "0.001e+3"}, {"0", "-0", "0.0e99"}, {"-1"}, {"100", "1e2"}, {"9007199254740993"}, {"9007199254740992"},
		{"1e999999999", "10e999999998"}, {"1e99999999999999999999999"}, {"0.1"}, {"0.10000000000000000000001"},
	}
	for i, group := range groups {
		for j, other := range groups {
			for _, spelled := range group {
				a, b := number(spelled), number(other[0])
				if sameKey := bytes.Equal(a.AppendKey(nil), b.AppendKey(nil)); a.Equal(b) != (i == j) || sameKey != (i == j) {
					t.Errorf("%s and %s: equal %t, the same key %t", spelled, other[0], a.Equal(b), sameKey)
				}
			}
		}
	}
}

func TestCanStandFor(t *testing.T) {
	record := func(names string, number string) *model.Node {
		n := &model.Node{Kind: model.Record}
		for _, name := range names {
			value := &model.Node{Kind: model.String, Value: string(name)}
			if name == 'n' {
				value = &model.Node{Kind: model.List, Items: []*model.Node{{Kind: model.Decimal, Value: number}}}
			}
			n.Fields = append(n.Fields, model.Field{Name: string(name), Value: value})
		}
		return n
	}
	for _, c := range []struct {
		names, number string
		want          bool
	}{{"abn", "0", true}, {"ban", "0", true}, {"abn", "-0.0", false}, {"nab", "-0.0", false}, {"abn", "1", false}, {"acn", "0", false}} {
		if got := record("abn", "0").EqualAsSpelled(record(c.names, c.number)); got != c.want {
			t.Errorf("%+v: got %v", c, got)
		}
	}
}
