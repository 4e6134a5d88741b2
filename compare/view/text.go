// Package view decides what to tell a person about a run, a cause or a fixture,
// and in which words. It returns plain data with no width and no colour, which
// the explorer, show, and the text and Markdown summaries only draw.
//
// Text from files is passed on as it is. Each renderer escapes it for its own medium.
package view

import (
	"slices"
	"strconv"
	"strings"

	"triptych/model"
)

// Tone is what a piece of text means to its reader. A renderer chooses its colour.
type Tone string

// The tones.
const (
	Plain    Tone = ""
	Dim      Tone = "dim"   // agreement and context
	Faint    Tone = "faint" // an empty cell
	Accent   Tone = "accent"
	Good     Tone = "good"
	Bad      Tone = "bad"
	Unsteady Tone = "unsteady" // nondeterministic or stale; any warning
	Doubtful Tone = "doubtful" // quarantined
	Broken   Tone = "broken"   // invalid
)

// SeriesTones is the number of distinct tones that [Series] returns.
const SeriesTones = 6

// Series returns the nth of the tones that tell slots or variants apart.
func Series(n int) Tone { return Tone("series" + strconv.Itoa(n%SeriesTones)) }

// Span is a run of words in one tone.
type Span struct {
	Text   string `json:"text"`
	Tone   Tone   `json:"tone,omitzero"`
	Strong bool   `json:"strong,omitzero"`
	// Marked characters are those that differ.
	Marked bool `json:"marked,omitzero"`
	// Optional words may be dropped where room is short.
	Optional bool `json:"optional,omitzero"`
}

// Text is a phrase or a sentence. The empty Text is nil.
type Text []Span

// Text returns words in the tone.
func (t Tone) Text(words string) Text {
	if words == "" {
		return nil
	}
	return Text{{Text: words, Tone: t}}
}

// Strong returns emphasised words in the tone.
func (t Tone) Strong(words string) Text {
	if words == "" {
		return nil
	}
	return Text{{Text: words, Tone: t, Strong: true}}
}

func (t Tone) marked(characters string) Text {
	if characters == "" {
		return nil
	}
	return Text{{Text: characters, Tone: t, Marked: true}}
}

// String returns the words without their tones.
func (t Text) String() string {
	var words strings.Builder
	for _, span := range t {
		words.WriteString(span.Text)
	}
	return words.String()
}

// Merged returns the text in as few spans as look the same. It does not keep what is optional apart.
func (t Text) Merged() (merged Text) {
	for _, span := range t {
		if len(merged) > 0 {
			last := &merged[len(merged)-1]
			isAlike := span.Tone == last.Tone && span.Strong == last.Strong
			if !span.Marked && !last.Marked && (isAlike || strings.TrimSpace(span.Text) == "") {
				last.Text += span.Text
				continue
			}
		}
		merged = append(merged, span)
	}
	return merged
}

// join puts separator between the parts that are not empty.
func join(separator string, parts ...Text) Text {
	var text Text
	for _, part := range parts {
		if len(text) > 0 && len(part) > 0 {
			text = append(text, Plain.Text(separator)...)
		}
		text = append(text, part...)
	}
	return text
}

// words joins the parts of one phrase, and phrases joins several phrases.
func words(parts ...Text) Text   { return join(" ", parts...) }
func phrases(parts ...Text) Text { return join("  ", parts...) }

// Share returns "3/7".
func Share(part, whole int) string { return model.Number(part) + "/" + model.Number(whole) }

// andMore returns "and 3 more slots", or nil unless count is positive.
func andMore(count int, noun string) Text {
	if count <= 0 {
		return nil
	}
	return Dim.Text("and " + model.Plural(count, "more "+noun))
}

// moveToFront returns the items with those for which first is true ahead of the rest.
func moveToFront[T any](items []T, first func(T) bool) []T {
	var front, back []T
	for _, item := range items {
		if first(item) {
			front = append(front, item)
		} else {
			back = append(back, item)
		}
	}
	return slices.Concat(front, back)
}
