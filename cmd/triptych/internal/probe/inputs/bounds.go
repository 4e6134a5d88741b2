package inputs

import (
	"fmt"
	"math/big"
	"slices"
	"strconv"
	"strings"

	"triptych/model"
)

// mark is a value at which behaviour is likely to change.
type mark struct {
	name  string
	value *big.Int
}

func (m mark) plus(name string, other *big.Int) mark {
	return mark{m.name + name, new(big.Int).Add(m.value, other)}
}

// around returns each mark with its two neighbours.
func around(marks []mark) (all []mark) {
	for _, m := range marks {
		all = append(all, m, m.plus(" - 1", big.NewInt(-1)), m.plus(" + 1", big.NewInt(1)))
	}
	return all
}

func powerOfTwo(exponent int) *big.Int { return new(big.Int).Lsh(big.NewInt(1), uint(exponent)) }

// boundsOf returns the ends of an iN or uN domain.
func boundsOf(domain string) []mark {
	const mostBits = 256
	bits, err := strconv.Atoi(domain[1:])
	switch {
	case err != nil || bits < 1 || bits > mostBits:
	case domain[0] == 'u':
		return []mark{{"the highest " + domain, new(big.Int).Sub(powerOfTwo(bits), big.NewInt(1))}}
	case domain[0] == 'i':
		return []mark{{"the highest " + domain, new(big.Int).Sub(powerOfTwo(bits-1), big.NewInt(1))}, {"the lowest " + domain, new(big.Int).Neg(powerOfTwo(bits - 1))}}
	}
	return nil
}

func (k *knowledge) limitMarks() (marks []mark) {
	for _, limit := range k.limits {
		marks = append(marks, mark{"the limit " + limit.String(), limit})
	}
	return marks
}

// numberEdits sets an integer, a time or a number at and beside its bounds and the stated limits.
func (k *knowledge) numberEdits(s *site) (edits []edit) {
	marks := append(k.limitMarks(), mark{"0", new(big.Int)})
	switch s.node.Kind {
	case model.Integer:
		marks = append(marks, boundsOf(s.node.Domain)...)
	case model.Time:
		marks = slices.Concat(marks[len(marks)-1:], boundsOf("i32"), boundsOf("i64"), k.otherTimes(s))
	case model.Decimal:
		marks = slices.Concat(marks, boundsOf("i64"), []mark{{"2^53", powerOfTwo(53)}})
	default:
		return nil
	}
	for _, m := range around(marks) {
		if value := m.value.String(); value != s.node.Value {
			edits = append(edits, s.becomes("is "+m.name, withValue(s.node, value)))
		}
	}
	return edits
}

// otherTimes returns the fixture's other times, and what lies each limit away from them.
func (k *knowledge) otherTimes(s *site) (marks []mark) {
	const most = 8
	others := slices.DeleteFunc(sitesOf(s.fixture), func(other *site) bool { return other.node.Kind != model.Time || other.path() == s.path() })
	for _, other := range others[:min(len(others), most)] {
		at := mark{other.path(), integerOf(other.node)}
		marks = append(marks, at)
		for _, limit := range k.limits {
			marks = append(marks, at.plus(" + "+limit.String(), limit), at.plus(" - "+limit.String(), new(big.Int).Neg(limit)))
		}
	}
	return marks
}

// lengthEdits gives text, bytes or a sequence no length, the least, and that at and beside each stated limit.
func (k *knowledge) lengthEdits(s *site) (edits []edit) {
	const longestText, longestSequence = 1 << 17, 1 << 12
	n, longest := s.node, int64(longestText)
	if !isText(n) {
		longest = longestSequence
	}
	if !isText(n) && (len(n.Items) == 0 || n.Kind == model.Tuple) {
		return nil
	}
	for _, m := range around(append(k.limitMarks(), mark{"0", new(big.Int)})) {
		if m.value.Sign() >= 0 && m.value.Cmp(big.NewInt(longest)) <= 0 {
			edits = append(edits, edit{s.path() + " has the length " + m.value.String(), func() *model.Fixture {
				return s.becomes("", resized(n, int(m.value.Int64()))).make()
			}})
		}
	}
	return edits
}

// resized cuts a value short, or makes it longer. New items differ from the last and follow it in order, where they can.
func resized(n *model.Node, length int) *model.Node {
	if isText(n) {
		characters := charactersOf(textOf(n))
		if n.Kind == model.Bytes {
			return withText(n, (textOf(n) + strings.Repeat("a", length))[:length])
		}
		return withText(n, strings.Join(append(characters, slices.Repeat([]string{"a"}, length)...)[:length], ""))
	}
	items, last := slices.Clone(n.Items), n.Items[len(n.Items)-1]
	for i := 1; len(items) < length; i++ {
		switch {
		case isText(last):
			items = append(items, withText(last, fmt.Sprintf("%s%04d", textOf(last), i)))
		case last.Kind == model.Integer || last.Kind == model.Time:
			items = append(items, withValue(last, new(big.Int).Add(integerOf(last), big.NewInt(int64(i))).String()))
		default:
			items = append(items, last)
		}
	}
	return withItems(n, items[:length])
}
