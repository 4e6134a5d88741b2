// Package textdiff finds every stretch in which two texts differ: by line, and
// then by character. It only places marks, and never decides whether texts are equal.
package textdiff

import (
	"slices"
	"unicode/utf8"

	"github.com/sergi/go-diff/diffmatchpatch"

	"triptych/compare/internal/sequence"
	"triptych/model"
)

// Span is a range of characters.
type Span struct{ From, To int }

// Len returns the number of characters.
func (s Span) Len() int { return s.To - s.From }

// Change replaces a span of the wanted text with one of the text that was got. Either may be empty.
type Change struct{ Want, Got Span }

// maxEffort bounds the work on one pair of texts, in steps of about ten
// nanoseconds. Past it, the rest is marked as one coarse change.
const maxEffort = 20_000_000

type differ struct {
	want, got []rune
	changes   []Change
	effort    int
}

// ByLine returns the changes in order. All that lies between them is equal.
func ByLine(want, got []rune) []Change {
	d := &differ{want: want, got: got}
	wantStarts, wantLines := lines(want)
	gotStarts, gotLines := lines(got)
	var w, g int
	for _, row := range sequence.Align([]*model.Node{wantLines, gotLines}).Rows {
		next := Change{Span{wantStarts[w], wantStarts[w]}, Span{gotStarts[g], gotStarts[g]}}
		if row[0].Index != sequence.None {
			w++
		}
		if row[1].Index != sequence.None {
			g++
		}
		next.Want.To, next.Got.To = wantStarts[w], gotStarts[g]
		d.refine(next)
	}
	return d.changes
}

// ByCharacter is [ByLine] for text in which a line break is like any other character.
func ByCharacter(want, got []rune) []Change {
	d := &differ{want: want, got: got}
	d.refine(Change{Span{0, len(want)}, Span{0, len(got)}})
	return d.changes
}

// lines returns where each line starts, with the text's end, and the lines as a list.
func lines(text []rune) (starts []int, list *model.Node) {
	starts = []int{0}
	list = &model.Node{Kind: model.List}
	for at, r := range text {
		if r == '\n' || at == len(text)-1 {
			list.Items = append(list.Items, &model.Node{Kind: model.String, Value: string(text[starts[len(starts)-1] : at+1])})
			starts = append(starts, at+1)
		}
	}
	return starts, list
}

// refine finds the changes within a region. go-diff's time grows with the
// square of its input, so a long region is first cut where the texts match again.
func (d *differ) refine(region Change) {
	const maxDiffSize = 1000
	for region = d.trim(region); region.Want.Len()+region.Got.Len() > 0; region = d.trim(region) {
		part := region
		if region.Want.Len()+region.Got.Len() > maxDiffSize {
			part.Want.To, part.Got.To = d.nextMatch(region)
		}
		if size := part.Want.Len() + part.Got.Len(); size <= maxDiffSize && d.effort < maxEffort {
			d.effort += size * size / 8
			d.diff(part)
		} else {
			d.changes = append(d.changes, part)
		}
		region.Want.From, region.Got.From = part.Want.To, part.Got.To
	}
}

// trim drops the beginning and the end that both sides of a region have.
func (d *differ) trim(r Change) Change {
	for r.Want.Len() > 0 && r.Got.Len() > 0 && d.want[r.Want.From] == d.got[r.Got.From] {
		r.Want.From, r.Got.From = r.Want.From+1, r.Got.From+1
	}
	for r.Want.Len() > 0 && r.Got.Len() > 0 && d.want[r.Want.To-1] == d.got[r.Got.To-1] {
		r.Want.To, r.Got.To = r.Want.To-1, r.Got.To-1
	}
	return r
}

// anchor is a run of characters long enough that two texts seldom share it by chance.
type anchor [16]rune

// nextMatch returns the nearest place in a region from which both texts match again, or else the region's end.
func (d *differ) nextMatch(r Change) (inWant, inGot int) {
	const size, near, maxReach = len(anchor{}), 64, 64 << 10
	want, got := d.want[r.Want.From:r.Want.To], d.got[r.Got.From:r.Got.To]
	// Repetitive text matches at many shifts, so the likeliest shifts are tried first.
	for length := range near {
		for _, shift := range [...]int{0, len(got) - len(want)} {
			w, g := length-max(shift, 0), length+min(shift, 0)
			if min(w, g) >= 0 && w+size <= len(want) && g+size <= len(got) && anchor(want[w:]) == anchor(got[g:]) {
				return r.Want.From + w, r.Got.From + g
			}
		}
	}
	for reach := near; reach <= maxReach && d.effort < maxEffort; reach *= 4 {
		places := map[anchor]int{}
		for g := min(reach, len(got)-size); g >= 0; g-- {
			places[anchor(got[g:])] = g
		}
		d.effort += 20 * min(reach, max(len(want), len(got)))
		for w := range min(reach, len(want)-size+1) {
			if g, found := places[anchor(want[w:])]; found {
				return r.Want.From + w, r.Got.From + g
			}
		}
	}
	return r.Want.To, r.Got.To
}

func (d *differ) diff(region Change) {
	dmp := diffmatchpatch.New()
	dmp.DiffTimeout = 0 // or the answer would depend on the clock
	first := len(d.changes)
	w, g := region.Want.From, region.Got.From
	for _, edit := range dmp.DiffMainRunes(slices.Clone(d.want[w:region.Want.To]), slices.Clone(d.got[g:region.Got.To]), false) {
		next := Change{Span{w, w}, Span{g, g}}
		length := utf8.RuneCountInString(edit.Text)
		if edit.Type != diffmatchpatch.DiffInsert {
			w += length
		}
		if edit.Type != diffmatchpatch.DiffDelete {
			g += length
		}
		if edit.Type == diffmatchpatch.DiffEqual {
			continue
		}
		next.Want.To, next.Got.To = w, g
		for last := len(d.changes) - 1; last >= first && sharedByChance(d.changes[last], next); last-- {
			next.Want.From, next.Got.From = d.changes[last].Want.From, d.changes[last].Got.From
			d.changes = d.changes[:last]
		}
		d.changes = append(d.changes, next)
	}
}

// sharedByChance reports whether what lies between two changes is too little to be worth showing as equal.
func sharedByChance(a, b Change) bool {
	const maxGap = 4
	between := b.Want.From - a.Want.To
	return between <= min(max(a.Want.Len(), a.Got.Len()), max(b.Want.Len(), b.Got.Len()), maxGap)
}
