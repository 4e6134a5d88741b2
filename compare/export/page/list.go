package page

import (
	"fmt"
	"slices"

	"triptych/compare"
	"triptych/compare/internal/lists"
	"triptych/compare/view"
	"triptych/model"
)

// The labels that a list can be narrowed to, besides the classes and the changes.
const (
	everything = "all"
	notPassing = "not passing"
	undecided  = "undecided"
)

// fixtureList holds the list by columns, which packs and unpacks far better than by rows.
type fixtureList struct {
	IDs []string `json:"ids"`
	// Titles are what the ids lack; empty where they lack nothing.
	Titles []string `json:"titles"`
	// Rows are indexes into Shapes.
	Rows   []int      `json:"rows"`
	Shapes []rowShape `json:"shapes"`
	// Dossiers are places on the shelf, or -1.
	Dossiers       []int `json:"dossiers"`
	DossiersPerBox int   `json:"dossiersPerBox"`
	// Heads name the columns of a shape's marks.
	Heads []string `json:"heads"`
	// Labels are those that occur, in the order in which they are offered. The list starts with the first.
	Labels []string `json:"labels"`
}

// rowShape is what many rows have in common.
type rowShape struct {
	Glyph  view.Text   `json:"glyph"`
	Review view.Text   `json:"review,omitzero"`
	Marks  []view.Text `json:"marks"`
	// Aspects has the fixture as a whole, and then each implementation's answer.
	Aspects []aspect `json:"aspects"`
}

type aspect struct {
	Labels []string  `json:"labels"`
	What   string    `json:"what,omitzero"`
	Since  view.Text `json:"since,omitzero"`
}

func (b *builder) fixtureList(shelf dossierShelf) fixtureList {
	cases := b.catalog.Cases
	list := fixtureList{IDs: view.IDs(cases), Dossiers: slices.Repeat([]int{-1}, len(cases)), DossiersPerBox: dossiersPerBox, Heads: b.Implementations}
	if len(b.Implementations) > view.FewImplementations {
		list.Heads = []string{"failing"}
	}
	for place, k := range shelf.cases {
		list.Dossiers[b.positions[k.Index]] = place
	}
	shapes := map[string]int{}
	for _, k := range cases {
		key := b.shapeKey(k)
		if _, isKnown := shapes[key]; !isKnown {
			shapes[key] = len(list.Shapes)
			list.Shapes = append(list.Shapes, b.shapeOf(k))
		}
		list.Rows = append(list.Rows, shapes[key])
		list.Titles = append(list.Titles, b.catalog.Describe(k))
	}
	list.Labels = offeredLabels(list.Shapes)
	return list
}

// shapeKey spares working out the shape of most fixtures, which pass and have nothing else to say.
func (b *builder) shapeKey(k *compare.Case) string {
	isUnchanged := k.Change == "" || k.Change == compare.Same
	if k.Class == compare.Pass && isUnchanged && b.Reviews.Decided(k) == nil {
		return ""
	}
	return fmt.Sprintf("%#v", b.shapeOf(k))
}

func (b *builder) shapeOf(k *compare.Case) rowShape {
	shape := rowShape{Glyph: view.Glyph(k.Class), Marks: lists.Map(k.Answers, view.AnswerMark)}
	if view.HasMany(k) {
		failing := len(k.Answers) - lists.CountFunc(k.Answers, (*compare.Answer).Passes)
		shape.Marks = []view.Text{view.ClassTone(k.Class).Text(view.Share(failing, len(k.Answers)))}
	}
	state := b.Reviews.Of(k).State
	if b.Reviews.Decided(k) != nil {
		shape.Review = view.ReviewMark(state)
	}
	whole := aspect{Labels: labelsOf(k.Class, k.Change, state), What: whatIsWrong(k)}
	answers := lists.Map(k.Answers, b.aspectOf)
	if at := slices.IndexFunc(answers, func(a aspect) bool { return a.Since != nil }); at >= 0 {
		whole.Since = answers[at].Since
	}
	shape.Aspects = append([]aspect{whole}, answers...)
	return shape
}

// whatIsWrong leads with who has regressed, since a cause alone may blame the reference, or another implementation.
func whatIsWrong(k *compare.Case) string {
	if len(k.Causes) == 0 {
		return ""
	}
	what := k.Causes[0].Sentence()
	if regressed := k.Changed(compare.Regressed); regressed != nil && regressed[0].Cause != nil {
		what = regressed[0].Cause.Sentence()
		if len(regressed[0].Cause.Implementations) == 0 {
			what = model.FirstFew(regressed.Implementations()) + " regressed, and now " + what
		}
	}
	if more := len(k.Causes) - 1; more > 0 {
		what += "; " + model.Plural(more, "more cause")
	}
	return what
}

func (b *builder) aspectOf(a *compare.Answer) aspect {
	told := aspect{Labels: labelsOf(a.Class, a.Change, b.Reviews.OfAnswer(a).State)}
	if !a.Passes() {
		told.What = a.Cause.Text
		told.Since = view.FailingSince(a)
		if told.Since == nil && a.Result != nil && b.Comparison.History().HasSeveralRuns(a.Implementation) {
			told.Since = view.Dim.Text("its first run")
		}
	}
	return told
}

func labelsOf(class compare.Class, change compare.Change, state compare.ReviewState) []string {
	labels := []string{everything, string(class)}
	if class != compare.Pass {
		labels = append(labels, notPassing)
	}
	if class != compare.Pass && state != compare.Fresh {
		labels = append(labels, undecided)
	}
	if change != "" && change != compare.Same {
		labels = append(labels, string(change))
	}
	return labels
}

func offeredLabels(shapes []rowShape) []string {
	occurs := map[string]bool{everything: true}
	for _, shape := range shapes {
		for _, each := range shape.Aspects {
			for _, label := range each.Labels {
				occurs[label] = true
			}
		}
	}
	classes := lists.Map(compare.Classes(), func(class compare.Class) string { return string(class) })
	changes := lists.Map(compare.Changes(), func(change compare.Change) string { return string(change) })
	return lists.Filter(slices.Concat([]string{notPassing, everything, undecided}, classes, changes), func(label string) bool { return occurs[label] })
}
