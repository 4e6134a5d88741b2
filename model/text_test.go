package model_test

import (
	"strconv"
	"strings"
	"testing"
	"unicode"

	"pgregory.net/rapid"

	"triptych/model"
)

var anyText = rapid.OneOf(rapid.String(), rapid.StringOf(rapid.RuneFrom([]rune("\\\"'un0\n\x1b\u009b\u202e\u0301\ufffd\U000e0041"))))

func TestEscapeLeavesOnlyWhatPrints(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		escaped := model.Escape(anyText.Draw(t, "text"))
		if strings.ContainsFunc(escaped, func(r rune) bool { return !unicode.IsPrint(r) }) || model.Escape(escaped) != escaped {
			t.Fatalf("%+q", escaped)
		}
	})
}

func TestQuoteCanBeReadBack(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		text := anyText.Draw(t, "text")
		if back, err := strconv.Unquote(model.Quote(text)); err != nil || back != text {
			t.Fatalf("%s reads back as %+q, %v", model.Quote(text), back, err)
		}
	})
}

func TestSpelling(t *testing.T) {
	one := &model.Node{Kind: model.Integer, Domain: "u8", Type: "Version", Value: "1"}
	tree := &model.Node{Kind: model.Record, Type: "R", Fields: []model.Field{
		{Name: "a.b", Value: &model.Node{Kind: model.Set, Items: []*model.Node{one, {Kind: model.Optional, Inner: one}}}},
	}}
	for _, test := range [][2]string{
		{model.Escape("Motörhead 日本"), "Motörhead 日本"},
		{model.Escape("\x1b[2J\r\n\x7f"), `\x1b[2J\r\n\x7f`},
		{model.Escape("e\u0301\u00a0\u200b\u2800\u3164\ufe0f"), `e\u0301\u00a0\u200b\u2800\u3164\ufe0f`},
		{model.Escape("\x9b"), `\x9b`},
		{model.Name("domain-a"), "domain-a"},
		{model.Name(""), `""`},
		{model.Name("é"), `"é"`},
		{model.Number(-123456), "-123,456"},
		{model.Plural(1, "fixture") + ", " + model.Plural(1204, "fixture"), "1 fixture, 1,204 fixtures"},
		{model.Series([]string{model.Ordinal(1), model.Ordinal(12), model.Ordinal(23)}), "1st, 12th and 23rd"},
		{model.Duration(412_500_000), "412.5 ms"},
		{model.Size(256 << 20), "256 MiB"},
		{one.Signature(), "integer u8 Version"},
		{(&model.Node{Kind: model.Time, Value: "0"}).Text(), "0 (1970-01-01 00:00:00 UTC)"},
		{(&model.Node{Kind: model.Time, Value: "99999999999999999999"}).Text(), "99999999999999999999"},
		{tree.Inline(80), `R{"a.b": set[1, some(1)]}`},
		{tree.Inline(10), `R{"a.b": …`},
		{(&model.Node{Kind: model.String, Value: strings.Repeat("日", 100)}).Inline(4), `"日日…`},
	} {
		if test[0] != test[1] {
			t.Errorf("got %s, want %s", test[0], test[1])
		}
	}
}

func TestDigestsAreReadInEitherCase(t *testing.T) {
	var digest model.Digest
	if err := digest.UnmarshalText([]byte("sha256:" + strings.Repeat("aB", 32))); err != nil || digest.String() != "sha256:"+strings.Repeat("ab", 32) {
		t.Errorf("got %s, %v", digest, err)
	}
	for _, text := range []string{"", "sha256:ab", "sha512:" + strings.Repeat("ab", 32), "sha256:" + strings.Repeat("zz", 32)} {
		if digest.UnmarshalText([]byte(text)) == nil {
			t.Errorf("%q was taken for a digest", text)
		}
	}
}

func TestEscapeJSONRespellsOnlyWhatIsHidden(t *testing.T) {
	if got, want := string(model.EscapeJSON([]byte("\"é😀\x7f\u202e\U000e0001\""))), `"é😀\u007f\u202e\udb40\udc01"`; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}
