package pages

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"triptych/compare"
	"triptych/model"
	"triptych/tui/internal/look"
	"triptych/tui/internal/paint"
)

// Title returns a fixture's id and standing, with as much as fits beside corner.
// A long id takes further lines, and so do changes that find no room beside it.
func Title(k *compare.Case, corner paint.Line, width int) []paint.Line {
	const leastTitle, mostLines = 12, 3
	room := width - corner.Width() - 4
	lines := paint.Bold.Text(k.Fixture.ID).Cut(room * mostLines).Fold(room)
	last, changes := paint.Fitting(room, 2, lines[len(lines)-1], look.Class(k.Class)), changesOf(k)
	if last.Width()+2+changes.Width() <= room {
		last, changes = paint.Spaced(2, last, changes), nil
	}
	last = paint.Fitting(room, 2, last, paint.Doubtful.Text(k.Fixture.RegressionClass))
	if rest := room - last.Width() - 2; rest >= leastTitle {
		last = paint.Spaced(2, last, paint.Dim.Text(k.Fixture.Title).Cut(rest))
	}
	if lines[len(lines)-1] = last; changes != nil {
		lines = append(lines, changes.Cut(width-2))
	}
	lines = paint.Hang(paint.Gap(1), lines)
	lines[0] = paint.Spread(lines[0], paint.Join(corner, paint.Gap(1)), width)
	return lines
}

// changesOf says what became of a fixture since the baseline, and whose answers are not as they were.
func changesOf(k *compare.Case) paint.Line {
	var parts []paint.Line
	if k.Change != compare.Changed && k.Changed(k.Change) == nil || k.Change == compare.New || k.Change == compare.Revised {
		parts = append(parts, look.Change(k.Change))
	}
	for _, change := range []compare.Change{compare.Regressed, compare.Fixed, compare.Changed, compare.New} {
		if answers := k.Changed(change); answers != nil && k.Previous != nil {
			parts = append(parts, look.ChangeOf(change, string(change)+": "+model.Some(answers.Implementations())))
		}
	}
	if parts == nil {
		return look.Change(k.Change)
	}
	return paint.Spaced(2, parts...)
}

// Decisions returns a line for each distinct decision on a fixture's answers.
func Decisions(decided []compare.Decided) (lines []paint.Line) {
	for _, like := range compare.MergeDecided(decided) {
		lines = append(lines, look.Review(like.Names(), like[0].Review))
	}
	return lines
}

// Pairs returns "swift ≠ rust" for each pair, or "s≠r" where room is short and initials tell them apart.
// Of many implementations it counts the distinct answers.
func Pairs(k *compare.Case, width int) paint.Line {
	c := k.Comparison()
	if len(k.Answers) > look.Handful {
		if count := paint.Dim.Text(model.Plural(len(k.Groups()), "distinct answer")); count.Width() <= width {
			return count
		}
		return nil
	}
	spell := func(name func(string) string, space string) paint.Line {
		parts := make([]paint.Line, len(c.Pairs))
		for i, pair := range c.Pairs {
			sign, style := look.Pair(k.PairState(pair))
			parts[i] = style.Text(name(k.Answers[pair.First].Implementation) + space + sign + space + name(k.Answers[pair.Second].Implementation))
		}
		return paint.Spaced(1+2*len(space), parts...)
	}
	initial := func(name string) string {
		_, size := utf8.DecodeRuneInString(name)
		return name[:size]
	}
	if whole := spell(func(name string) string { return name }, " "); whole.Width() <= width {
		return whole
	}
	initials := map[string]bool{}
	for _, side := range k.Answers {
		initials[initial(side.Implementation)] = true
	}
	if short := spell(initial, ""); len(initials) == len(k.Answers) && short.Width() <= width {
		return short
	}
	return nil
}

// Why returns the reasons in at most height lines, wrapped as far as that allows. Those of suspect, which may be nil, come first.
func Why(k *compare.Case, suspect *compare.Answer, width, height int) []paint.Line {
	reasons := k.Reasons()
	if len(reasons) == 0 {
		return []paint.Line{paint.Join(paint.Gap(1), look.Glyph(compare.Pass), paint.Dim.Text(" every implementation equals the reference"))}
	}
	if len(k.Answers) > look.Handful {
		urgency := func(r compare.Reason) int {
			switch {
			case len(r.Answers) == 0 || slices.Contains(r.Answers, suspect):
				return 0
			case r.Answers[0].Change == compare.Regressed:
				return 1
			}
			return 2
		}
		slices.SortStableFunc(reasons, func(a, b compare.Reason) int { return cmp.Or(urgency(a)-urgency(b), len(b.Answers)-len(a.Answers)) })
	}
	var lines []paint.Line
	hidden := paint.Dim.Text(fmt.Sprintf("+%d in Evidence ", len(reasons)-height))
	for i, r := range reasons[:min(len(reasons), height)] {
		room := max(height-len(lines)-(len(reasons)-i-1), 1)
		text, textWidth := paint.Plain.Text(r.Text), width-1
		if i == height-1 && len(reasons) > height {
			textWidth -= hidden.Width() + 1
		}
		who := Names(r.Answers.Implementations(), max((textWidth-4)*room-text.Width(), textWidth/2), look.ClassStyle(r.Class)|paint.Bold)
		wrapped := paint.Paragraph(paint.Join(paint.Gap(1), look.Glyph(r.Class), paint.Gap(1)), paint.Spaced(1, who, text), textWidth)
		if len(wrapped) > room {
			wrapped = append(wrapped[:room-1], paint.Join(wrapped[room-1], paint.Dim.Text("…")))
		}
		lines = append(lines, wrapped...)
	}
	last := &lines[len(lines)-1]
	if len(reasons) > height {
		*last = paint.Spread(*last, hidden, width)
	} else if hint := paint.Dim.Text(oddOneOut(k)); hint != nil && last.Width()+2+hint.Width() <= width {
		*last = paint.Spread(*last, hint, width)
	}
	return lines
}

// Names returns as many of the names as fit in width, and counts the rest. The first always shows.
func Names(names []string, width int, style paint.Style) paint.Line {
	line := style.Text(model.Series(names))
	if line.Width() <= width || len(names) < 2 {
		return line
	}
	for shown := 1; shown < len(names); shown++ {
		next := paint.Join(style.Text(strings.Join(names[:shown], ", ")), paint.Dim.Text(" and "+model.Number(len(names)-shown)+" more"))
		if shown > 1 && next.Width() > width {
			break
		}
		line = next
	}
	return line
}

func oddOneOut(k *compare.Case) string {
	if odd := k.OddOneOut(); odd != "" {
		return odd + " is the odd one out "
	}
	if passing := slices.DeleteFunc(slices.Clone(k.Answers), func(a *compare.Answer) bool { return !a.Passes() }); len(passing) == 1 && len(k.Answers) > 2 {
		return "only " + passing[0].Implementation + " passes "
	}
	return ""
}
