package query

import (
	"slices"
	"strings"
	"unicode/utf8"

	"triptych/compare"
	"triptych/model"
)

// term is a bare word, or name:[!]value,value….
type term struct {
	whole, name span
	negated     bool
	// values is empty for a bare word.
	values []span
}

func termOf(word span) term {
	name, rest, more := word.cut(':')
	t := term{whole: word, name: name, negated: strings.HasPrefix(rest.text, "!")}
	if t.negated {
		rest = rest.from(1)
	}
	for more {
		var value span
		value, rest, more = rest.cut(',')
		t.values = append(t.values, value)
	}
	return t
}

// key returns what the term asks about. A name that is no key is an
// implementation's, and so is any in quotes.
func (t term) key() (k key, isImplementation bool) {
	if at := keyIndex(t.name.text); at >= 0 {
		return keys[at], false
	}
	return implementationKey(t.name.value()), true
}

func keyIndex(name string) int {
	return slices.IndexFunc(keys, func(k key) bool { return strings.EqualFold(k.name, name) })
}

func (t term) compile() (test, error) {
	if _, open := outsideQuotes(t.whole.text, endsWord); open {
		return nil, t.whole.errorf("a quote is never closed")
	}
	if len(t.values) == 0 {
		word := t.whole.value()
		return func(k *compare.Case, _ *compare.Reviews) bool {
			return containsFold(k.Fixture.ID, word) || containsFold(k.Fixture.Title, word)
		}, nil
	}
	tests := make([]test, len(t.values))
	for i, value := range t.values {
		var err error
		if tests[i], err = t.compileValue(value); err != nil {
			return nil, err
		}
	}
	if t.negated {
		return negate(anyOf(tests)), nil
	}
	return anyOf(tests), nil
}

func (t term) compileValue(written span) (test, error) {
	key, isImplementation := t.key()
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
	case t.name.value() == "":
		return nil, t.whole.errorf("a key or an implementation must come before the colon")
	case known:
		return key.test(value), nil
	case isImplementation && value != "" && nearestKey(key.name) != "":
		return nil, t.name.errorf("there is no key %s; did you mean %s?", model.Name(key.name), nearestKey(key.name))
	case isImplementation:
		return nil, place.errorf("an implementation takes %s or a rule; to search for text with a colon, quote it", strings.Join(sideStates(), ", "))
	case key.choices != nil:
		return nil, place.errorf("%s: takes %s", key.name, strings.Join(key.choices, ", "))
	}
	return nil, place.errorf("%s: needs a value", key.name)
}

// nearestKey returns the key that a mistyped name begins like, or "".
func nearestKey(name string) string {
	const telling = 3
	for _, k := range keys {
		if len(name) >= telling && hasPrefixFold(k.name, name[:telling]) {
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
