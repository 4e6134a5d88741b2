package view

import (
	"slices"

	"triptych/compare"
	"triptych/compare/diff"
	"triptych/compare/internal/lists"
	"triptych/model"
)

// Dossier is all that is told of one fixture to someone who has no workspace to look into.
type Dossier struct {
	Title string `json:"title,omitzero"`
	// Labels are the fixture's class, its change, its guard and its tags.
	Labels []Text `json:"labels"`
	// Reasons say who is wrong and why, and since when.
	Reasons  []Note    `json:"reasons,omitzero"`
	Rulings  []Ruled   `json:"rulings,omitzero"`
	Chapters []Chapter `json:"chapters"`
}

// Chapter is what one of the explorer's tabs shows.
type Chapter struct {
	Name string `json:"name"`
	// Flagged is set if it shows something wrong, beyond the diff.
	Flagged bool    `json:"flagged,omitzero"`
	Page    Page    `json:"page,omitzero"`
	Sheets  []Sheet `json:"sheets,omitzero"`
	Logs    []Log   `json:"logs,omitzero"`
}

// Log is what some implementations logged alike.
type Log struct {
	Implementations string `json:"implementations"`
	Lines           []Text `json:"lines"`
}

// DossierOf tells of a case. It has no digest, no diagnostic and, unless withLogs is set, no log.
func DossierOf(k *compare.Case, reviews *compare.Reviews, withLogs bool) Dossier {
	f := k.Fixture
	labels := []Text{Class(k.Class), Changes(k)}
	if f.RegressionClass != "" {
		labels = append(labels, Doubtful.Text("guard: "+f.RegressionClass))
	}
	labels = append(labels, lists.Map(f.Tags, Dim.Text)...)
	return Dossier{
		Title: f.Title, Labels: lists.Filter(labels, func(label Text) bool { return label != nil }),
		Reasons: reasonNotes(k), Rulings: RulingsOf(reviews.Decided(k)), Chapters: chapters(k, withLogs),
	}
}

func reasonNotes(k *compare.Case) []Note {
	var all []Note
	if regressed := k.Changed(compare.Regressed); regressed != nil {
		all = append(all, noteAbout(Bad.Text("↓"), model.Series(regressed.Implementations()), "regressed since the baseline"))
	}
	for _, r := range Reasons(k, nil) {
		all = append(all, noteAbout(Glyph(r.Class), model.Series(r.Answers.Implementations()), r.Text))
	}
	var agreement string
	if wordings := Agreement(k); wordings != nil && len(k.Groups()) > 1 {
		agreement = wordings[0].String()
	}
	if all == nil {
		all = []Note{{Mark: Glyph(compare.Pass), Text: Plain.Text(WhyPassing(k))}}
	} else if remark := lists.Join("; ", agreement, OddOneOut(k)); remark != "" {
		all = append(all, Note{Mark: emptyCell(), Text: Dim.Text(remark)})
	}
	for _, a := range k.Answers {
		for _, sentence := range PastNotes(a) {
			all = append(all, noteAbout(Dim.Text("↺"), a.Implementation, sentence))
		}
	}
	return all
}

// chapters leads with the one that best shows what is wrong, and leaves out those with nothing to show.
func chapters(k *compare.Case, withLogs bool) []Chapter {
	flagged := FlaggedTabs(k)
	builders := []struct {
		tab   Tab
		build func(*compare.Case) Chapter
	}{
		{DiffTab, diffChapter},
		{SlotsTab, func(k *compare.Case) Chapter { return Chapter{Page: Slots(k)} }},
		{PrecedenceTab, func(k *compare.Case) Chapter { return Chapter{Page: Precedence(k)} }},
		{RepeatsTab, repeatsChapter},
		{EvidenceTab, budgetChapter},
		{LogTab, logChapter},
		{InputTab, inputChapter},
	}
	var all []Chapter
	for _, builder := range builders {
		if builder.tab.hasContent(k) && (withLogs || builder.tab != LogTab) {
			chapter := builder.build(k)
			chapter.Name = string(builder.tab)
			chapter.Flagged = slices.Contains(flagged, builder.tab)
			all = append(all, chapter)
		}
	}
	all = append(all, baselineChapter(k), pastChapter(k))
	all = lists.Filter(all, func(c Chapter) bool { return len(c.Page)+len(c.Sheets)+len(c.Logs) > 0 })
	opening := string(OpeningTab(k, k.AtFault(), flagged))
	if k.Change == compare.Changed { // it failed before too, so the news is how
		opening = baselineChapterName
	}
	return moveToFront(all, func(c Chapter) bool { return c.Name == opening })
}

// diffChapter sets all answers side by side or, of many, the distinct ones a few at a time.
func diffChapter(k *compare.Case) (chapter Chapter) {
	const groupsPerSheet = 3
	if !HasMany(k) {
		return Chapter{Sheets: []Sheet{NewTree(k, allColumns(k)...).Sheet()}}
	}
	failingFirst := moveToFront(Groups(k), func(g Group) bool { return !g.Group[0].Passes() })
	for groups := range slices.Chunk(failingFirst, groupsPerSheet) {
		sheet := NewTree(k, GroupColumns(groups)...).Sheet()
		sheet.Above = Page{{Notes: lists.Map(groups, func(g Group) Note {
			answer, members := g.Describe()
			return Note{Text: answer, Detail: members}
		})}}
		chapter.Sheets = append(chapter.Sheets, sheet)
	}
	return chapter
}

// repeatsChapter has a strip of letters for each answer, and sets the variants of one that varied side by side.
func repeatsChapter(k *compare.Case) (chapter Chapter) {
	const maxLetters, maxVariants = 200, 4
	walker := NewWalker(k)
	if walker == nil {
		return chapter
	}
	var strips Table
	for _, r := range walker.All {
		shown, more := model.Head(r.Sequence, maxLetters)
		letters := words(words(lists.Map(shown, r.Letter)...), andMore(more, "repeat"))
		strips.Rows = append(strips.Rows, []Text{Plain.Strong(r.Answer.Implementation), letters, r.Tally(2 * maxVariants)})
		if len(r.Variants) < 2 {
			continue
		}
		variants, more := model.Head(r.Variants, maxVariants)
		var columns []Column
		for variant := range variants {
			columns = append(columns, r.column(slices.Index(r.Sequence, variant)))
		}
		sheet := NewTree(k, columns...).Sheet()
		sheet.Above = Page{{Notes: notes(words(Plain.Strong(r.Answer.Implementation), r.Variation()))}}
		if more > 0 {
			sheet.LeftOut = lists.Join(" and ", sheet.LeftOut, model.Plural(more, "more variant"))
		}
		chapter.Sheets = append(chapter.Sheets, sheet)
	}
	chapter.Page = Page{{Table: strips}}
	return chapter
}

func budgetChapter(k *compare.Case) Chapter {
	if k.Fixture.Budget == (model.Budget{}) {
		return Chapter{}
	}
	table := newAnswerTable(k, heads("fixture", "budget")...)
	addMeasures(table, k)
	return Chapter{Page: Page{{Table: table.table()}}}
}

func logChapter(k *compare.Case) (chapter Chapter) {
	for _, group := range Logs(k, nil) {
		if !slices.ContainsFunc(group, func(a *compare.Answer) bool { return a.SharedLog() == nil }) {
			chapter.Logs = append(chapter.Logs, Log{Implementations: model.Series(group.Implementations()), Lines: LogLines(group[0])})
		}
	}
	return chapter
}

func inputChapter(k *compare.Case) Chapter {
	f := k.Fixture
	chapter := Chapter{Page: newPage(Section{Notes: notes(transitionAndProfile(f))}, routes(k), rightAnswersSection(f))}
	if len(f.Input) == 0 {
		return chapter
	}
	fields := lists.Map(f.Input, func(input model.Input) model.Field { return model.Field{Name: input.Name, Value: input.Value} })
	whole := model.Field{Name: "input", Value: &model.Node{Kind: model.Record, Fields: fields}}
	chapter.Sheets = []Sheet{inputSheet(NewTree(k, Column{Column: diff.Column{Members: []model.Field{whole}}}))}
	return chapter
}

const baselineChapterName = "Since the baseline"

func baselineChapter(k *compare.Case) Chapter {
	const maxSheets = 3
	changed, more := model.Head(ChangedAnswers(k), maxSheets)
	chapter := Chapter{Name: baselineChapterName, Page: newPage(Section{Notes: notes(andMore(more, "changed answer"))})}
	for _, a := range changed {
		if a.Result != nil {
			chapter.Sheets = append(chapter.Sheets, NewTree(k, BaselineZoom(a).Columns...).Sheet())
		}
	}
	return chapter
}

// pastChapter lists, newest first, the distinct answers of each implementation that fails or has changed.
func pastChapter(k *compare.Case) Chapter {
	const maxEvents = 12
	if !HasHistory(k.Comparison()) {
		return Chapter{}
	}
	var events Table
	for _, a := range k.Answers {
		timeline := Timeline{Answer: a, Spans: a.Past().Spans()}
		if a.Passes() && len(timeline.Spans) < 2 {
			continue
		}
		name := Plain.Strong(a.Implementation)
		oldest := max(len(timeline.Spans)-maxEvents, 0)
		for at := len(timeline.Spans) - 1; at >= oldest; at-- {
			events.Rows = append(events.Rows, []Text{name, timeline.Step(at), timeline.Event(at)})
			name = nil
		}
		if oldest > 0 {
			events.Rows = append(events.Rows, []Text{nil, nil, Dim.Text("and " + model.Plural(oldest, "earlier answer"))})
		}
	}
	if events.Rows != nil {
		events.Head = heads("", "runs", "what happened")
	}
	return Chapter{Name: string(HistoryTab), Page: newPage(Section{Table: events})}
}

// ShowCommand returns the command that prints all of a fixture.
func ShowCommand(id string) string {
	return model.CommandLine(append([]string{"triptych", "show"}, withID(id, []string{"--view", "all"})...)...)
}
