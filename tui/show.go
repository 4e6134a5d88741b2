package tui

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/charmbracelet/lipgloss"

	"triptych/compare"
	"triptych/model"
	"triptych/tui/internal/pages"
	"triptych/tui/internal/paint"
	"triptych/tui/internal/tree"
	"triptych/tui/internal/walker"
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
	// Reviews, if set, gives each answer's decision, in place of the fixture's one review.
	Reviews *compare.Reviews
}

// Views lists the names of a fixture's views.
func Views() []string {
	names := make([]string, len(viewNames))
	for i, name := range viewNames {
		names[i] = strings.ToLower(name)
	}
	return names
}

// Show prints one fixture as the explorer draws it, in colour where w is a terminal.
func Show(w io.Writer, c *compare.Comparison, k *compare.Case, review compare.Review, options ShowOptions) error {
	const mostReasons = 100
	width, decided := options.Width, options.Reviews.Decided(k)
	if decided == nil && review.Decision != nil {
		decided = []compare.Decided{{Answer: &compare.Answer{Case: k}, Review: review}}
	}
	lines := pages.Title(k, nil, width)
	if c.IsPartial() {
		lines = append(lines, paint.Paragraph(paint.Gap(1), paint.Unsteady.Text("partial and unofficial: only "+model.Some(c.Corpus.Implementations)), width)...)
	}

	lines = append(lines, pages.Why(k, nil, width, mostReasons)...)
	if pairs := pages.Pairs(k, width-3); pairs != nil {
		lines = append(lines, paint.Join(paint.Gap(3), pairs))
	}
	for _, decision := range pages.Decisions(decided) {
		lines = append(lines, paint.Paragraph(paint.Gap(1), decision, width)...)
	}
	flagged := viewsWithFindings(k)
	for at, name := range Views() {
		v := view(at)
		if !slices.Contains(options.Views, name) && (len(options.Views) > 0 || v != diffView && !flagged[v]) || v == logView && !flagged[v] && len(options.Views) > 1 {
			continue
		}
		body, err := printView(v, k, decided, options)
		if err != nil {
			return err
		}
		lines = slices.Concat(lines, []paint.Line{nil, inRule(paint.Bold.Text(viewNames[v]), width)}, body)
	}
	var text strings.Builder
	for line := range strings.SplitSeq(paint.NewTheme(lipgloss.NewRenderer(w), paint.Unknown).Render(lines, width), "\n") {
		text.WriteString(strings.TrimRight(line, " ") + "\n")
	}
	_, err := io.WriteString(w, text.String())
	return err
}

func printView(v view, k *compare.Case, decided []compare.Decided, options ShowOptions) ([]paint.Line, error) {
	switch v {
	case diffView:
		return printDiff(k, options)
	case repeatsView:
		return printRepeats(k, options)
	default:
		return page(v, k, nil, decided, options.Width), nil
	}
}

func printDiff(k *compare.Case, options ShowOptions) (lines []paint.Line, err error) {
	if hasMany(k) && options.Only == "" && !options.Before {
		return printGroups(k, options), nil
	}
	chosen, err := zoomsToPrint(k, options)
	for i, z := range chosen {
		if i > 0 {
			lines = append(lines, nil)
		}
		lines = append(lines, printTree(tree.New(k, z.columns()...), options)...)
	}
	return lines, err
}

// printGroups prints every distinct answer of many implementations, as many at a time as fit.
func printGroups(k *compare.Case, options ShowOptions) []paint.Line {
	window := groupWindow{groups: lettered(k), room: tree.Roomy(options.Width) - 1}
	lines := roll(window.groups, options.Width)
	for ; window.first < len(window.groups); window.first += window.room {
		lines = append(append(lines, printTree(tree.New(k, window.columns()...), options)...), nil)
	}
	return lines[:len(lines)-1]
}

func zoomsToPrint(k *compare.Case, options ShowOptions) ([]zoom, error) {
	all, only := zoomsOf(k), k.Answer(options.Only)
	pairs := k.Comparison().Pairs
	pair := slices.IndexFunc(pairs, func(pair compare.Pair) bool { return pair.Name == options.Only && k.Answers[pair.First].Result != nil })
	earlier := slices.DeleteFunc(slices.Clone(all), func(z zoom) bool { return !z.earlier })
	switch {
	case options.Before && only != nil && hasEarlier(only):
		return []zoom{earlierZoom(only)}, nil
	case options.Before && options.Only == "" && len(earlier) > 0:
		return earlier, nil
	case options.Before:
		return nil, fmt.Errorf("the baseline has no such result for %s", k.Fixture.ID)
	case only != nil:
		return []zoom{answerZoom(only)}, nil
	case pair >= 0:
		return []zoom{pairZoom(k, pairs[pair])}, nil
	case options.Only != "":
		return nil, fmt.Errorf("%s is no implementation, nor a pair with a result for its first", model.Name(options.Only))
	case tree.Fits(len(k.Answers)+1, options.Width):
		return all[:1], nil
	}
	// Too narrow for all at once: each answer at fault in turn.
	first := all[firstAtFault(all, nil)].name
	return slices.DeleteFunc(all, func(z zoom) bool { return z.earlier || !z.atFault() && z.name != first }), nil
}

func printTree(view *tree.View, options ShowOptions) []paint.Line {
	if options.Unfold {
		view.ToggleAll()
	}
	return view.Print(options.Width)
}

func printRepeats(k *compare.Case, options ShowOptions) ([]paint.Line, error) {
	w := walker.New(k)
	if k.Answer(options.Only) != nil && !w.Choose(options.Only) || w.Tree == nil {
		return []paint.Line{paint.Dim.Text(" " + cmp.Or(options.Only, "Each implementation") + " has no repeats: it did not run.")}, nil
	}
	if options.Repeat < 0 || options.Repeat > w.Count() {
		return nil, fmt.Errorf("there is no repeat %d: they go from 1 to %d", options.Repeat, w.Count())
	}
	if options.Repeat > 0 {
		w.GoTo(options.Repeat - 1)
	}
	if options.Against != "" {
		w.HoldAgainst(walker.Against(options.Against))
	}
	return slices.Concat(w.Strips(options.Width, true), []paint.Line{nil}, printTree(w.Tree, options)), nil
}
