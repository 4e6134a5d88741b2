package diff_test

import (
	"fmt"
	"strings"
	"testing"
	"unicode/utf8"

	"pgregory.net/rapid"

	"triptych/compare/diff"
	"triptych/model"
)

// marked writes each passage as place: want → got, with what changed in brackets.
func marked(want, got node) (lines []string) {
	for _, passage := range diff.Passages(want, got) {
		var sides [2]string
		wanted, found := passage.Excerpts(3, 3)
		for i, excerpt := range []diff.Excerpt{wanted, found} {
			for _, piece := range excerpt.Pieces {
				if piece.Changed {
					piece.Text = "[" + piece.Text + "]"
				}
				sides[i] += piece.Text
			}
		}
		lines = append(lines, fmt.Sprintf("%s: %q %q", passage.Place(), sides[0], sides[1]))
	}
	return lines
}

func TestEveryChangeHasItsPassage(t *testing.T) {
	filler, octets := strings.Repeat("a", 100_000), func(digits string) node { return &model.Node{Kind: model.Bytes, Value: digits} }
	for _, test := range []struct {
		want, got node
		lines     []string
	}{
		{text("one\nquick\nthree\nvalue\n"), text("one\nquack\nthree\nvalve\n"), []string{`line 2: "qu[i]ck" "qu[a]ck"`, `line 4: "val[u]e" "val[v]e"`}},
		{text("one\nthree\n"), text("one\ntwo\nthree\n"), []string{`line 2: "[]" "[two\n]"`}},
		{text("é" + filler + "b" + filler), text("e" + filler + "cd" + filler), []string{`character 1: "[é]aaa" "[e]aaa"`, `character 100,002: "aaa[b]aaa" "aaa[cd]aaa"`}},
		{octets("01" + filler + "02"), octets("ff01" + filler + "03"), []string{`offset 0: "[]\x01ªª" "[ÿ]\x01ªª"`, `offset 50,001: "ªªª[\x02]" "ªªª[\x03]"`}},
		{octets("610ac3a90a"), octets("610a650a"), []string{`line 2: "[é]" "[e]"`}},
		{octets("61616161ff"), octets("61616161fe"), []string{`offset 4: "aaa[ÿ]" "aaa[þ]"`}},
		{text("same"), text("same"), nil},
		{text("1"), number(2), nil},
	} {
		expect(t, "passages", marked(test.want, test.got), test.lines)
	}
}

func TestPassagesRebuildTheOtherText(t *testing.T) {
	word := rapid.SampledFrom([]string{"a", "b", "é", "\n", "😀", "fox ", strings.Repeat("xy", 400), "0123456789abcdefghij"})
	document := rapid.Custom(func(t *rapid.T) string { return strings.Join(rapid.SliceOfN(word, 0, 24).Draw(t, "words"), "") })
	rapid.Check(t, func(t *rapid.T) {
		want, got := document.Draw(t, "want"), document.Draw(t, "got")
		letters, rebuilt, at := []rune(want), "", 0
		for _, passage := range diff.Passages(text(want), text(got)) {
			wanted, found := passage.Excerpts(0, 0)
			rebuilt, at = rebuilt+string(letters[at:wanted.Offset]), wanted.Offset
			for i := range wanted.Pieces {
				rebuilt, at = rebuilt+found.Pieces[i].Text, at+utf8.RuneCountInString(wanted.Pieces[i].Text)
			}
		}
		if rebuilt += string(letters[at:]); rebuilt != got {
			t.Fatalf("rebuilt %q", rebuilt)
		}
	})
}
