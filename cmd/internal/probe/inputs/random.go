package inputs

import (
	"fmt"
	"maps"
	"math/big"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"triptych/model"
)

// Random makes seeded edits and splices of text, bytes and trees. Its memory is bounded.
type Random struct {
	random *rand.Rand
	// accepted are the seeds that are not negative. Small edits to them find the most disagreements.
	seeds, accepted []Candidate
	// favoured is a sample of the inputs that gave a new pattern of answers.
	favoured []Candidate
	// donors holds values that can stand for one another, by their signature.
	donors map[string][]*model.Node
	// shapes holds each kind of value that the corpus has at an input's top, or just beneath, with its path.
	shapes map[[2]string]bool
	text   textEditor
	// marks holds, for each punctuation mark, the accepted texts that contain it.
	marks map[byte][]markedText
	// sweep holds the pairs of a mark and a following character that are still to be tried.
	sweep [][2]byte
	made  int
}

type markedText struct {
	*site
	origin *model.Fixture
}

// Bounds on what a [Random] keeps, and on how far an input grows.
const (
	maxFavoured  = 512
	maxDonors    = 4096
	maxInputSize = 64 << 10
)

// NewRandom returns a generator. At least one of the seeds must have an input.
func NewRandom(seeds []*model.Fixture, seed uint64) *Random {
	r := &Random{random: rand.New(rand.NewPCG(seed, 0)), donors: map[string][]*model.Node{}, marks: map[byte][]markedText{}, shapes: map[[2]string]bool{}}
	r.text.random = r.random
	for _, f := range seeds {
		if len(f.Input) == 0 {
			continue
		}
		c := Candidate{Fixture: Draft(f), Origin: f}
		r.seeds = append(r.seeds, c)
		if !isNegative(f) {
			r.accepted = append(r.accepted, c)
		}
		for _, s := range sitesOf(c.Fixture) {
			r.learn(s, f)
		}
	}
	return r
}

func (r *Random) learn(s *site, origin *model.Fixture) {
	// A malformed value must not be copied into input of another source class.
	if s.source() == model.MalformedTestOnly {
		return
	}
	if s.isOuter() {
		r.shapes[[2]string{s.path(), s.node.KindName()}] = true
	}
	r.donors[signatureOf(s.node)] = sampled(r.random, r.donors[signatureOf(s.node)], s.node, maxDonors)
	if !isText(s.node) {
		return
	}
	text := textOf(s.node)
	r.text.donors = sampled(r.random, r.text.donors, text, maxDonors)
	for mark := byte('!'); mark <= '~' && !isNegative(origin); mark++ {
		if !isWordByte(mark) && strings.IndexByte(text, mark) >= 0 {
			r.marks[mark] = sampled(r.random, r.marks[mark], markedText{s, origin}, maxDonors)
		}
	}
}

// sampled appends an item or, once there are limit items, replaces a random one.
func sampled[T any](random *rand.Rand, items []T, item T, limit int) []T {
	if len(items) < limit {
		return append(items, item)
	}
	items[random.IntN(limit)] = item
	return items
}

func signatureOf(n *model.Node) string {
	if n.Type == model.PlainType || n.Kind == model.Decimal {
		return model.PlainType
	}
	return n.Signature()
}

func pick[T any](random *rand.Rand, items []T) T { return items[random.IntN(len(items))] }

// Favour adds a candidate to those that later ones are derived from.
func (r *Random) Favour(c Candidate) {
	if len(c.Input) > 0 && Size(c.Fixture) < maxInputSize {
		r.favoured = sampled(r.random, r.favoured, c, maxFavoured)
	}
}

// Next returns another candidate.
func (r *Random) Next() Candidate {
	const maxTries = 20
	r.made++
	if r.made%3 == 0 && len(r.marks) > 0 {
		return r.nextInSweep()
	}
	pool := r.seeds
	if choice := r.random.IntN(10); choice < 4 && len(r.favoured) > 0 {
		pool = r.favoured
	} else if choice < 8 && len(r.accepted) > 0 {
		pool = r.accepted
	}
	// The smaller of two is quicker to run and to shrink, and more often still valid after an edit.
	c := pick(r.random, pool)
	if other := pick(r.random, pool); Size(other.Fixture) < Size(c.Fixture) {
		c = other
	}
	edits := 1 + r.random.IntN(4)/3*(1+r.random.IntN(3)) // one time in four, 2 to 4
	for try := 0; edits > 0 && try < maxTries; try++ {
		s := r.pickSite(c.Fixture)
		if node := r.edit(s); node != nil && r.fits(s, node) && !node.Equal(s.node) {
			if changed := declareSlots(s.with(node)); isValid(changed) || !isValid(c.Fixture) {
				c = Candidate{Fixture: changed, Origin: c.Origin, How: "random edits, the last at " + s.path()}
				edits--
			}
		}
	}
	return c
}

// pickSite picks a random value. It prefers text, where most disagreements are.
func (r *Random) pickSite(f *model.Fixture) *site {
	sites := sitesOf(f)
	if s := pick(r.random, sites); isText(s.node) {
		return s
	}
	return pick(r.random, sites)
}

// nextInSweep puts each printable character after each punctuation mark in turn, to reach escapes, operators and suffixes.
func (r *Random) nextInSweep() Candidate {
	if len(r.sweep) == 0 {
		for _, mark := range slices.Sorted(maps.Keys(r.marks)) {
			for next := byte(' '); next <= '~'; next++ {
				r.sweep = append(r.sweep, [2]byte{mark, next})
			}
		}
		r.random.Shuffle(len(r.sweep), func(i, j int) { r.sweep[i], r.sweep[j] = r.sweep[j], r.sweep[i] })
	}
	mark, next := r.sweep[0][0], r.sweep[0][1]
	r.sweep = r.sweep[1:]
	s := pick(r.random, r.marks[mark])
	text := textOf(s.node)
	from := r.random.IntN(strings.LastIndexByte(text, mark) + 1)
	at := from + strings.IndexByte(text[from:], mark) + 1
	_, replaced := utf8.DecodeRuneInString(text[at:])
	text = text[:at] + string(next) + text[at+replaced*r.random.IntN(2):]
	return Candidate{s.with(withText(s.node, text)), s.origin, fmt.Sprintf("%q after %q in %s", next, mark, s.path()), false}
}

// edit returns another value that could stand at a site, or nil.
func (r *Random) edit(s *site) *model.Node {
	n := s.node
	donors := r.donors[signatureOf(n)]
	if s.parent != nil && s.source() == "" && s.parent.node.IsPlain() && r.random.IntN(4) == 0 {
		return pick(r.random, oddJSON)
	}
	if len(donors) > 0 && (s.parent != nil || n.Kind != model.Record) && r.random.IntN(8) == 0 {
		return pick(r.random, donors)
	}
	switch n.Kind {
	case model.String, model.Identifier, model.Bytes:
		if text := r.text.edit(textOf(n), n.Kind == model.Bytes); n.Kind == model.Bytes || utf8.ValidString(text) {
			return withText(n, text)
		}
	case model.Integer, model.Time:
		step := big.NewInt(int64(r.random.IntN(3)-1) << r.random.IntN(1+r.random.IntN(40)))
		return withValue(n, step.Add(step, integerOf(n)).String())
	case model.Decimal:
		return withValue(n, pick(r.random, oddNumbers))
	case model.Boolean:
		return withValue(n, strconv.FormatBool(n.Value != "true"))
	case model.Slot:
		return withValue(n, pick(r.random, s.fixture.Slots))
	case model.List, model.Set, model.RawSet:
		return r.editItems(n)
	case model.Optional:
		return withChild(n, 0, nil)
	case model.Record:
		return r.editMembers(s)
	default:
	}
	return nil
}

var oddNumbers = strings.Fields("0 -0 1 -1 2 1.0 0.1 1e2 1E-2 -1.5 255 256 2147483648 4294967296 9007199254740993 9223372036854775808 1e308 1e400 5e-324")

var oddJSON = []*model.Node{
	{Kind: model.Optional, Type: model.PlainType}, {Kind: model.Record, Type: model.PlainType}, {Kind: model.List}, {Kind: model.String},
	{Kind: model.Boolean, Value: "false"}, {Kind: model.Decimal, Value: "0"},
}

func (r *Random) editItems(n *model.Node) *model.Node {
	if len(n.Items) == 0 {
		return nil
	}
	items := slices.Clone(n.Items)
	at, other := r.random.IntN(len(items)), r.random.IntN(len(items))
	donors := r.donors[signatureOf(items[at])]
	switch choice := r.random.IntN(4); {
	case choice == 0 || n.Kind == model.Set: // which must stay in its order
		items = slices.Delete(items, at, at+1)
	case choice == 1:
		items[at], items[other] = items[other], items[at]
	case choice == 2 && len(donors) > 0:
		items = slices.Insert(items, at, pick(r.random, donors))
	default:
		items = slices.Insert(items, at, items[other])
	}
	return withItems(n, items)
}

// editMembers adds or removes a member of a nested JSON object. A typed record's fields
// are fixed by its type, and the members of an outermost object are the adapter's arguments.
func (r *Random) editMembers(s *site) *model.Node {
	n := s.node
	if n.Type != model.PlainType || len(n.Fields) == 0 || s.parent == nil {
		return nil
	}
	at := r.random.IntN(len(n.Fields))
	name := r.text.edit(n.Fields[at].Name, false)
	if r.random.IntN(2) == 0 && utf8.ValidString(name) {
		return edited(n, func(n *model.Node) {
			n.Fields = append(slices.Clip(n.Fields), model.Field{Name: name, Value: n.Fields[at].Value})
		})
	}
	return withChild(n, at, nil)
}

// fits reports whether node is valid and keeps the outer shape of the corpus's inputs.
// Any other shape would test the adapters instead of the implementations.
func (r *Random) fits(s *site, node *model.Node) bool {
	return node.WhyMalformed() == "" && (!s.isOuter() || node.KindName() == s.node.KindName() || r.shapes[[2]string{s.path(), node.KindName()}])
}

// textEditor makes one small change to a text at a time.
type textEditor struct {
	random *rand.Rand
	donors []string
}

// oddCharacters are those that languages and libraries often treat differently.
var oddCharacters = []string{
	"\x00", "\x01", "\b", "\t", "\n", "\v", "\f", "\r", "\r\n", "\x1f", "\x7f", "\u0080", "\u0085", "\u00a0", "\u00e9", "e\u0301", "\u00df", "\u0130",
	"\u0663", "\u200b", "\u2028", "\u212a", "\ud7ff", "\ue000", "\ufeff", "\ufffd", "\uffff", "\U0001f600", "\U0010ffff",
}

func (e *textEditor) edit(text string, isBytes bool) string {
	from, to := e.span(text)
	lines := slices.Collect(strings.Lines(text))
	switch choice := e.random.IntN(12); {
	case choice < 2:
		return text[:from] + text[to:]
	case choice < 4:
		return text[:from] + e.character(isBytes) + text[from:]
	case choice < 6:
		_, size := utf8.DecodeRuneInString(text[from:])
		return text[:from] + e.character(isBytes) + text[from+size:]
	case choice < 7:
		return text[:to] + text[from:]
	case choice < 8:
		return text[:from] + e.borrowed() + text[from:]
	case choice < 10 || len(lines) == 0 || len(e.donors) == 0:
		return text[:from] + e.borrowed() + text[to:]
	}
	// A whole line, of this text or another, goes to another place.
	others := lines
	if donor := pick(e.random, e.donors); donor != "" && e.random.IntN(2) == 0 {
		others = slices.Collect(strings.Lines(donor))
	}
	return strings.Join(slices.Insert(lines, e.random.IntN(len(lines)+1), pick(e.random, others)), "")
}

// span returns the bounds of a few whole characters. It is empty only at the end of the text.
func (e *textEditor) span(text string) (from, to int) {
	from = e.random.IntN(len(text) + 1)
	for from > 0 && from < len(text) && !utf8.RuneStart(text[from]) {
		from--
	}
	to = min(from+1+e.random.IntN(1+e.random.IntN(8)), len(text))
	for to < len(text) && !utf8.RuneStart(text[to]) {
		to++
	}
	return from, to
}

func (e *textEditor) borrowed() string {
	if len(e.donors) == 0 {
		return ""
	}
	donor := pick(e.random, e.donors)
	from, to := e.span(donor)
	return donor[from:to]
}

func (e *textEditor) character(isByte bool) string {
	switch choice := e.random.IntN(8); {
	case choice < 2 && isByte:
		return string([]byte{byte(e.random.IntN(256))})
	case choice == 2:
		return pick(e.random, oddCharacters)
	case choice == 3:
		return strconv.Itoa(e.random.IntN(10))
	}
	return string(rune(' ' + e.random.IntN('~'-' '+1)))
}
