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
	"triptych/tui/internal/look"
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
	width := options.Width
	lines := append([]paint.Line{pages.Title(k, nil, width)}, pages.Why(k, width, mostReasons)...)
	if pairs := pages.Pairs(c, k, width-3); pairs != nil {
		lines = append(lines, paint.Join(paint.Gap(3), pairs))
	}
	if review.Decision != nil {
		lines = append(lines, paint.Paragraph(paint.Gap(1), look.Review(review), width)...)
	}
	flagged := viewsWithFindings(k)
	for view, name := range Views() {
		if !slices.Contains(options.Views, name) && (len(options.Views) > 0 || view != diffView && !flagged[view]) {
			continue
		}
		body, err := printView(view, c, k, review, options)
		if err != nil {
			return err
		}
		lines = slices.Concat(lines, []paint.Line{nil, inRule(paint.Bold.Text(viewNames[view]), width)}, body)
	}
	var text strings.Builder
	for line := range strings.SplitSeq(paint.NewTheme(lipgloss.NewRenderer(w), paint.Unknown).Render(lines, width), "\n") {
		text.WriteString(strings.TrimRight(line, " ") + "\n")
	}
	_, err := io.WriteString(w, text.String())
	return err
}

func printView(view int, c *compare.Comparison, k *compare.Case, review compare.Review, options ShowOptions) ([]paint.Line, error) {
	switch view {
	case diffView:
		return printDiff(k, options)
	case repeatsView:
		return printRepeats(k, options)
	}
	return page(view, c, k, review, options.Width), nil
}

func printDiff(k *compare.Case, options ShowOptions) ([]paint.Line, error) {
	all := zoomsOf(k)
	chosen := slices.DeleteFunc(slices.Clone(all), func(z zoom) bool {
		switch {
		case z.earlier != options.Before:
			return true
		case options.Only != "":
			return z.name != options.Only && (z.side == nil || z.side.Implementation != options.Only)
		case options.Before:
			return false
		case tree.Fits(len(k.Sides)+1, options.Width):
			return z.name != all[0].name
		}
		// Too narrow for all at once: each side at fault in turn.
		return z.side == nil || len(z.side.Findings) == 0 && z.name != all[firstAtFault(all, "")].name
	})
	switch {
	case len(chosen) == 0 && options.Before:
		return nil, fmt.Errorf("the baseline has no such result for %s", k.Fixture.ID)
	case len(chosen) == 0:
		return nil, fmt.Errorf("%s is no implementation, nor a pair with a result for its first", model.Name(options.Only))
	}
	var lines []paint.Line
	for i, z := range chosen {
		if i > 0 {
			lines = append(lines, nil)
		}
		lines = append(lines, printTree(tree.New(k, z.columns()...), options)...)
	}
	return lines, nil
}

func printTree(view *tree.View, options ShowOptions) []paint.Line {
	if options.Unfold {
		view.ToggleAll()
	}
	return view.Print(options.Width)
}

func printRepeats(k *compare.Case, options ShowOptions) ([]paint.Line, error) {
	w := walker.New(k)
	if k.Side(options.Only) != nil && !w.Choose(options.Only) || w.Tree == nil {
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
