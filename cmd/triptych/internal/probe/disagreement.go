package probe

import (
	"bytes"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"triptych/compare/diff"
	"triptych/model"
	"triptych/model/failure"
)

// disagreement is the way in which implementations part on an input, less all that depends on how large that is.
type disagreement struct {
	// manners has, for each implementation, whom it agrees with and how it ended. It is empty for one that gave no answer.
	manners []string
	// contrast is set where two that ended alike gave other values. It is the first difference of the first two.
	contrast *contrast
	// kinds has the kind of each failure by implementation, and input the text that it was a failure on.
	kinds map[int]failure.Kind
	input []byte
}

type contrast struct {
	first, second int
	// what is the kind of difference and of the values, and fields the names on its path that do not come from the input.
	what   string
	fields []string
}

func brokeOff(r *model.Result) bool {
	return r.Status.Ran() && r.Actual.ExecutionState != model.Completed
}

// disagreementIn returns nil where all that answer agree, and none breaks off. To say INCOMPLETE is no answer.
func disagreementIn(f *model.Fixture, given answers) *disagreement {
	first := slices.IndexFunc(given, func(r *model.Result) bool { return r.Status.Ran() })
	if !slices.ContainsFunc(given, func(r *model.Result) bool {
		return brokeOff(r) || r.Status.Ran() && !r.Actual.Equal(given[first].Actual)
	}) {
		return nil
	}
	d := &disagreement{manners: mannersOf(given), kinds: map[int]failure.Kind{}, input: inputText(f)}
	for i, r := range given {
		if brokeOff(r) {
			d.kinds[i] = kindOf(r)
		}
	}
	for second, b := range given {
		for first, a := range given[:second] {
			if d.contrast == nil && a.Status.Ran() && b.Status.Ran() && endsAlike(a.Actual, b.Actual) && !a.Actual.Equal(b.Actual) {
				difference := diff.Differences(f, a.Actual, b.Actual)[0]
				d.contrast = &contrast{first, second, whatOf(difference), ownFields(f, difference)}
			}
		}
	}
	return d
}

func mannersOf(given answers) []string {
	manners := make([]string, len(given))
	for i, r := range given {
		if r.Status.Ran() {
			like := slices.IndexFunc(given, func(other *model.Result) bool { return other.Status.Ran() && other.Actual.Equal(r.Actual) })
			manners[i] = strconv.Itoa(like) + " " + endOf(r)
		}
	}
	return manners
}

// endOf says how an answer ended. Of a crash's line it has only the first word, which is the
// kind of error in most languages, since the rest may repeat the input. Of a rejection's it has two.
func endOf(r *model.Result) string {
	if !brokeOff(r) && r.Actual.Artifact != nil {
		return r.Actual.Outcome
	}
	kind, most := kindOf(r), 2
	if brokeOff(r) {
		most = 1
	}
	words := wordsOf(kind)
	return strings.Join(append([]string{r.Reason, r.Actual.Outcome, r.Actual.StableFailure.Reason, kind.End}, words[:min(len(words), most)]...), " ")
}

func whatOf(d diff.Difference) string {
	if d.Kind == diff.Missing || d.Kind == diff.Additional {
		return string(d.Kind)
	}
	return string(d.Kind) + " " + d.Want.Signature() + " " + d.Got.Signature()
}

var fieldInPattern = regexp.MustCompile(`[\pL\pN_-]+`)

func ownFields(f *model.Fixture, d diff.Difference) []string {
	var input []byte
	for _, in := range f.Input {
		if in.Source == "" { // a typed protocol's names are its own, wherever else they stand
			input = in.Value.AppendPlain(input)
		}
	}
	return slices.DeleteFunc(fieldInPattern.FindAllString(d.Pattern, -1), func(name string) bool { return bytes.Contains(input, []byte(name)) })
}

// holdsIn reports whether the same implementations part in the same way on another input.
func (d *disagreement) holdsIn(f *model.Fixture, given answers) bool {
	given = slices.Clone(given)
	for i, manner := range d.manners {
		if manner == "" {
			given[i] = &model.Result{Status: model.Skipped}
		}
	}
	if !slices.Equal(d.manners, mannersOf(given)) {
		return false
	}
	// Otherwise shrinking could slip from one panic to another.
	for i, kind := range d.kinds {
		if !sameWords(kind, kindOf(given[i]), slices.Concat(d.input, inputText(f))) {
			return false
		}
	}
	c := d.contrast
	return c == nil || slices.ContainsFunc(diff.Differences(f, given[c.first].Actual, given[c.second].Actual), func(other diff.Difference) bool {
		fields := fieldInPattern.FindAllString(other.Pattern, -1)
		return whatOf(other) == c.what && !slices.ContainsFunc(c.fields, func(name string) bool { return !slices.Contains(fields, name) })
	})
}

// String is the same for disagreements that could be one fault.
func (d *disagreement) String() string {
	text := strings.Join(d.manners, "\n")
	if d.contrast != nil {
		text += "\n" + d.contrast.what
	}
	return text
}

// patternOf sums up answers, so that an input that reaches new behaviour can be told.
func patternOf(given answers) string {
	var pattern []string
	for i, r := range given {
		pattern = append(append(pattern, wordsOf(kindOf(r))...), r.Actual.Outcome, r.Actual.StableFailure.Reason)
		if i > 0 && r.Actual.Equal(given[0].Actual) {
			continue
		}
		var kinds []string
		r.Actual.Artifact.Walk(func(n *model.Node) bool {
			if kind := string(n.Kind) + n.Type; !slices.Contains(kinds, kind) {
				kinds = append(kinds, kind)
			}
			return true
		})
		slices.Sort(kinds)
		pattern = append(append(pattern, kinds...), r.Actual.StableFailure.Field)
	}
	return strings.Join(pattern, "\n")
}

// sides says only who agrees with whom.
func (d *disagreement) sides() (text string) {
	for _, manner := range d.manners {
		like, _, _ := strings.Cut(manner, " ")
		text += like + " "
	}
	return text
}

func endsAlike(a, b *model.Observation) bool {
	return a.ExecutionState == b.ExecutionState && a.Outcome == b.Outcome && a.StableFailure.Reason == b.StableFailure.Reason
}

// allRight reports whether every answer is one of a fixture's several right ones.
func allRight(f *model.Fixture, given answers) bool {
	return len(f.Alternatives) > 0 && !slices.ContainsFunc(given, func(r *model.Result) bool { return r.Status.Ran() && !f.Accepts(r.Actual) })
}
