package tui

import (
	"slices"
	"sort"
	"strings"

	"github.com/charmbracelet/x/ansi"

	"triptych/model"
	"triptych/tui/internal/paint"
)

// shortener cuts names to a width, and keeps of each what tells it from the others.
type shortener struct {
	// front is how much of width the usual cut gives to a name's beginning.
	width, front int
	names        []string
	// byTail holds the longer names by as many of their last bytes as the usual cut leaves cells.
	byTail map[string][]string
	// alike holds what alikeWith has found. Few of a long list's names are ever shown.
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
	s := &shortener{width: width, front: front, names: names, byTail: make(map[string][]string, len(names)), alike: map[[2]string][]string{}}
	for i, name := range names {
		if width < minShortened || len(name) <= width {
			continue
		}
		if others, found := s.byTail[s.tail(name)]; found {
			s.byTail[s.tail(name)] = append(others, name)
		} else {
			s.byTail[s.tail(name)] = names[i : i+1 : i+1]
		}
	}
	return s
}

// minShortened is the least width that has room for both ends.
const minShortened = 3

func (s *shortener) back() int { return s.width - s.front - 1 }

func (s *shortener) tail(name string) string { return name[len(name)-s.back():] }

func (s *shortener) cuts(name string) bool {
	return s.width >= minShortened && len(name) > s.width && ansi.StringWidth(model.Escape(name)) > s.width
}

// alikeWith returns, sorted, the names of which the usual cut leaves the same ends as of name.
func (s *shortener) alikeWith(name string, ends [2]string) []string {
	alike, known := s.alike[ends]
	if known {
		return alike
	}
	candidates := s.names
	if strings.HasSuffix(ends[1], s.tail(name)) { // it has no escapes, which would make it stand for fewer bytes
		candidates = s.byTail[s.tail(name)]
	}
	// Ends without escapes can be looked for as they are, which spares measuring.
	isVerbatim := strings.HasPrefix(name, ends[0]) && strings.HasSuffix(name, ends[1])
	for _, other := range candidates {
		if isVerbatim && strings.HasPrefix(other, ends[0]) && strings.HasSuffix(other, ends[1]) || !isVerbatim && s.cuts(other) && s.ends(other) == ends {
			alike = append(alike, other)
		}
	}
	slices.Sort(alike)
	s.alike[ends] = alike
	return alike
}

// ends returns what the usual cut leaves, which takes out the middle.
func (s *shortener) ends(name string) [2]string {
	name = model.Escape(name)
	return [2]string{ansi.Truncate(name, s.front, ""), ansi.TruncateLeft(name, ansi.StringWidth(name)-s.back(), "")}
}

func (s *shortener) of(name string) paint.Line {
	if !s.cuts(name) {
		return paint.Plain.Text(name)
	}
	ends := s.ends(name)
	if alike := s.alikeWith(name, ends); len(alike) > 1 {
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
	// within keeps the letters that are no further than reach, and an ellipsis for each stretch of others.
	ellipsis := paint.Dim.Text("…")
	within := func(reach int, keep func(paint.Line)) {
		for i, l := range letters {
			if l.distance <= reach {
				keep(l.text)
			} else if i == 0 || letters[i-1].distance <= reach {
				keep(ellipsis)
			}
		}
	}
	reach := 0
	for ; reach+1 < 3*width; reach++ {
		needed := 0
		within(reach+1, func(part paint.Line) { needed += part.Width() })
		if needed > width {
			break
		}
	}
	var line paint.Line
	within(reach, func(part paint.Line) { line = append(line, part...) })
	return line
}
