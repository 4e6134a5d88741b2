package tui

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/charmbracelet/lipgloss"

	"triptych/compare"
	"triptych/compare/view"
	"triptych/model"
	"triptych/tui/internal/pages"
	"triptych/tui/internal/paint"
	"triptych/tui/internal/tree"
)

// ShowOptions choose what [Show] prints. Only Width is required.
type ShowOptions struct {
	Width int
	// Views are some of [Views]. None means the diff, and each view that shows something wrong.
	Views []string
	// Only zooms to the reference and one implementation, or to a pair such as "swift-rust".
	Only string
	// Before sets each result in the baseline beside the present one.
	Before bool
	// Unfold shows what is equal too.
	Unfold bool
	// Repeat counts from 1; 0 means the first that diverges.
	Repeat int
	// Against is "first", "previous" or "reference".
	Against string
	// Reviews, if set, gives each answer's decision.
	Reviews *compare.Reviews

	// brief folds away all that is equal.
	brief bool
}

// Views lists the names of a fixture's views.
func Views() (names []string) {
	for _, tab := range view.AllTabs() {
		names = append(names, strings.ToLower(string(tab)))
	}
	return names
}

// Show prints one fixture as the explorer draws it, in colour if w is a terminal.
func Show(w io.Writer, k *compare.Case, options ShowOptions) error {
	c := k.Comparison()
	const maxReasons = 100
	width := options.Width
	lines := pages.Title(k, nil, width)
	if c.IsPartial() {
		lines = append(lines, paint.Unsteady.Sentence("partial and unofficial: only "+model.FirstFew(c.Corpus.Implementations), width+1)...)
	}
	if c.Corpus.IsNormalized() {
		lines = append(lines, paint.Unsteady.Sentence(c.Corpus.NormalizedNote(), width+1)...)
	}
	lines = append(lines, pages.Reasons(k, nil, width, maxReasons)...)
	if agreement := paint.FirstFitting(view.Agreement(k), width-3); agreement != nil {
		lines = append(lines, agreement.Indent(3))
	}
	if answers := view.RightAnswersInBrief(k.Fixture); answers != nil {
		lines = append(lines, paint.Paragraph(paint.Gap(3), paint.Text(answers), width)...)
	}
	for _, decision := range view.Decisions(k, options.Reviews) {
		lines = append(lines, paint.Text(decision).Sentence(width+1)...)
	}
	for _, tab := range tabsToPrint(k, options.Views) {
		body, err := printTab(tab, k, options)
		if err != nil {
			return err
		}
		lines = slices.Concat(lines, []paint.Line{nil, inRule(paint.Bold.Text(string(tab)), width)}, body)
	}
	var text strings.Builder
	for line := range strings.SplitSeq(paint.NewTheme(lipgloss.NewRenderer(w), paint.Unknown).Render(lines, width), "\n") {
		text.WriteString(strings.TrimRight(line, " ") + "\n")
	}
	_, err := io.WriteString(w, text.String())
	return err
}

// tabsToPrint leaves out a view that the fixture does not have, unless it is the only view asked for.
func tabsToPrint(k *compare.Case, names []string) []view.Tab {
	tabs := view.Tabs(k)
	switch len(names) {
	case 0:
		return append([]view.Tab{view.DiffTab}, view.FlaggedTabs(k)...)
	case 1:
		tabs = view.AllTabs()
	}
	return slices.DeleteFunc(tabs, func(tab view.Tab) bool { return !slices.Contains(names, strings.ToLower(string(tab))) })
}

func printTab(tab view.Tab, k *compare.Case, options ShowOptions) ([]paint.Line, error) {
	switch tab {
	case view.DiffTab:
		return printDiff(k, options)
	case view.RepeatsTab:
		return printRepeats(k, options)
	case view.HistoryTab:
		return printPast(k, options), nil
	default:
		return drawPage(tab, k, nil, options.Reviews, options.Width), nil
	}
}

func printDiff(k *compare.Case, options ShowOptions) ([]paint.Line, error) {
	var trees [][]paint.Line
	if view.HasMany(k) && options.Only == "" && !options.Before {
		groups := view.Groups(k)
		for some := range slices.Chunk(groups, tree.ComfortableColumns(options.Width)-1) {
			trees = append(trees, printTree(view.NewTree(k, view.GroupColumns(some)...), options))
		}
		return append(listGroups(groups, options.Width), paint.Stack(trees...)...), nil
	}
	zooms, err := zoomsToPrint(k, options)
	for _, zoom := range zooms {
		trees = append(trees, printTree(view.NewTree(k, zoom.Columns...), options))
	}
	return paint.Stack(trees...), err
}

func zoomsToPrint(k *compare.Case, options ShowOptions) ([]view.Zoom, error) {
	all := view.Zooms(k)
	only := k.Answer(options.Only)
	pairs := k.Comparison().Pairs
	pair := slices.IndexFunc(pairs, func(pair compare.Pair) bool { return pair.Name == options.Only && k.Answers[pair.First].Result != nil })
	earlier := slices.DeleteFunc(slices.Clone(all), func(z view.Zoom) bool { return !z.Baseline })
	switch {
	case options.Before && only != nil && view.HasBaseline(only):
		return []view.Zoom{view.BaselineZoom(only)}, nil
	case options.Before && options.Only == "" && len(earlier) > 0:
		return earlier, nil
	case options.Before:
		return nil, fmt.Errorf("the baseline has no such result for %s", k.Fixture.ID)
	case only != nil:
		return []view.Zoom{view.AnswerZoom(only)}, nil
	case pair >= 0:
		return []view.Zoom{view.PairZoom(k, pairs[pair])}, nil
	case options.Only != "":
		return nil, fmt.Errorf("%s is no implementation, nor a pair with a result for its first", model.Name(options.Only))
	case tree.Fits(len(k.Answers)+1, options.Width):
		return all[:1], nil
	}
	// Too narrow for all at once: each answer at fault in turn.
	first := all[view.FirstAtFault(all, nil)].Name
	return slices.DeleteFunc(all, func(z view.Zoom) bool { return z.Baseline || !z.AtFault() && z.Name != first }), nil
}

func printTree(t *view.Tree, options ShowOptions) []paint.Line {
	if options.Unfold {
		t.ToggleAll()
	}
	if options.brief {
		t.FoldTo(0)
	}
	return tree.Print(t, options.Width)
}

func printRepeats(k *compare.Case, options ShowOptions) ([]paint.Line, error) {
	w := view.NewWalker(k)
	if w == nil || k.Answer(options.Only) != nil && !w.Choose(options.Only) {
		return []paint.Line{paint.Dim.Text(" " + cmp.Or(options.Only, "Each implementation") + " has no repeats: it did not run.")}, nil
	}
	if options.Repeat < 0 || options.Repeat > w.Count() {
		return nil, fmt.Errorf("there is no repeat %d: they go from 1 to %d", options.Repeat, w.Count())
	}
	if options.Repeat > 0 {
		w.GoTo(options.Repeat - 1)
	}
	if options.Against != "" {
		w.SetAgainst(view.Against(options.Against))
	}
	return slices.Concat(pages.Strips(w, options.Width, true), []paint.Line{nil}, printTree(w.Tree, options)), nil
}

// printPast lists each implementation's distinct answers, and diffs the latest of each that has had several.
func printPast(k *compare.Case, options ShowOptions) []paint.Line {
	w := view.NewPastWalker(k, nil)
	if w == nil || k.Answer(options.Only) != nil && !w.Choose(options.Only) {
		return []paint.Line{paint.Dim.Text(noPast)}
	}
	w.SetAgainst(view.Against(options.Against))
	var blocks [][]paint.Line
	for _, t := range w.All {
		if k.Answer(options.Only) != nil && t.Answer.Implementation != options.Only {
			continue
		}
		heading := paint.Spaced(2, paint.Bold.Text(t.Answer.Implementation), paint.Text(t.Unsteadiness())).Sentence(options.Width + 1)
		blocks = append(blocks, append(heading, pages.Events(t, options.Width)...))
		if len(t.Spans) > 1 {
			w.Choose(t.Answer.Implementation)
			blocks = append(blocks, printTree(w.Tree, options))
		}
	}
	return paint.Stack(blocks...)
}
