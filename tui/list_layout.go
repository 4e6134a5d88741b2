package tui

import (
	"maps"
	"slices"

	"triptych/compare"
	"triptych/compare/view"
)

// previewFrom is the width from which the diff previews beside the list.
const previewFrom = 140

// marksWidth is the room before an id, for a mark or the sign of a decision, and a gap.
const marksWidth = 3

// The widths of the columns.
const (
	minID, usualID, wideID                = 20, 40, 48
	wideCaptioned                         = 72
	minSummary, usualSummary              = 19, 28
	minSummaryBesideSince                 = 17
	minAnswer                             = len("dotnet")
	shortRegression, changeWidth          = 7, 13
	failingWidth, barWidth, distinctWidth = len("failing "), 9, len("answers ")
	shortSince, longSince                 = len("9f2c1ab0 "), len("9f2c1ab0, the last run  ")
)

// The lengths of a strip.
const minRuns, usualRuns, maxRuns = 4, 8, 12

// listLayout is how the list's width is shared out.
type listLayout struct {
	// measured is the comparison whose widest texts these are.
	measured                   *compare.Comparison
	catalog                    *view.Catalog
	widestID, widestRegression int
	hasHistory                 bool
	// afterStrip is the room after a strip, for the signs that can follow its last run and a gap.
	afterStrip int
	// scored is set if the answers' columns also hold what a group passes: as counts if showsCounts, or else in percent.
	scored, showsCounts bool

	width, id, regression, change int
	// answers has a width for each implementation. With many it is empty, and they are counted instead.
	answers       []int
	bar, distinct int
	// runs is the length of a strip; 0 if there are none. strip is the column for one among many implementations.
	runs, strip, since int
	// shorteners are made when first needed.
	shorteners map[shortenerKey]*shortener
}

// shortenerKey names some texts and a width: the names in a folder, the captions, or else all ids.
type shortenerKey struct {
	folder   string
	captions bool
	width    int
}

// names returns the shortener for the names beneath a heading.
func (l *listLayout) names(g *view.FixtureGroup, width int) *shortener {
	key := shortenerKey{width: width}
	if g.IsFolder() {
		key.folder = g.Name
	}
	if l.shorteners[key] == nil {
		cases := l.measured.CasesWithPrefix(key.folder)
		names := make([]string, len(cases))
		for i, k := range cases {
			names[i] = g.NameOf(k.Fixture.ID)
		}
		l.shorteners[key] = newShortener(names, width)
	}
	return l.shorteners[key]
}

func (l *listLayout) captions(width int) *shortener {
	key := shortenerKey{captions: true, width: width}
	if l.shorteners[key] == nil {
		l.shorteners[key] = newCaptionShortener(slices.Collect(maps.Values(l.catalog.Captions)), width)
	}
	return l.shorteners[key]
}

// indent returns the indent at a depth of folders. It leaves the names at least half of their column.
func (l *listLayout) indent(depth int) int { return min(depth*indentWidth, l.id/2) }

// hasMany reports whether implementations are counted, instead of getting a column each.
func (l *listLayout) hasMany() bool {
	return len(l.measured.Corpus.Implementations) > view.FewImplementations
}

func (l *listLayout) measure(catalog *view.Catalog, hasHistory bool) {
	c := catalog.Comparison
	if l.measured == c {
		return
	}
	*l = listLayout{measured: c, catalog: catalog, hasHistory: hasHistory, widestID: len("fixture"), shorteners: map[shortenerKey]*shortener{}}
	for _, k := range c.Cases {
		// Passing fixtures are folded away, so they do not widen the column unless they are all there is.
		if k.Class != compare.Pass || len(c.Causes) == 0 {
			width := len(k.Fixture.ID)
			if caption := catalog.Captions[k.Fixture.ID]; caption != "" {
				width = max(width, min(width+1+len(caption), wideCaptioned))
			}
			l.widestID = max(l.widestID, width)
		}
	}
	l.afterStrip = roomAfterStrip(c)
	for class := range c.RegressionTotals {
		l.widestRegression = max(l.widestRegression, len("guard"), min(len(class), 16))
	}
}

// roomAfterStrip is wider if some answer has both the sign of a false PASS and an arrow.
func roomAfterStrip(c *compare.Comparison) int {
	const forOneSign = 2
	if c.Baseline == nil {
		return forOneSign
	}
	for _, k := range c.Cases {
		for _, a := range k.Answers {
			if a.Change == compare.Regressed && a.Findings.Has(compare.FalsePass) {
				return forOneSign + 1
			}
		}
	}
	return forOneSign
}

// fit shares out width. A usual id comes first, then the summary, then the other columns.
func (l *listLayout) fit(width int, groupedByChange, scored bool) {
	if width != l.width {
		clear(l.shorteners)
	}
	l.width, l.scored = width, scored
	l.regression, l.change = 0, 0
	room := width - 2 - marksWidth - 1
	room -= l.fitAnswers(room, groupedByChange)
	room -= l.fitHistory(room)
	summary := usualSummary
	if l.hasMany() && groupedByChange { // it begins with who regressed
		summary = max(summary, room*5/9)
	}
	shared := room - min(l.widestRegression, shortRegression)
	squeeze := usualSummary - minSummary
	if l.since > 0 { // history has taken the regression class's room, and says some of what the summary would
		shared = room
		squeeze = usualSummary - minSummaryBesideSince
	}
	l.id = max(min(l.widestID, max(shared-summary, min(shared-summary+squeeze, usualID))), min(minID, room))
	room -= l.id
	switch {
	case l.widestRegression == 0:
	case room >= summary+l.widestRegression+2:
		l.regression = l.widestRegression + 2
	case room >= minSummary+shortRegression:
		l.regression = shortRegression
	}
	room -= l.regression
	if l.measured.Baseline != nil && !groupedByChange && room >= usualSummary+changeWidth {
		l.change = changeWidth
	}
	l.id += max(min(room-l.change-summary, max(wideID, l.widestID)-l.id), 0)
}

// fitAnswers returns the width that it gives to the columns about implementations.
func (l *listLayout) fitAnswers(room int, groupedByChange bool) (used int) {
	implementations := l.measured.Corpus.Implementations
	l.answers = l.answers[:0]
	l.bar, l.distinct, l.showsCounts = 0, 0, false
	if l.hasMany() {
		spare := room - failingWidth - usualID - minSummary
		if groupedByChange {
			spare -= minID
		}
		if spare >= 0 {
			l.distinct = distinctWidth
		}
		if spare >= distinctWidth+barWidth {
			l.bar = barWidth
		}
		return failingWidth + l.bar + l.distinct
	}
	share := room / 4
	if l.scored { // a row in a folder has only a part of its id
		share = room / 3
	}
	widest := min(max(share/len(implementations), minAnswer), (room-minID)/len(implementations)-1)
	narrowest := l.fitScores(room)
	for _, name := range implementations {
		width := max(min(len(name), widest)+1, narrowest)
		l.answers = append(l.answers, width)
		used += width
	}
	return used
}

// fitScores chooses between counts and percent, and returns the least width of an implementation's column.
func (l *listLayout) fitScores(room int) int {
	const gap, nameInFolder = 2, 30
	if !l.scored {
		return 1 + gap
	}
	counts := len(view.Share(len(l.measured.Cases), len(l.measured.Cases))) + gap
	l.showsCounts = counts*len(l.measured.Corpus.Implementations) <= room-nameInFolder-minSummary
	if l.showsCounts {
		return counts
	}
	return len("100%") + gap
}

// fitHistory makes strips of the answers' columns, and returns the width that it adds for them and for "since".
// They grow with the room that a usual id and summary leave.
func (l *listLayout) fitHistory(room int) (used int) {
	l.runs, l.strip, l.since = 0, 0, 0
	if !l.hasHistory {
		return 0
	}
	widths := l.answers
	if l.hasMany() {
		widths = []int{0}
	}
	cost := func(runs int) (added int) {
		for _, width := range widths {
			added += max(runs+l.afterStrip-width, 0)
		}
		return added
	}
	if room >= minID+minSummary+shortSince {
		l.since = shortSince
	}
	room -= l.since
	if room-cost(minRuns) < minID+minSummary {
		return l.since
	}
	spare := room - min(l.widestID, usualID) - usualSummary - min(l.widestRegression, shortRegression)
	l.runs = minRuns
	if len(widths) == 1 && room-cost(usualRuns) >= minID+usualSummary {
		l.runs = usualRuns
	}
	if extra := longSince - shortSince; spare-cost(usualRuns) >= extra {
		l.since = longSince
		spare -= extra
	}
	for l.runs < maxRuns && cost(l.runs+1) <= max(spare, cost(minRuns)) {
		l.runs++
	}
	used = cost(l.runs)
	for i, width := range l.answers {
		l.answers[i] = max(width, l.runs+l.afterStrip)
	}
	if l.hasMany() {
		l.strip = l.runs + l.afterStrip
	}
	return used + l.since
}

// besidePreview returns the list's share of width. Ids that can be told apart come
// before a preview of all columns, which zooms by itself where it must.
func (l *listLayout) besidePreview(width int) int {
	const minPreview, widePreview = 57, 77
	frame := 2 + marksWidth + 1 + (minAnswer+1)*len(l.measured.Corpus.Implementations)
	if l.hasMany() {
		frame = 2 + marksWidth + 1 + failingWidth + barWidth + distinctWidth
	}
	needed := frame + min(l.widestID, usualID) + min(l.widestRegression, shortRegression) + minSummary
	wide := wideID
	if len(l.catalog.Captions) > 0 {
		wide = wideCaptioned
	}
	wanted := frame + min(l.widestID, wide) + usualSummary + l.widestRegression + 2
	if l.hasHistory {
		needed += shortSince
		wanted += longSince + (usualRuns+l.afterStrip-minAnswer)*min(len(l.measured.Corpus.Implementations), view.FewImplementations)
	}
	return min(max(needed, min(max(wanted, width*2/5), width-widePreview)), width-minPreview)
}
