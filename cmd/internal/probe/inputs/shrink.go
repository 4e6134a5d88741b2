package inputs

import (
	"math/big"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/go-json-experiment/json/jsontext"

	"triptych/model"
)

// Shrink returns the smallest input that it finds for which holds reports ok. Slots and source classes do not change.
// It stops early when holds reports done. Otherwise the result is minimal: no item, field, line, character or byte can be removed.
func Shrink(f *model.Fixture, holds func(*model.Fixture) (ok, done bool)) (smallest *model.Fixture, isMinimal bool) {
	s := &shrinker{best: f, holds: holds, refused: map[model.Digest]bool{}, mustStayValid: isValid(f)}
	s.repeatUntilStable()
	// Simplifying values comes last, since it accepts many tries and removes nothing.
	s.simplifies = true
	s.repeatUntilStable()
	return s.best, !s.done
}

func (s *shrinker) repeatUntilStable() {
	var before *model.Fixture
	for s.best != before && !s.done {
		before = s.best
		for i := range before.Input {
			at := &site{fixture: s.best, input: i}
			s.value(s.best.Input[i].Value, true, func(n *model.Node) bool { return s.try(at.with(n)) })
		}
	}
}

type shrinker struct {
	best  *model.Fixture
	holds func(*model.Fixture) (ok, done bool)
	// refused holds the inputs that were tried in vain, which each later pass would try again.
	refused                         map[model.Digest]bool
	mustStayValid, simplifies, done bool
}

func (s *shrinker) try(f *model.Fixture) (ok bool) {
	key := Key(f)
	if s.refused[key] || s.mustStayValid && !isValid(f) {
		return false
	}
	ok, s.done = s.holds(f)
	if ok {
		s.best = f
	}
	s.refused[key] = !ok
	return ok
}

// value shrinks n and its children. accepts tries the whole input with another node in n's place.
func (s *shrinker) value(n *model.Node, isTop bool, accepts func(*model.Node) bool) {
	try := func(other *model.Node) bool {
		ok := !s.done && accepts(other)
		if ok {
			n = other
		}
		return ok
	}
	switch {
	case isText(n):
		s.text(textOf(n), func(text string) bool { return try(withText(n, text)) })
	case n.Kind == model.Integer || n.Kind == model.Time:
		towardZero(integerOf(n), func(value *big.Int) bool { return try(withValue(n, value.String())) })
	case n.Kind == model.Decimal:
		s.decimal(n.Value, func(text string) bool { return jsontext.Value(text).IsValid() && try(withValue(n, text)) })
	case n.Kind == model.Boolean && n.Value == "true" && s.simplifies:
		try(withValue(n, "false"))
	case n.Kind == model.Optional && n.Inner != nil:
		try(withChild(n, 0, nil))
	case n.Kind == model.Record:
		cut(s, n.Fields, func(fields []model.Field) bool { return try(edited(n, func(n *model.Node) { n.Fields = fields })) })
	case n.Kind.IsSequence():
		cut(s, n.Items, func(items []*model.Node) bool { return try(withItems(n, items)) })
	}
	for i, child := range childrenOf(n) {
		// In plain JSON a child may replace its parent, except at the top, whose shape adapters rely on.
		if !isTop && n.IsPlain() && try(child) {
			s.value(n, false, accepts)
			return
		}
		s.value(child, false, func(other *model.Node) bool { return try(withChild(n, i, other)) })
	}
}

// cut drops runs of parts, long ones first, and returns what is left.
func cut[T any](s *shrinker, parts []T, accepts func([]T) bool) []T {
	for length := len(parts); length > 0; length /= 2 {
		parts = cutRuns(s, parts, length, length, accepts)
	}
	return parts
}

// cutRuns tries to drop a run of one length at every stride.
func cutRuns[T any](s *shrinker, parts []T, length, stride int, accepts func([]T) bool) []T {
	for at := 0; at < len(parts) && !s.done; {
		if rest := slices.Concat(parts[:at], parts[min(at+length, len(parts)):]); accepts(rest) {
			parts = rest
		} else {
			at += stride
		}
	}
	return parts
}

func (s *shrinker) text(text string, accepts func(string) bool) {
	const short, longestRun = 64, 6
	joined := func(parts []string) bool { return accepts(strings.Join(parts, "")) }
	lines := cut(s, slices.Collect(strings.Lines(text)), joined)
	characters := cut(s, charactersOf(strings.Join(lines, "")), joined)
	if len(characters) > short {
		return
	}
	characters = charactersOf(renameWords(strings.Join(characters, ""), accepts))
	// Escapes and brackets can go only with their partners.
	for length := 2; length <= longestRun; length++ {
		characters = cutRuns(s, characters, length, 1, joined)
	}
	for first := 0; len(characters) <= short/2 && first < len(characters); first++ {
		for second := first + 2; second < len(characters) && isPunctuation(characters[first]); second++ {
			if rest := slices.Concat(characters[:first], characters[first+1:second], characters[second+1:]); isPunctuation(characters[second]) && joined(rest) {
				characters = rest
			}
		}
	}
	for at := 0; s.simplifies && at < len(characters); at++ {
		for _, plainer := range plainerThan(characters[at]) {
			if other := slices.Concat(characters[:at], []string{plainer}, characters[at+1:]); joined(other) {
				characters = other
				break
			}
		}
	}
}

func isPunctuation(character string) bool {
	return len(character) == 1 && character > " " && character < "\x7f" && !isWordByte(character[0])
}

func isWordByte(c byte) bool {
	return c < utf8.RuneSelf && (unicode.IsLetter(rune(c)) || unicode.IsDigit(rune(c)))
}

// plainerThan lists simpler replacements for a character. A character that cannot be replaced matters to the fault.
func plainerThan(character string) []string {
	switch {
	case character == "\n" || character == "a" || character == "0":
		return nil
	case character == "1":
		return []string{"0"}
	case character >= "2" && character <= "9":
		return []string{"0", "1"}
	}
	return []string{"a", "0"}
}

// towardZero bisects toward the accepted value that is nearest to zero.
func towardZero(value *big.Int, accepts func(*big.Int) bool) {
	const maxBits = 128
	if value.BitLen() > maxBits {
		value = new(big.Int).Lsh(big.NewInt(int64(value.Sign())), maxBits)
		if !accepts(value) {
			accepts(new(big.Int))
			return
		}
	}
	for step := new(big.Int).Set(value); step.Sign() != 0 && value.Sign() != 0; step.Quo(step, big.NewInt(2)) {
		if nearer := new(big.Int).Sub(value, step); step.CmpAbs(value) <= 0 && accepts(nearer) {
			value = nearer
		}
	}
}

func (s *shrinker) decimal(spelled string, accepts func(string) bool) {
	if whole, ok := new(big.Int).SetString(spelled, 10); ok && whole.Sign() != 0 {
		towardZero(whole, func(value *big.Int) bool { return accepts(value.String()) })
	} else if spelled != "0" && !accepts("0") {
		cut(s, charactersOf(spelled), func(parts []string) bool { return accepts(strings.Join(parts, "")) })
	}
}

var word = regexp.MustCompile(`[\pL\pN_]{2,}`)

// renameWords shortens each word wherever it stands, since a name that is used twice cannot lose a letter in one place alone.
func renameWords(text string, accepts func(string) bool) string {
	for _, long := range word.FindAllString(text, -1) {
		for _, short := range []string{"a", "b", "0"} {
			renamed := word.ReplaceAllStringFunc(text, func(found string) string {
				if found == long {
					return short
				}
				return found
			})
			if renamed != text && accepts(renamed) {
				text = renamed
			}
		}
	}
	return text
}

// Traits are the features left in a shrunk input. Inputs with similar traits probably show the same fault.
type Traits map[string]bool

// TraitsOf returns the kind of value at each place, and the classes of the characters in text.
func TraitsOf(f *model.Fixture) Traits {
	traits := Traits{}
	for _, s := range sitesOf(f) {
		switch n := s.node; {
		case isText(n):
			for _, character := range charactersOf(textOf(n)) {
				traits[classOf(character)] = true
			}
			if hasLabel(n) {
				traits[s.path()+" "+n.Type] = true
			}
		case s.source() == "" && s.parent != nil: // in plain JSON, member names are data
			traits[n.KindName()] = true
		case s.parent != nil || len(childrenOf(n)) == 0:
			traits[s.path()+" "+n.Signature()+" "+n.Value] = true
		}
	}
	// Shrinking puts these in place of any character that does not matter.
	delete(traits, "a")
	delete(traits, "0")
	return traits
}

func classOf(character string) string {
	switch r, _ := utf8.DecodeRuneInString(character); {
	case r >= utf8.RuneSelf:
		return "beyond ASCII"
	case unicode.IsDigit(r):
		return "0"
	case unicode.IsControl(r) && !unicode.IsSpace(r):
		return "control"
	}
	return strings.ToLower(character)
}

// Resemble reports whether one set contains the other, or they share three fifths of their union.
func (t Traits) Resemble(other Traits) bool {
	shared := 0
	for trait := range t {
		if other[trait] {
			shared++
		}
	}
	return shared > 0 && shared == min(len(t), len(other)) || 5*shared >= 3*(len(t)+len(other)-shared)
}
