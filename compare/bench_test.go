package compare_test

import (
	"fmt"
	"slices"
	"testing"

	"triptych/compare"
	"triptych/fixtures/synthetic"
	"triptych/model"
)

func BenchmarkCompare(b *testing.B) {
	for _, shape := range []synthetic.Shape{
		{Fixtures: 5000, FailEvery: 150}, {Fixtures: 50_000, FailEvery: 150},
		{Fixtures: 5000, FailEvery: 1}, {Fixtures: 50_000, FailEvery: 1},
	} {
		b.Run(fmt.Sprintf("%d fixtures, 1 in %d fails", shape.Fixtures, shape.FailEvery), func(b *testing.B) {
			benchmarkCompare(b, shape.Workspace())
		})
	}
}

func benchmarkCompare(b *testing.B, workspace *model.Workspace) {
	b.Helper()
	b.ReportAllocs()
	for b.Loop() {
		compare.Evaluate(workspace, nil)
	}
}

func BenchmarkExtremeFixture(b *testing.B) {
	mismatch := func(want, got node) *scene { return newScene(accepted(want)).fails(rust, 0, accepted(got)) }
	wide := func(from int) node {
		fields := make([]model.Field, longList)
		for i := range fields {
			fields[i] = field(fmt.Sprint("f", i), number(from+i))
		}
		return record(fields...)
	}
	deep := func(values []int) node {
		tree := numbers(values...)
		for range 250 {
			tree = record(field("next", list(number(0), tree)))
		}
		return tree
	}
	base := count(0, longList)
	for _, test := range []struct {
		name  string
		scene *scene
	}{
		{"20,000 fields differ", mismatch(wide(0), wide(1))},
		{"20,000 slots collapse", collapsing(longList)},
		{"1,000 repeats differ", everVarying(1000)},
		{"one of 20,000 items differs at depth 500", mismatch(deep(base), deep(slices.Concat(base[:longList-1], []int{-1})))},
		{"20,000 items differ at depth 500", mismatch(deep(base), deep(count(longList, longList)))},
	} {
		b.Run(test.name, func(b *testing.B) { benchmarkCompare(b, &test.scene.Workspace) })
	}
}

const longList = 20_000

func count(from, length int) []int {
	values := make([]int, length)
	for i := range values {
		values[i] = from + i
	}
	return values
}
