package probe

import (
	"bytes"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"triptych/compare"
	"triptych/compare/diff"
	"triptych/model"
	"triptych/model/failure"
)

// disagreement describes how implementations differ on an input, in terms that survive shrinking.
type disagreement struct {
	// stances has one entry for each implementation. It is zero for one that gave no answer.
	stances []stance
	// valueDiff is set when two implementations had the same outcome but different values.
	valueDiff *valueDiff
	// kinds has the kind of each crash or bad reply, by implementation.
	kinds map[int]failure.Kind
	input []byte
}

// stance is an implementation's part in a disagreement.
type stance struct {
	// side is the index of the first implementation that gave the same answer, plus 1.
	side    int
	outcome string
}

// valueDiff is the first difference between the values of two implementations.
type valueDiff struct {
	first, second int
	// kind names the kind of difference and the types of the values.
	kind string
	// fields are the names on its path that do not come from the input.
	fields []string
}

func ran(r *model.Result) bool { return r.Status.Ran() }

// aborted reports whether a result is a crash, a time-out or a bad reply.
func aborted(r *model.Result) bool { return ran(r) && r.Actual.ExecutionState != model.Completed }

// disagreementIn returns nil if all answers agree and none aborted. An INCOMPLETE result is not an answer.
func disagreementIn(f *model.Fixture, results answers) *disagreement {
	first := slices.IndexFunc(results, ran)
	dissents := func(r *model.Result) bool { return ran(r) && !r.Actual.Equal(results[first].Actual) }
	if !slices.ContainsFunc(results, aborted) && !slices.ContainsFunc(results, dissents) {
		return nil
	}
	d := &disagreement{stances: stancesOf(results), kinds: map[int]failure.Kind{}, input: inputText(f.Input)}
	for second, b := range results {
		if aborted(b) {
			d.kinds[second] = kindOf(b)
		}
		for first, a := range results[:second] {
			if d.valueDiff == nil && ran(a) && ran(b) && sameOutcome(a.Actual, b.Actual) && !a.Actual.Equal(b.Actual) {
				difference := diff.Differences(f, a.Actual, b.Actual)[0]
				d.valueDiff = &valueDiff{first, second, kindOfDiff(difference), ownFields(f, difference)}
			}
		}
	}
	return d
}

func stancesOf(results answers) []stance {
	stances := make([]stance, len(results))
	for i, r := range results {
		if ran(r) {
			first := slices.IndexFunc(results, func(other *model.Result) bool { return ran(other) && other.Actual.Equal(r.Actual) })
			stances[i] = stance{side: first + 1, outcome: outcomeOf(r)}
		}
	}
	return stances
}

// outcomeOf sums up how an answer ended. It keeps the first word of a crash's message, which
// is usually the type of the error, and two of a rejection's. The rest may repeat the input.
func outcomeOf(r *model.Result) string {
	maxWords := 2
	if aborted(r) {
		maxWords = 1
	} else if r.Actual.Artifact != nil {
		return r.Actual.Outcome
	}
	kind := kindOf(r)
	words := wordsOf(kind)
	return fmt.Sprintln(r.Reason, r.Actual.Outcome, r.Actual.StableFailure.Reason, kind.End, words[:min(len(words), maxWords)])
}

func kindOfDiff(d diff.Difference) string {
	if d.Kind == diff.Missing || d.Kind == diff.Additional {
		return string(d.Kind)
	}
	return string(d.Kind) + " " + d.Want.Signature() + " " + d.Got.Signature()
}

var fieldInPattern = regexp.MustCompile(`[\pL\pN_-]+`)

func ownFields(f *model.Fixture, d diff.Difference) []string {
	isTyped := func(in model.Input) bool { return in.Source != "" } // then its field names are not data
	input := inputText(slices.DeleteFunc(slices.Clone(f.Input), isTyped))
	return slices.DeleteFunc(fieldInPattern.FindAllString(d.Pattern, -1), func(name string) bool { return bytes.Contains(input, []byte(name)) })
}

// holdsIn reports whether the same implementations disagree in the same way on another input.
func (d *disagreement) holdsIn(f *model.Fixture, results answers) bool {
	results = slices.Clone(results)
	for i, s := range d.stances {
		if s == (stance{}) {
			results[i] = &model.Result{Status: model.Skipped}
		}
	}
	if !slices.Equal(d.stances, stancesOf(results)) {
		return false
	}
	// Without this, shrinking could move from one crash to another.
	for i, kind := range d.kinds {
		if !sameWords(kind, kindOf(results[i]), slices.Concat(d.input, inputText(f.Input))) {
			return false
		}
	}
	c := d.valueDiff
	return c == nil || slices.ContainsFunc(diff.Differences(f, results[c.first].Actual, results[c.second].Actual), func(other diff.Difference) bool {
		fields := fieldInPattern.FindAllString(other.Pattern, -1)
		return kindOfDiff(other) == c.kind && !slices.ContainsFunc(c.fields, func(name string) bool { return !slices.Contains(fields, name) })
	})
}

// key is the same for disagreements that could have one cause.
func (d *disagreement) key() string {
	if d.valueDiff == nil {
		return fmt.Sprint(d.stances)
	}
	return fmt.Sprint(d.stances, d.valueDiff.kind)
}

// patternOf sums up answers, to recognise an input that reaches new behaviour.
func patternOf(results answers) string {
	var pattern []string
	for i, r := range results {
		pattern = append(pattern, wordsOf(kindOf(r))...)
		pattern = append(pattern, r.Actual.Outcome, r.Actual.StableFailure.Reason)
		if i > 0 && r.Actual.Equal(results[0].Actual) {
			continue
		}
		kinds := map[string]bool{}
		r.Actual.Artifact.Walk(func(n *model.Node) bool {
			kinds[string(n.Kind)+n.Type] = true
			return true
		})
		pattern = append(pattern, slices.Sorted(maps.Keys(kinds))...)
		pattern = append(pattern, r.Actual.StableFailure.Field)
	}
	return strings.Join(pattern, "\n")
}

// sides describes only who agrees with whom.
func (d *disagreement) sides() (text string) {
	for _, s := range d.stances {
		text += strconv.Itoa(s.side) + " "
	}
	return text
}

func sameOutcome(a, b *model.Observation) bool {
	return a.ExecutionState == b.ExecutionState && a.Outcome == b.Outcome && a.StableFailure.Reason == b.StableFailure.Reason
}

// allRight reports whether a fixture has several right answers and every answer is one of them.
func allRight(f *model.Fixture, results answers) bool {
	return f.AllowsSeveralAnswers() && !slices.ContainsFunc(results, func(r *model.Result) bool { return r.Status.Ran() && !f.Accepts(r.Actual) })
}

// kindOf returns the kind of a crash or a bad reply. For a rejection, the kind has only the adapter's message.
func kindOf(r *model.Result) failure.Kind {
	if aborted(r) {
		return compare.FailureOf(r).Kind
	}
	return failure.OfRejection(r.Log).Kind
}

var (
	// quoted matches what a message quotes or lists, which is most often a piece of the input.
	quoted = regexp.MustCompile(`\B'[^']*'?|"[^"]*"?|\[.*\]|\{.*\}`)
	// wordBreak also matches the placeholders that a kind has for numbers and paths.
	wordBreak = regexp.MustCompile(`(?:[^\pL]|PATH|N+\b)+`)
)

// wordsOf returns the words of a kind's line that stay when the input changes.
func wordsOf(kind failure.Kind) []string {
	words := wordBreak.Split(quoted.ReplaceAllLiteralString(kind.Line, " "), -1)
	return slices.DeleteFunc(words, func(word string) bool { return word == "" })
}

// sameWords reports whether two kinds have the same words, ignoring any that occur in inputs.
func sameWords(a, b failure.Kind, inputs []byte) bool {
	isEcho := func(word string) bool { return bytes.Contains(inputs, []byte(word)) }
	return slices.Equal(slices.DeleteFunc(wordsOf(a), isEcho), slices.DeleteFunc(wordsOf(b), isEcho))
}

func inputText(all []model.Input) (text []byte) {
	for _, in := range all {
		if in.Value.Kind == model.Bytes {
			text = append(text, in.Value.Octets()...)
		} else {
			text = in.Value.AppendPlain(text)
		}
	}
	return text
}

// messagesOf joins the words of every implementation's message.
func messagesOf(results answers) (messages string) {
	for _, r := range results {
		messages += strings.Join(wordsOf(kindOf(r)), " ") + "\n"
	}
	return messages
}
