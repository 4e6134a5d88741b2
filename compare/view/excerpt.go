package view

import (
	"fmt"
	"strings"

	"triptych/compare/diff"
	"triptych/model"
)

// markedPassage returns a passage as each of the two values has it, with the changes marked.
func markedPassage(p diff.Passage, limit int) (want, got Text) {
	const characters, octets = 40, 10
	if p.IsBytes() {
		wanted, found := p.Excerpts(octets, octets)
		return markedBytes(wanted, Good, limit), markedBytes(found, Bad, limit)
	}
	wanted, found := p.Excerpts(characters, characters)
	return MarkedText(wanted, Good, limit), MarkedText(found, Bad, limit)
}

// MarkedText quotes an excerpt, with what changed marked in a tone. Each piece is cut at limit characters.
func MarkedText(e diff.Excerpt, tone Tone, limit int) Text {
	edge := func(cut bool) Text {
		if cut {
			return Dim.Text("…")
		}
		return Plain.Text(`"`)
	}
	text := edge(e.CutBefore)
	for _, piece := range e.Pieces {
		shown := FirstCharacters(piece.Text, limit)
		if piece.Changed {
			text = append(text, tone.marked(showSpaces(shown))...)
		} else {
			text = append(text, Plain.Text(Unquoted(shown))...)
		}
		if len(shown) < len(piece.Text) {
			text = append(text, Dim.Text("…")...)
		}
	}
	return append(text, edge(e.CutAfter)...)
}

// markedBytes is [MarkedText] for an excerpt of bytes.
func markedBytes(e diff.Excerpt, tone Tone, limit int) Text {
	var parts []Text
	if e.CutBefore {
		parts = append(parts, Dim.Text("…"))
	}
	for _, piece := range e.Pieces {
		shown := FirstCharacters(piece.Text, limit)
		var octets []byte
		for _, octet := range shown {
			octets = append(octets, byte(octet))
		}
		if digits := fmt.Sprintf("% x", octets); piece.Changed {
			parts = append(parts, tone.marked(digits))
		} else {
			parts = append(parts, Plain.Text(digits))
		}
		if len(shown) < len(piece.Text) {
			parts = append(parts, Dim.Text("…"))
		}
	}
	if e.CutAfter {
		parts = append(parts, Dim.Text("…"))
	}
	return words(parts...)
}

// Unquoted formats a part of a value so that no two parts look alike.
func Unquoted(text string) string {
	quoted := model.Quote(text)
	return quoted[1 : len(quoted)-1]
}

// showSpaces formats characters that differ, and shows the spaces at their ends.
func showSpaces(text string) string {
	rest := strings.TrimLeft(text, " ")
	core := strings.TrimRight(rest, " ")
	return strings.Repeat("·", len(text)-len(rest)) + Unquoted(core) + strings.Repeat("·", len(rest)-len(core))
}

// FirstCharacters returns the first count characters.
func FirstCharacters(text string, count int) string {
	for at := range text {
		if count <= 0 {
			return text[:at]
		}
		count--
	}
	return text
}
