package query

import (
	"slices"
	"strings"
	"unicode/utf8"

	"triptych/compare"
	"triptych/model"
)

// term is a bare word, or [implementation:]key:[!]value,value…, or implementation:[!]value,value….
type term struct {
	whole span
	// implementation and name are as written; either may be empty.
	implementation, name span
	negated              bool
	// values is empty for a bare word.
	values []span
}

// parseTerm splits a word into a term. A name that is quoted, or is not a key, is an implementation's.
func parseTerm(word span) term {
	name, rest, more := word.cut(':')
	if strings.HasPrefix(rest.text, "//") && keyIndex(name.text) < 0 { // a URL is text to search for
		return term{whole: word, name: word}
	}
	t := term{whole: word, name: name}
	if more && keyIndex(name.text) < 0 {
		t = term{whole: word, implementation: name}
		if inner, values, tied := rest.cut(':'); tied && keyIndex(inner.text) >= 0 {
			t.name = inner
			rest = values
		}
	}
	if strings.HasPrefix(rest.text, "!") {
		t.negated = true
		rest = rest.from(1)
	}
	for more {
		var value span
		value, rest, more = rest.cut(',')
		t.values = append(t.values, value)
	}
	return t
}

// key returns what a term with values asks about.
func (t term) key() key {
	if at := keyIndex(t.name.text); at >= 0 {
		return keys[at]
	}
	return answerKey(t.implementation.value())
}

// names reports whether the term is about an implementation.
func (t term) names(implementation string) bool {
	if len(t.values) > 0 && t.key().name == oddKey && t.implementation.text == "" {
		return slices.ContainsFunc(t.values, func(value span) bool { return wildcard(value.value())(implementation) })
	}
	return t.implementation.text != "" && t.implementation.value() == implementation
}

func keyIndex(name string) int {
	return slices.IndexFunc(keys, func(k key) bool { return strings.EqualFold(k.name, name) })
}

func (t term) compile() (predicate, error) {
	if _, open := outsideQuotes(t.whole.text, endsWord); open {
		return nil, t.whole.errorf("a quote is never closed")
	}
	if len(t.values) == 0 {
		word := t.whole.value()
		return func(s subject) bool { return containsFold(s.Fixture.ID, word) || containsFold(s.Fixture.Title, word) }, nil
	}
	predicates := make([]predicate, len(t.values))
	for i, value := range t.values {
		compiled, err := t.compileValue(value)
		if err != nil {
			return nil, err
		}
		predicates[i] = compiled
	}
	compiled := anyOf(predicates)
	if t.implementation.text != "" {
		compiled = forImplementation(t.implementation.value(), compiled)
	}
	if t.negated {
		return negate(compiled), nil
	}
	return compiled, nil
}

func (t term) compileValue(written span) (predicate, error) {
	key := t.key()
	isShorthand := t.name.text == ""
	value := written.value()
	if key.choices != nil {
		value = strings.ToLower(value)
	}
	known := value != "" && (key.choices == nil || slices.Contains(key.choices, value))
	place := written
	if written.text == "" {
		place = t.whole
	}
	switch {
	case key.name == "":
		return nil, t.whole.errorf("a key or an implementation must come before the colon")
	case t.implementation.text != "" && !isShorthand && !key.ofAnswer:
		return nil, t.name.errorf("%s: is about the fixture, so it cannot follow an implementation", key.name)
	case known:
		return key.predicate(value), nil
	case isShorthand && value != "" && nearestKey(key.name) != "":
		return nil, t.implementation.errorf("there is no key %s; did you mean %s?", model.Name(key.name), nearestKey(key.name))
	case isShorthand:
		return nil, place.errorf("an implementation takes %s, a change, a ruling, a rule, or a term such as diff:order; to search for text with a colon, quote it",
			strings.Join(standingNames(), ", "))
	case key.choices != nil && slices.Contains(compare.Classes(), compare.Class(value)):
		return nil, t.name.errorf("%s: does not take %s; did you mean class:%[2]s?", key.name, value)
	case key.choices != nil:
		return nil, place.errorf("%s: takes %s", key.name, strings.Join(key.choices, ", "))
	}
	return nil, place.errorf("%s: needs a value", key.name)
}

// nearestKey returns the key that starts like a mistyped name, or "".
func nearestKey(name string) string {
	const prefixLength = 3
	if strings.EqualFold(name, "status") {
		return "class:" // what other tools call a status
	}
	for _, k := range keys {
		if len(name) >= prefixLength && hasPrefixFold(k.name, name[:prefixLength]) {
			return k.name + ":"
		}
	}
	return ""
}

// wildcard matches a whole name, in which * stands for any text.
func wildcard(pattern string) func(string) bool {
	parts := strings.Split(pattern, "*")
	last := len(parts) - 1
	if last == 0 {
		return func(name string) bool { return name == pattern }
	}
	return func(name string) bool {
		rest, fits := strings.CutPrefix(name, parts[0])
		for i := 1; i < last && fits; i++ {
			_, rest, fits = strings.Cut(rest, parts[i])
		}
		return fits && strings.HasSuffix(rest, parts[last]) && name != ""
	}
}

func hasPrefixFold(text, prefix string) bool {
	return len(text) >= len(prefix) && strings.EqualFold(text[:len(prefix)], prefix)
}

// containsFold ignores case without making a lower-case copy of each text.
func containsFold(text, part string) bool {
	if part == "" {
		return true
	}
	// Most places are ruled out by the bytes at both ends, at little cost.
	const caseBit = 'a' - 'A'
	alike := func(a, b byte) bool { return a|caseBit == b|caseBit || a&b >= utf8.RuneSelf }
	first, last := part[0], part[len(part)-1]
	for at := range len(text) - len(part) + 1 {
		if end := at + len(part); alike(text[at], first) && alike(text[end-1], last) && strings.EqualFold(text[at:end], part) {
			return true
		}
	}
	return false
}
