package query

import (
	"maps"
	"slices"
	"strings"

	"triptych/compare"
	"triptych/model"
)

// Vocabulary holds the names that one comparison gives a query. Build it once.
type Vocabulary struct {
	implementations []string
	hasBaseline     bool
	history         *compare.History
	// starts are what a term can begin with, and values what can follow each key.
	starts []string
	values map[string][]string
}

// NewVocabulary gathers a comparison's implementations, tags, paths and so on.
func NewVocabulary(c *compare.Comparison) *Vocabulary {
	v := &Vocabulary{implementations: c.Corpus.Implementations, hasBaseline: c.Baseline != nil, history: c.History(), values: map[string][]string{}}
	for _, name := range v.implementations {
		v.starts = append(v.starts, quoteImplementation(name)+":")
	}
	for _, key := range keys {
		if (key.name != changeKey || v.hasBaseline) && (key.name != brokeKey || v.hasRuns()) {
			v.starts = append(v.starts, key.name+":")
		}
		switch {
		case key.name == oddKey:
			v.values[key.name] = v.implementations
		case key.name == brokeKey:
			v.values[key.name] = breakingRuns(v.history)
		case key.valuesIn != nil:
			v.values[key.name] = distinctValues(key, c.Cases)
		}
	}
	v.starts = append(v.starts, "not ", "or ")
	return v
}

func (v *Vocabulary) hasRuns() bool { return v.history != nil && len(v.history.Runs) > 0 }

func distinctValues(key key, cases []*compare.Case) []string {
	seen := map[string]bool{}
	add := func(value string) { seen[value] = true }
	for _, k := range cases {
		key.valuesIn(k, add)
	}
	delete(seen, "")
	return slices.Sorted(maps.Keys(seen))
}

// Parse is [Parse], and also refuses a term that cannot apply to the
// comparison, which would otherwise silently select nothing.
func (v *Vocabulary) Parse(text string) (*Query, error) {
	q, err := Parse(text)
	if err != nil {
		return nil, err
	}
	for _, t := range q.terms {
		if err := v.check(t); err != nil {
			return nil, err
		}
	}
	return q, nil
}

func (v *Vocabulary) check(t term) error {
	if len(t.values) == 0 {
		return nil
	}
	key := t.key()
	known := model.Escape(model.FirstFew(v.implementations))
	isChange := func(value span) bool { return slices.Contains(changesKey.choices, strings.ToLower(value.value())) }
	switch name := t.implementation.value(); {
	case t.implementation.text != "" && !slices.Contains(v.implementations, name):
		return t.implementation.errorf("%s is neither a key nor an implementation; the corpus has %s", model.Name(name), known)
	case !v.hasBaseline && t.name.text != "" && key.name == changeKey:
		return t.name.errorf("change: needs --baseline or --since")
	case !v.hasBaseline && t.name.text == "" && slices.ContainsFunc(t.values, isChange):
		return t.whole.errorf("an implementation's change needs --baseline or --since")
	}
	for _, value := range t.values {
		if t.name.text != "" && key.name == brokeKey {
			if _, err := v.history.When(value.value()); err != nil {
				return value.errorf("%s", err)
			}
		}
		if t.name.text != "" && key.name == oddKey && !slices.ContainsFunc(v.implementations, wildcard(value.value())) {
			return value.errorf("%s is not an implementation; the corpus has %s", model.Name(value.value()), known)
		}
	}
	return nil
}

// candidates lists what can stand as a value of a term, and how a query writes each.
func (v *Vocabulary) candidates(t term) (values []string, write func(string) string) {
	switch key := t.key(); {
	case t.implementation.text != "" && !slices.Contains(v.implementations, t.implementation.value()):
		return nil, quoteIfNeeded
	case t.name.text == "":
		values = slices.DeleteFunc(key.choices, func(choice string) bool { return !v.hasBaseline && slices.Contains(changesKey.choices, choice) })
		values = append(values, "diff:", "path:", "actual:")
		if v.hasRuns() {
			values = append(values, brokeKey+":")
		}
		return values, verbatim
	case key.choices != nil:
		return key.choices, quoteIfNeeded
	default:
		return v.values[key.name], quoteIfNeeded
	}
}

func verbatim(text string) string { return text }

// Complete returns the ways to finish the last word of text, at most 100 and safe
// to show. Each replaces text[start:]. Pass the text up to the cursor.
func (v *Vocabulary) Complete(text string) (start int, choices []string) {
	const maxChoices = 100
	typed := span{"", len(text)}
	if all := tokenize(text); len(all) > 0 {
		if last := all[len(all)-1]; last.end() == len(text) && last.text != "(" && last.text != ")" {
			typed = last
		}
	}
	candidates := v.starts
	write := verbatim
	if t := parseTerm(typed); len(t.values) > 0 {
		typed = t.values[len(t.values)-1]
		candidates, write = v.candidates(t)
	}
	prefix := strings.TrimPrefix(typed.text, `"`)
	for _, candidate := range candidates {
		// What needs escaping could be neither typed nor safely shown.
		if (hasPrefixFold(candidate, prefix) || hasPrefixFold(candidate, typed.text)) && model.Escape(candidate) == candidate {
			choices = append(choices, write(candidate))
		}
		if len(choices) == maxChoices {
			break
		}
	}
	return typed.start, choices
}
