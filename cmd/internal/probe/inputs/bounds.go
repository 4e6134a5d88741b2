package inputs

import (
	"fmt"
	"math/big"
	"slices"
	"strconv"
	"strings"

	"triptych/model"
)

// boundary is a value at which behaviour is likely to change.
type boundary struct {
	name  string
	value *big.Int
}

func (b boundary) plus(name string, other *big.Int) boundary {
	return boundary{b.name + name, new(big.Int).Add(b.value, other)}
}

// around returns each boundary with its two neighbours.
func around(boundaries []boundary) (all []boundary) {
	for _, b := range boundaries {
		all = append(all, b, b.plus(" - 1", big.NewInt(-1)), b.plus(" + 1", big.NewInt(1)))
	}
	return all
}

func powerOfTwo(exponent int) *big.Int { return new(big.Int).Lsh(big.NewInt(1), uint(exponent)) }

// boundsOf returns the limits of an iN or uN integer domain.
func boundsOf(domain string) []boundary {
	const maxBits = 256
	bits, err := strconv.Atoi(domain[1:])
	switch {
	case err != nil || bits < 1 || bits > maxBits:
		return nil
	case domain[0] == 'u':
		return []boundary{{"the highest " + domain, new(big.Int).Sub(powerOfTwo(bits), big.NewInt(1))}}
	case domain[0] == 'i':
		return []boundary{{"the highest " + domain, new(big.Int).Sub(powerOfTwo(bits-1), big.NewInt(1))}, {"the lowest " + domain, new(big.Int).Neg(powerOfTwo(bits - 1))}}
	}
	return nil
}

// limitBoundaries returns the stated limits, and 0.
func (k *knowledge) limitBoundaries() (boundaries []boundary) {
	for _, limit := range k.limits {
		boundaries = append(boundaries, boundary{"the limit " + limit.String(), limit})
	}
	return append(boundaries, boundary{"0", new(big.Int)})
}

// numberEdits sets an integer, a time or a number at and beside its bounds and the stated limits.
func (k *knowledge) numberEdits(s *site) (edits []edit) {
	boundaries := k.limitBoundaries()
	switch s.node.Kind {
	case model.Integer:
		boundaries = append(boundaries, boundsOf(s.node.Domain)...)
	case model.Time:
		boundaries = slices.Concat(boundaries[len(boundaries)-1:], boundsOf("i32"), boundsOf("i64"), k.otherTimes(s))
	case model.Decimal:
		boundaries = slices.Concat(boundaries, boundsOf("i64"), []boundary{{"2^53", powerOfTwo(53)}})
	default:
		return nil
	}
	for _, b := range around(boundaries) {
		if value := b.value.String(); value != s.node.Value {
			edits = append(edits, s.becomes("is "+b.name, withValue(s.node, value)))
		}
	}
	return edits
}

// otherTimes returns the fixture's other times, alone and plus or minus each limit.
func (k *knowledge) otherTimes(s *site) (boundaries []boundary) {
	const maxTimes = 8
	others := slices.DeleteFunc(sitesOf(s.fixture), func(other *site) bool { return other.node.Kind != model.Time || other.path() == s.path() })
	for _, other := range others[:min(len(others), maxTimes)] {
		at := boundary{other.path(), integerOf(other.node)}
		boundaries = append(boundaries, at)
		for _, limit := range k.limits {
			boundaries = append(boundaries, at.plus(" + "+limit.String(), limit), at.plus(" - "+limit.String(), new(big.Int).Neg(limit)))
		}
	}
	return boundaries
}

// lengthEdits resizes text, bytes or a sequence to 0, to 1, and to the lengths at and beside each stated limit.
func (k *knowledge) lengthEdits(s *site) (edits []edit) {
	maxLength := int64(1 << 12)
	if isText(s.node) {
		maxLength = 1 << 17
	} else if len(s.node.Items) == 0 || s.node.Kind == model.Tuple {
		return nil
	}
	for _, b := range around(k.limitBoundaries()) {
		if b.value.Sign() >= 0 && b.value.Cmp(big.NewInt(maxLength)) <= 0 {
			edits = append(edits, edit{s.path() + " has the length " + b.value.String(), func() *model.Fixture {
				return s.becomes("", resized(s.node, int(b.value.Int64()))).apply()
			}})
		}
	}
	return edits
}

// resized truncates or pads a value. Where possible, added items are distinct and in ascending order.
func resized(n *model.Node, length int) *model.Node {
	if isText(n) {
		padded := textOf(n) + strings.Repeat("a", length)
		if n.Kind == model.Bytes {
			return withText(n, padded[:length])
		}
		return withText(n, strings.Join(charactersOf(padded)[:length], ""))
	}
	items := slices.Clone(n.Items)
	last := items[len(items)-1]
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
