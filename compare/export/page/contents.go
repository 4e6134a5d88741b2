package page

import (
	"slices"

	"triptych/compare"
	"triptych/compare/internal/lists"
	"triptych/compare/view"
	"triptych/model"
)

// Limits on what the page lists. The rest is counted in contents.LeftOut.
const (
	maxCauses, maxParts = 2000, 30
	maxRuns             = 2000
	maxDecisions        = 5000
	maxCoverageRows     = 300
)

// contents is all that the page shows but the dossiers. assets/types.js declares the same shapes.
type contents struct {
	Implementations []string    `json:"implementations"`
	Scorecards      []scorecard `json:"scorecards"`
	// Totals count the fixtures by class, and Changes by what became of them since the Baseline.
	Totals   []link      `json:"totals"`
	Baseline string      `json:"baseline,omitzero"`
	Changes  []link      `json:"changes,omitzero"`
	Findings []view.Note `json:"findings,omitzero"`
	Matrices []matrix    `json:"matrices"`
	Orders   []string    `json:"orders"`

	Fixtures fixtureList `json:"fixtures"`
	// Selections are the sets of fixtures to which a link can narrow the list.
	Selections []selection `json:"selections"`

	Causes    []cause    `json:"causes"`
	Trends    []trend    `json:"trends"`
	Runs      []run      `json:"runs"`
	Decisions []decision `json:"decisions"`
	Progress  view.Text  `json:"progress,omitzero"`
	Coverage  view.Page  `json:"coverage,omitzero"`
	Run       view.Page  `json:"run"`
	Legend    view.Page  `json:"legend"`
	LeftOut   []string   `json:"leftOut"`
}

// link leads to the list, narrowed to a label or to a selection. With neither it leads nowhere.
type link struct {
	Text  view.Text `json:"text"`
	Label string    `json:"label,omitzero"`
	// Selection is a key.
	Selection string `json:"selection,omitzero"`
}

type scorecard struct {
	Name    string `json:"name"`
	Version string `json:"version,omitzero"`
	score
	Facts []link `json:"facts"`
}

type cause struct {
	view.CauseStory
	// Fixtures and Parts lead to their selections.
	Fixtures link   `json:"fixtures"`
	Parts    []link `json:"parts,omitzero"`
}

type decision struct {
	view.Ruled
	Fixtures link `json:"fixtures"`
}

// builder gathers the contents.
type builder struct {
	Source
	*contents
	catalog *view.Catalog
	// positions holds each case's place in the list, by its index.
	positions []int
	keys      map[string]bool
}

func newContents(source Source, summary view.Summary, cards []view.Scorecard, dossiers dossierShelf) *contents {
	c := source.Comparison
	b := builder{Source: source, catalog: view.NewCatalog(c), positions: make([]int, len(c.Cases)), keys: map[string]bool{}}
	for position, k := range b.catalog.Cases {
		b.positions[k.Index] = position
	}
	var conditions []compare.Condition
	if source.Conditions != nil {
		conditions = source.Conditions()
	}
	b.contents = &contents{
		Implementations: c.Corpus.Implementations, Findings: lists.Map(summary.Findings, findingNote),
		Run: view.Run(c, conditions, view.Section{}, source.Reviews, nil), Legend: legend(),
	}
	if dossiers.leftOut > 0 {
		b.leaveOut("the diffs of "+model.Plural(dossiers.leftOut, "fixture"), "triptych show ID")
	}
	b.addTotals()
	b.Scorecards = lists.Map(cards, b.scorecard)
	b.addMatrices()
	b.Fixtures = b.fixtureList(dossiers)
	b.addCauses()
	b.addHistory()
	b.addDecisions()
	b.addCoverage()
	return b.contents
}

func legend() view.Page {
	signs := view.Legend()
	signs.Table.Rows = append(signs.Table.Rows, []view.Text{view.Dim.Text("§8"), view.Plain.Text("a section of the SecureToolKit Interoperability Specification")})
	return view.Page{signs}
}

func findingNote(finding view.Fact) view.Note {
	return view.Note{Mark: view.Glyph(compare.Invalid), Text: view.Plain.Text(finding.Text), Detail: view.Dim.Text(finding.Label)}
}

func (b *builder) leaveOut(what, command string) {
	b.LeftOut = append(b.LeftOut, "Too big to include: "+what+". To see them, run: "+command)
}

func (b *builder) addTotals() {
	c := b.Comparison
	for _, class := range compare.Classes() {
		if count := c.Totals[class]; count > 0 {
			b.Totals = append(b.Totals, link{Text: view.Totals(compare.Totals{class: count}), Label: string(class)})
		}
	}
	if untrue := lists.Filter(c.Cases, func(k *compare.Case) bool { return k.Findings.Has(compare.FalsePass) }); untrue != nil {
		toUntrue := b.linkTo("rule:"+string(compare.FalsePass), "a PASS that is not true", untrue)
		toUntrue.Text = view.Bad.Text("! " + model.Number(len(untrue)) + " with a false PASS")
		b.Totals = append(b.Totals, toUntrue)
	}
	if c.Baseline == nil {
		return
	}
	b.Baseline = "the baseline (" + view.Suite(c.Baseline) + ")" // its folder means nothing to a reader, and may tell of the machine
	if len(c.BaselineRuns()) > 0 {
		b.Baseline = c.BaselineName()
	}
	for _, change := range compare.Changes() {
		cases := lists.Filter(c.Cases, func(k *compare.Case) bool { return k.Change == change })
		if len(cases) > 0 && change != compare.Same {
			b.Changes = append(b.Changes, link{Text: view.ChangeOf(change, model.Plural(len(cases), "fixture")+" "+string(change)), Label: string(change)})
		}
	}
	if len(c.Lost) > 0 {
		b.Changes = append(b.Changes, link{Text: view.Bad.Text("− " + model.Plural(len(c.Lost), "fixture") + " lost: " + model.FirstFew(view.IDs(c.Lost)))})
	}
	if b.Changes == nil {
		b.Changes = []link{{Text: view.Dim.Text("no fixture has changed")}}
	}
}

func (b *builder) scorecard(card view.Scorecard) scorecard {
	var facts []link
	add := func(count int, text view.Text, label string) {
		if count > 0 {
			facts = append(facts, link{Text: text, Label: label})
		}
	}
	add(card.Regressed, view.ChangeOf(compare.Regressed, lists.Count(card.Regressed, compare.Regressed)), string(compare.Regressed))
	add(card.Fixed, view.ChangeOf(compare.Fixed, lists.Count(card.Fixed, compare.Fixed)), string(compare.Fixed))
	add(card.Causes, view.Plain.Text(model.Plural(card.Causes, "cause")), "")
	add(card.Undecided, view.Plain.Text(model.Plural(card.Undecided, "answer")+" "+undecided), undecided)
	for _, rule := range card.Findings {
		facts = append(facts, link{Text: view.Broken.Text("! " + string(rule))})
	}
	if card.Version == card.Name {
		card.Version = ""
	}
	return scorecard{Name: card.Name, Version: card.Version, score: newScore(card.Passing, len(b.Comparison.Cases)), Facts: facts}
}

func (b *builder) addCauses() {
	causes := slices.Clone(b.Comparison.Causes)
	regressions := map[*compare.Cause]int{}
	for _, each := range causes {
		regressions[each] = len(view.RegressedIn(each))
	}
	slices.SortStableFunc(causes, func(a, b *compare.Cause) int { return regressions[b] - regressions[a] })
	shown, more := model.Head(causes, maxCauses)
	for _, each := range shown {
		told := cause{CauseStory: view.StoryOf(each, b.Reviews), Fixtures: b.linkTo("cause:"+each.ID, each.Sentence(), each.Cases)}
		if len(each.Parts) > 1 {
			told.Parts = b.partLinks(each)
		}
		b.Causes = append(b.Causes, told)
	}
	if more > 0 {
		b.leaveOut("the smallest "+model.Plural(more, "cause"), "triptych list --causes")
	}
}

func (b *builder) partLinks(whole *compare.Cause) (links []link) {
	parts, more := model.Head(whole.Parts, maxParts)
	for _, part := range parts {
		toPart := b.linkTo("cause:"+part.ID, part.Sentence(), part.Cases)
		toPart.Text = slices.Concat(view.Plain.Strong(model.Number(len(part.Cases))+"  "), view.Part(part))
		links = append(links, toPart)
	}
	if more > 0 {
		links = append(links, link{Text: view.Dim.Text("and " + model.Plural(more, "more part") + ": triptych list --causes --cause " + whole.ID)})
	}
	return links
}

func (b *builder) addDecisions() {
	var decided []compare.Decided
	for _, k := range b.Comparison.Cases {
		decided = append(decided, b.Reviews.Decided(k)...)
	}
	rulings, more := model.Head(append(view.RulingsOf(decided), view.AppliedRulings(b.Comparison, b.Reviews)...), maxDecisions)
	for _, ruled := range rulings {
		toCases := b.linkTo("decision:"+ruled.Cases[0].Fixture.ID, "decided as "+ruled.Ruling.String(), ruled.Cases)
		toCases.Text = view.Plain.Text(model.FirstFew(view.IDs(ruled.Cases)))
		b.Decisions = append(b.Decisions, decision{Ruled: ruled, Fixtures: toCases})
	}
	if more > 0 {
		b.leaveOut(model.Plural(more, "decision"), "triptych check --format json")
	}
	b.Progress = view.ReviewTotals(b.Reviews.Tally(b.Comparison.Cases, nil), b.Reviews.CountResolved())[0]
}

func (b *builder) addCoverage() {
	if b.Source.Coverage == nil {
		return
	}
	var more int
	b.contents.Coverage, more = view.CoverageOf(b.Source.Coverage).Page(maxCoverageRows)
	if more > 0 {
		b.leaveOut(model.Plural(more, "row")+" of coverage", "triptych coverage --all")
	}
}
