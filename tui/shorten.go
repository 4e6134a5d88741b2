package tui

import (
	"slices"
	"sort"
	"strings"
	"unicode/utf8"

	"github.com/charmbracelet/x/ansi"

	"triptych/model"
	"triptych/tui/internal/paint"
)

// shortener cuts names to a width, and keeps of each what tells it from the others.
type shortener struct {
	// front is how much of width the usual cut gives to a name's beginning.
	width, front int
	// alike holds the names that are too long, by what the usual cut leaves of them.
	alike map[[2]string][]string
}

// newShortener is for ids and the like, which tend to differ at their ends.
func newShortener(names []string, width int) *shortener {
	return shortenerKeeping(width/4, names, width)
}

// newCaptionShortener is for texts that are read from their start.
func newCaptionShortener(texts []string, width int) *shortener {
	return shortenerKeeping(width*2/3, texts, width)
}

func shortenerKeeping(front int, names []string, width int) *shortener {
	s := &shortener{width: width, front: front, alike: map[[2]string][]string{}}
	for _, name := range names {
		if s.cuts(name) {
			ends := s.ends(name)
			s.alike[ends] = append(s.alike[ends], name)
		}
	}
	return s
}

func (s *shortener) cuts(name string) bool {
	return s.width >= 3 && len(name) > s.width && (isASCII(name) || ansi.StringWidth(model.Escape(name)) > s.width)
}

// isASCII reports whether each byte is a character, which spares measuring.
func isASCII(text string) bool {
	for i := range len(text) {
		if text[i] >= utf8.RuneSelf {
			return false
		}
	}
	return true
}

// ends returns what the usual cut leaves, which takes out the middle.
func (s *shortener) ends(name string) [2]string {
	name = model.Escape(name)
	back := s.width - s.front - 1
	if isASCII(name) {
		return [2]string{name[:s.front], name[len(name)-back:]}
	}
	return [2]string{ansi.Truncate(name, s.front, ""), ansi.TruncateLeft(name, ansi.StringWidth(name)-back, "")}
}

func (s *shortener) of(name string) paint.Line {
	if !s.cuts(name) {
		return paint.Plain.Text(name)
	}
	ends := s.ends(name)
	if alike := s.alike[ends]; len(alike) > 1 {
		slices.Sort(alike)
		return around(name, branchPoints(alike, name), s.width)
	}
	return paint.Join(paint.Plain.Text(ends[0]), paint.Dim.Text("…"), paint.Plain.Text(ends[1]))
}

// branchPoints returns the offsets at which a name diverges from others of a sorted list that has it.
func branchPoints(sorted []string, name string) (points []int) {
	for len(sorted) > 1 {
		first, last := sorted[0], sorted[len(sorted)-1]
		at := 0
		for at < min(len(first), len(last)) && first[at] == last[at] {
			at++
		}
		points = append(points, at)
		if at >= len(name) {
			break
		}
		from, _ := slices.BinarySearch(sorted, name[:at+1])
		sorted = sorted[from:]
		sorted = sorted[:sort.Search(len(sorted), func(i int) bool { return !strings.HasPrefix(sorted[i], name[:at+1]) })]
	}
	return points
}

// around keeps the characters nearest to some offsets, and then those nearest to either end.
func around(name string, points []int, width int) paint.Line {
	type letter struct {
		text     paint.Line
		distance int
	}
	var letters []letter
	for at, r := range name {
		distance := 3 * min(at+2, len(name)-at+1)
		for _, point := range points {
			distance = min(distance, max(2*(point-at), at-point)) // what follows a branch tells more
		}
		letters = append(letters, letter{paint.Plain.Text(string(r)), distance})
	}
	var best paint.Line
	for reach := range 3 * width {
		var line paint.Line
		for i, l := range letters {
			if l.distance <= reach {
				line = append(line, l.text...)
			} else if i == 0 || letters[i-1].distance <= reach {
				line = append(line, paint.Dim.Text("…")...)
			}
		}
		if reach > 0 && line.Width() > width {
			break
		}
		best = line
	}
	return best
}
