package compare_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"triptych/compare"
	"triptych/model"
)

func sentences(c *compare.Comparison) []string {
	var all []string
	for _, cause := range c.Causes {
		all = append(all, fmt.Sprint(len(cause.Cases), " ", cause.Sentence()))
	}
	return all
}

func TestMismatchesAreToldPlainly(t *testing.T) {
	scopes := func(value node) *model.Observation { return accepted(record(field("scopes", value))) }
	bytes := func(hex string) *model.Observation { return accepted(&model.Node{Kind: model.Bytes, Value: hex}) }
	role := func(token string) node { return &model.Node{Kind: model.Variant, Type: "Role", Value: token} }
	for _, test := range []struct {
		want, got     *model.Observation
		text, summary string
	}{
		{accepted(nil), &model.Observation{ExecutionState: model.Crashed}, "crashed", "crashed"},
		{accepted(nil), rejected("notSupported"), "rejected (notSupported) where the reference accepts", "rejected: notSupported"},
		{rejected("expired"), accepted(number(1)), "accepted where the reference rejects (expired)", "accepted, not rejected"},
		{rejected("expired"), rejected("internal"), "failed with internal, not expired", "failed with internal"},
		{scopes(numbers(1, 2)), scopes(numbers()), "left out items of artifact.scopes", "no items in scopes"},
		{scopes(numbers(1, 2)), scopes(numbers(2)), "left out items of artifact.scopes", "missing items in scopes"},
		{scopes(numbers(1, 2)), scopes(numbers(2, 1, 3)), "returned extra items in artifact.scopes", "extra items in scopes"},
		{scopes(numbers(1, 2)), scopes(numbers(2, 1)), "ordered artifact.scopes differently", "order of scopes"},
		{scopes(numbers(1, 2)), scopes(numbers(1, 3)), "gave another integer at artifact.scopes[]", "value of scopes"},
		{scopes(list(some(text("x")))), scopes(list(some(nil))), "gave no value in artifact.scopes[]", "empty scopes"},
		{scopes(numbers()), scopes(set()), "gave set instead of list at artifact.scopes", "set, not list, at scopes"},
		{scopes(role("admin")), scopes(role("guest")), "gave guest instead of admin at artifact.scopes", "scopes guest"},
		{bytes("00ff10"), bytes("00ff11"), "gave other bytes at artifact", "bytes differ at offset 2"},
		{accepted(slots("a", "b")), accepted(slots("a", "a")), "collapsed slots at artifact.s1", "slots collapsed"},
		{accepted(record()), accepted(record(field("\x1b[2J", number(1)))), `added artifact["\x1b[2J"]`, `extra "\x1b[2J"`},
	} {
		c := newScene(test.want).fails(rust, 0, test.got).compare()
		expect(t, "causes", sentences(c), []string{"1 rust " + test.text})
		expect(t, "summary", c.Cases[0].Summary(), test.summary)
	}
}

func TestCausesMergeOnlyOverTheSameFixtures(t *testing.T) {
	s := twoFixtures().fails(swift, 1, rejected("x"))
	for fixture := range 2 {
		s.fails(rust, fixture, rejected("x")).fails(dotnet, fixture, rejected("x"))
	}
	s.says(swift, 1, model.Fail).Actual = rejected("y")
	c := s.compare()
	expect(t, "causes", sentences(c), []string{
		"2 rust and dotnet rejected (x) where the reference accepts",
		"1 swift rejected (y) where the reference accepts",
	})
	expect(t, "causes of each case", []int{len(c.Cases[0].Causes), len(c.Cases[1].Causes)}, []int{1, 2})

	c = twoFixtures().fails(swift, 0, rejected("x")).fails(rust, 1, rejected("x")).compare()
	expect(t, "one symptom in other fixtures", len(c.Causes), 2)
	expect(t, "ids differ", c.Causes[0].ID != c.Causes[1].ID, true)
}

func TestACauseKeepsItsID(t *testing.T) {
	one := twoFixtures().fails(rust, 1, rejected("x")).compare()
	more := twoFixtures().fails(rust, 0, rejected("x")).fails(rust, 1, rejected("x")).fails(swift, 0, rejected("y")).compare()
	expect(t, "id", more.Causes[0].ID, one.Causes[0].ID)
}

func TestQuarantineBlamesTheFixture(t *testing.T) {
	s := twoFixtures()
	for side := range s.Reports {
		s.fails(side, 0, accepted(number(2))).fails(side, 1, accepted(number(3)))
	}
	s.result(rust).Diagnostics = []string{"panic"}
	c := s.compare()
	expect(t, "causes", sentences(c), []string{
		"2 the reference is in doubt: all implementations gave another integer at artifact",
		"1 rust leaked a diagnostic",
	})
	expect(t, "at fault", c.Causes[0].Implementations, nil)
}

func TestOneBugAtManyPathsIsOneCause(t *testing.T) {
	causesOf := func(keys ...string) []string {
		references := make([]*model.Observation, len(keys))
		for i, key := range keys {
			references[i] = accepted(record(field(key, number(1))))
		}
		s := newScene(references...)
		for i, key := range keys {
			s.fails(rust, i, accepted(record(field(key, text("1")))))
		}
		return sentences(s.compare())
	}
	expect(t, "five paths", len(causesOf("a", "b", "c", "d", "e")), 5)
	expect(t, "six, and one that recurs", causesOf("a", "b", "c", "d", "e", "f", "id", "id"), []string{
		"6 rust gave string instead of integer at various paths",
		"2 rust gave string instead of integer at artifact.id",
	})
}

func TestALongPathLeavesACauseShort(t *testing.T) {
	long := record(field(strings.Repeat("é", 10_000), number(1)))
	k := newScene(accepted(long)).fails(rust, 0, accepted(record())).first()
	checkExplained(t, k)
	if sentence := k.Causes[0].Sentence(); len(sentence) > 200 || !slices.Contains([]rune(sentence), '…') {
		t.Errorf("not shortened: %s", sentence)
	}
}

func TestACauseBindsOnlyItsOwnAnswersAndOpensIntoParts(t *testing.T) {
	url := func(href, host, path string) *model.Observation {
		return accepted(record(field("href", text(href)), field("host", text(host)), field("path", text(path))))
	}
	right := url("a", "b", "c")
	c := newScene(right, right, right).fails(rust, 0, url("x", "x", "c")).fails(rust, 1, url("x", "b", "x")).fails(rust, 2, url("y", "b", "y")).fails(swift, 0, rejected("z")).compare()
	cause := c.Causes[0]
	expect(t, "bound", compare.Group(cause.Answers(c.Cases[0])).Implementations(), []string{"rust"})
	var parts []string
	for _, part := range cause.Parts {
		parts = append(parts, fmt.Sprint(len(part.Cases), part.Paths, c.Cause(part.ID) == part))
	}
	expect(t, "parts", parts, []string{"2 [artifact.href artifact.path] true", "1 [artifact.host artifact.href] true"})
}

func TestNoTwoPairsShareAName(t *testing.T) {
	s := twoFixtures()
	s.Corpus.Implementations = []string{"go", "go-x", "x-rs", "rs"}
	var names []string
	for _, pair := range s.compare().Pairs {
		names = append(names, pair.Name)
	}
	expect(t, "names", names, []string{"go-go-x", "go/x-rs", "go-rs", "go-x-x-rs", "go-x/rs", "x-rs-rs"})
}

func TestAnAnswerWithoutAResultDiffersNowhere(t *testing.T) {
	s := twoFixtures().fails(swift, 0, accepted(number(2)))
	s.Reports[rust].Results = nil
	diff := s.first().Diff()
	expect(t, "swift", located(diff.Differences(1+swift)), []string{"value status", "value artifact"})
	expect(t, "rust", located(diff.Differences(1+rust)), nil)
}

// anyTree draws from few values, so that two trees often differ in only one way.
func anyTree(t *rapid.T, depth int) node {
	if depth == 0 {
		return rapid.SampledFrom([]node{number(0), number(1), text("0"), slot("a"), slot("b"), some(nil)}).Draw(t, "leaf")
	}
	var items []node
	var fields []model.Field
	for range rapid.IntRange(0, 3).Draw(t, "children") {
		child := anyTree(t, depth-1)
		items = append(items, child)
		fields = append(fields, field(rapid.SampledFrom([]string{"x", "y"}).Draw(t, "name"), child))
	}
	return rapid.SampledFrom([]node{list(items...), set(items...), record(fields...), some(list(items...))}).Draw(t, "tree")
}

func TestEveryMismatchHasOneCauseAndASummary(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		k := newScene(accepted(anyTree(t, 2))).fails(rust, 0, accepted(anyTree(t, 2))).first()
		if len(k.Causes) != 1 || k.Summary() == "" {
			t.Fatalf("causes %v, summary %q", k.Causes, k.Summary())
		}
	})
}
