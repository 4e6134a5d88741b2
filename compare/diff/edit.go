package diff

import (
	"regexp"
	"strings"

	"triptych/compare/internal/sequence"
	"triptych/model"
)

// Edit is one change within a text.
type Edit struct {
	// Want and Got are just the words and signs that differ. Either may be empty.
	Want, Got string
	// WantWord and GotWord are the same with the rest of the words or tags that they touch.
	WantWord, GotWord string
}

// Edits returns the changes between two strings. It is nil for any other difference, and for long strings.
func (d Difference) Edits() (edits []Edit) {
	const maxBytes = 2 << 10
	if d.Kind != OtherValue || d.Want.Kind != model.String || max(len(d.Want.Value), len(d.Got.Value)) > maxBytes {
		return nil
	}
	want, got := tokensOf(d.Want.Value), tokensOf(d.Got.Value)
	var edit Edit
	// from is where the edit begins in the wanted text, and at how far that has been read.
	from, at := 0, 0
	finish := func() {
		if edit != (Edit{}) {
			before := wordStart.FindString(d.Want.Value[max(from-maxContext, 0):from])
			after := wordEnd.FindString(d.Want.Value[at:min(at+maxContext, len(d.Want.Value))])
			edit.WantWord = strings.ToValidUTF8(before+edit.Want+after, "")
			edit.GotWord = strings.ToValidUTF8(before+edit.Got+after, "")
			edits = append(edits, edit)
		}
		edit = Edit{}
	}
	for _, row := range sequence.Align([]*model.Node{want, got}).Rows {
		wanted, found := tokenAt(want, row[0].Index), tokenAt(got, row[1].Index)
		if wanted == found {
			finish()
			from = at + len(wanted)
		} else {
			edit.Want += wanted
			edit.Got += found
		}
		at += len(wanted)
	}
	finish()
	return edits
}

// maxContext bounds the bytes of a word that stand on each side of a change.
const maxContext = 12

var (
	// token keeps words and entities whole, so that letters which match by chance split no change.
	token = regexp.MustCompile(`(?s)&#?\w+;|%[[:xdigit:]]{2}|[\pL\pN]+|.`)
	// wordStart and wordEnd reach to a space, or to the edge of a tag.
	wordStart = regexp.MustCompile(`<?[^\s<>]*$`)
	wordEnd   = regexp.MustCompile(`^[^\s<>]*>?`)
)

func tokensOf(text string) *model.Node {
	list := &model.Node{Kind: model.List}
	for _, each := range token.FindAllString(text, -1) {
		list.Items = append(list.Items, &model.Node{Kind: model.String, Value: each})
	}
	return list
}

func tokenAt(list *model.Node, index int) string {
	if index == sequence.None {
		return ""
	}
	return list.Items[index].Value
}
