package tui

import (
	"fmt"
	"strings"
	"testing"

	"github.com/muesli/termenv"

	"triptych/fixtures/synthetic"
	"triptych/model"
	"triptych/tui/internal/paint"
)

func openLarge(b *testing.B, workspace *model.Workspace) *driver {
	b.Helper()
	d := open(b, workspace, nil)
	d.renderer.SetColorProfile(termenv.TrueColor)
	d.theme = paint.NewTheme(d.renderer, paint.Dark)
	d.resize(200, 50)
	return d
}

// timeKeys times one key, from its press to the finished frame, going round a script.
func timeKeys(b *testing.B, d *driver, name, setup, script string) {
	b.Helper()
	d.keys(setup) // Later benchmarks build on it, also when -bench leaves this one out.
	b.Run(name, func(b *testing.B) {
		keys := strings.Fields(script)
		for i := 0; b.Loop(); i++ {
			d.keys(keys[i%len(keys)])
		}
	})
}

func BenchmarkList(b *testing.B) {
	for _, failEvery := range []int{150, 1} {
		b.Run(fmt.Sprintf("50000 fixtures, 1 in %d failing", failEvery), func(b *testing.B) {
			d := openLarge(b, synthetic.Shape{Fixtures: 50_000, FailEvery: failEvery}.Workspace())
			timeKeys(b, d, "move", "", "j j j j k k k k")
			timeKeys(b, d, "next unreviewed", "", "u")
			timeKeys(b, d, "group", "", "tab")
			timeKeys(b, d, "filter by word", "/ 1", "2 backspace")
			timeKeys(b, d, "filter by path", "esc / path:a", "r backspace")
			timeKeys(b, d, "next fixture", "esc u enter", "] ] [ [")
		})
	}
}

// largeArtifact is about 2 MB as JSON, with one leaf that differs by variation.
func largeArtifact(variation int) *model.Node {
	list := &model.Node{Kind: model.List}
	for i := range 10_000 {
		value := fmt.Sprint("value ", i)
		if i%2500 == 1200 {
			value += strings.Repeat("!", variation)
		}
		list.Items = append(list.Items, &model.Node{Kind: model.Record, Type: "Entry", Fields: []model.Field{
			{Name: "id", Value: text(fmt.Sprint("entry-", i))}, {Name: "value", Value: text(value)},
		}})
	}
	return list
}

func BenchmarkDiff(b *testing.B) {
	b.Run("2 MB tree", func(b *testing.B) {
		reference := largeArtifact(0)
		d := openLarge(b, oneFixture(reference, reference, largeArtifact(1), reference))
		timeKeys(b, d, "move", "enter", "j j j j k k k k")
		timeKeys(b, d, "next difference", "", "n")
		timeKeys(b, d, "move with all unfolded", "e", "j j j j k k k k")
		timeKeys(b, d, "fold", "n k k", "enter")
		timeKeys(b, d, "zoom", "e", "z")
	})
	b.Run("2 MB string", func(b *testing.B) {
		half := strings.Repeat("x", 1<<20)
		reference := text(half + "a" + half)
		timeKeys(b, openLarge(b, oneFixture(reference, reference, text(half+"b"+half), reference)), "move", "enter", "j k")
	})
}

func BenchmarkOpenList20000(b *testing.B) {
	const count = 20_000
	reference := numbers(count, func(i int) int { return 2 * i })
	for _, shape := range []struct {
		name string
		list *model.Node
	}{
		{"equal", numbers(count, func(i int) int { return 2 * i })},
		{"one insertion", numbers(count+1, func(i int) int { return min(2*i, max(2*i-2, count-1)) })},
		{"reversed", numbers(count, func(i int) int { return 2 * (count - 1 - i) })},
		{"wholly different", numbers(count, func(i int) int { return 2*i + 1 })},
	} {
		d := openLarge(b, oneFixture(reference, reference, shape.list, reference))
		b.Run(shape.name, func(b *testing.B) {
			for b.Loop() {
				d.keys("enter esc")
			}
		})
		timeKeys(b, d, shape.name+", then move", "enter", "j j j j k k k k")
	}
}

func BenchmarkManyImplementations(b *testing.B) {
	d := openLarge(b, synthetic.Shape{Fixtures: 2000, FailEvery: 3, Others: 51}.Workspace())
	timeKeys(b, d, "move", "", "j j j j k k k k")
	timeKeys(b, d, "next unreviewed", "", "u")
	timeKeys(b, d, "filter", "/ rust:fai", "l backspace")
	timeKeys(b, d, "next fixture", "esc enter", "] ] [ [")
	timeKeys(b, d, "next cause", "esc 2", "j j k k")
	timeKeys(b, d, "next implementation", "5", "j j k k")
}
