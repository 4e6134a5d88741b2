package inputs

import (
	"fmt"
	"iter"
	"maps"
	"math/big"
	"slices"
	"strings"

	"triptych/model"
)

// Candidate is an input to try, as a draft.
type Candidate struct {
	*model.Fixture
	// Origin is the corpus's fixture that it came from, and How says how.
	Origin *model.Fixture
	How    string
	// IsSystematic is set when How names one edit that means the same for any fixture.
	IsSystematic bool
}

// edit is one change to a fixture. It is applied lazily, since most are never tried.
type edit struct {
	how   string
	apply func() *model.Fixture
}

// generator lists the edits of one kind that can be made to a fixture.
type generator func(*model.Fixture) []edit

// knowledge holds the versions, labels and limits that occur in a corpus.
type knowledge struct {
	// versions holds the highest version of each family.
	versions map[string]model.Count
	// labels holds, for each kind and domain, the type labels that its values have.
	labels map[[2]string][]string
	// limits are those that failures state.
	limits []*big.Int
}

func study(corpus *model.Corpus) *knowledge {
	k := &knowledge{versions: map[string]model.Count{}, labels: map[[2]string][]string{}}
	for _, required := range corpus.Profiles {
		for family, numbers := range required {
			k.versions[family] = slices.Max(append(slices.Clip(numbers), k.versions[family]))
		}
	}
	limits := map[string]bool{}
	for _, f := range corpus.Fixtures {
		for _, failure := range append(slices.Clip(f.Precedence), f.Expected.StableFailure) {
			if limit, stated := new(big.Int).SetString(failure.Limit, 10); stated && !limits[failure.Limit] {
				limits[failure.Limit] = true
				k.limits = append(k.limits, limit)
			}
		}
		for _, s := range sitesOf(f) {
			if stored := storageOf(s.node); hasLabel(s.node) && !slices.Contains(k.labels[stored], s.node.Type) {
				k.labels[stored] = append(k.labels[stored], s.node.Type)
			}
		}
	}
	return k
}

func storageOf(n *model.Node) [2]string { return [2]string{string(n.Kind), n.Domain} }

func hasLabel(n *model.Node) bool { return n.Type != "" && n.Type != model.PlainType }

// Systematic yields inputs that the specification says must be rejected or answered alike.
// Each edit is made to a few seeds of each transition, the positive ones first.
func Systematic(corpus *model.Corpus, seeds []*model.Fixture) iter.Seq[Candidate] {
	const seedsPerEdit = 3
	known := study(corpus)
	positive := slices.DeleteFunc(slices.Clone(seeds), isNegative)
	negative := slices.DeleteFunc(slices.Clone(seeds), func(f *model.Fixture) bool { return !isNegative(f) })
	seeds = slices.Concat(positive, negative)
	generators := []generator{
		atSites(known.versionEdits), atSites(known.labelEdits), twoFaults(seeds), atSites(slotSwaps), slotMerges,
		atSites(setEdits), atSites(known.numberEdits), atSites(known.lengthEdits),
	}
	return func(yield func(Candidate) bool) {
		for _, generate := range generators {
			uses := map[[3]string]int{}
			for _, seed := range seeds {
				for _, e := range generate(Draft(seed)) {
					key := [3]string{seed.Profile, seed.Transition, e.how}
					uses[key]++
					if uses[key] <= seedsPerEdit && !yield(Candidate{e.apply(), seed, e.how, true}) {
						return
					}
				}
			}
		}
	}
}

func isNegative(f *model.Fixture) bool {
	return f.Expected.IsRefusal()
}

// atSites makes a generator that applies editsOf to every value of a fixture.
func atSites(editsOf func(*site) []edit) generator {
	return func(f *model.Fixture) (edits []edit) {
		for _, s := range sitesOf(f) {
			edits = append(edits, editsOf(s)...)
		}
		return edits
	}
}

// becomes is the edit that puts a value at the site, as malformed input if its own domain rules it out.
func (s *site) becomes(how string, node *model.Node) edit {
	if node.WhyMalformed() != "" {
		return s.becomesMalformed(how, node)
	}
	return edit{s.path() + " " + how, func() *model.Fixture { return s.with(node) }}
}

func (s *site) becomesMalformed(how string, node *model.Node) edit {
	return edit{s.path() + " " + how, func() *model.Fixture { return s.withMalformed(node) }}
}

// versionEdits makes a version absent, zero, malformed, future and another family's (§13).
func (k *knowledge) versionEdits(s *site) []edit {
	n := s.node
	highest, isFamily := k.versions[n.Type]
	value, isWhole := new(big.Int).SetString(n.Value, 10)
	if !isWhole || n.Kind == model.Bytes || !isFamily && !strings.Contains(strings.ToLower(n.Type+s.name()), "version") {
		return nil
	}
	if known := new(big.Int).SetUint64(uint64(highest)); known.Cmp(value) > 0 {
		value = known
	}
	misspelled := &model.Node{Kind: model.String, Value: n.Value}
	if n.Kind == model.String {
		misspelled.Value = "v" + n.Value
	}
	edits := []edit{
		s.becomesMalformed("is absent", nil),
		s.becomes("is version 0", withValue(n, "0")),
		s.becomesMalformed("is malformed", misspelled),
		s.becomes("is a future version", withValue(n, value.Add(value, big.NewInt(1)).String())),
	}
	for _, family := range slices.Sorted(maps.Keys(k.versions)) {
		if hasLabel(n) && family != n.Type {
			edits = append(edits, s.becomesMalformed("is a "+family, edited(n, func(n *model.Node) { n.Type = family })))
		}
	}
	return edits
}

// labelEdits keeps a stored value and swaps its label (§4).
func (k *knowledge) labelEdits(s *site) (edits []edit) {
	const maxLabels = 8
	for _, label := range k.labels[storageOf(s.node)] {
		if hasLabel(s.node) && label != s.node.Type && len(edits) < maxLabels {
			edits = append(edits, s.becomesMalformed("is a "+label, edited(s.node, func(n *model.Node) { n.Type = label })))
		}
	}
	return edits
}

// slotSwaps puts each other slot, and a new one, in a slot's place (§5).
func slotSwaps(s *site) (edits []edit) {
	if s.node.Kind != model.Slot {
		return nil
	}
	unused := "domain-other"
	for slices.Contains(s.fixture.Slots, unused) {
		unused += "-2"
	}
	for _, slot := range append(slices.Clip(s.fixture.Slots), unused) {
		if slot != s.node.Value {
			edits = append(edits, edit{s.path() + " is the slot " + slot, func() *model.Fixture { return declareSlots(s.with(withValue(s.node, slot))) }})
		}
	}
	return edits
}

// declareSlots adds to f.Slots every slot that its input uses, and returns f.
func declareSlots(f *model.Fixture) *model.Fixture {
	walkInput(f, func(n *model.Node) {
		if n.Kind == model.Slot && !slices.Contains(f.Slots, n.Value) {
			f.Slots = append(slices.Clip(f.Slots), n.Value)
		}
	})
	return f
}

// slotMerges replaces one slot by another throughout the input (§5).
func slotMerges(f *model.Fixture) (edits []edit) {
	for i, to := range f.Slots {
		for _, from := range f.Slots[i+1:] {
			if from != to {
				edits = append(edits, edit{"the slots " + to + " and " + from + " are one", func() *model.Fixture { return replaceSlot(f, from, to) }})
			}
		}
	}
	return edits
}

func replaceSlot(f *model.Fixture, from, to string) *model.Fixture {
	for {
		sites := sitesOf(f)
		at := slices.IndexFunc(sites, func(s *site) bool { return s.node.Kind == model.Slot && s.node.Value == from })
		if at < 0 {
			return Draft(f)
		}
		f = sites[at].with(withValue(sites[at].node, to))
	}
}

// setEdits reorders, repeats and empties a sequence. A reordered or repeated set is malformed input (§8.3).
func setEdits(s *site) []edit {
	n := s.node
	if len(n.Items) == 0 || n.Kind == model.Tuple {
		return nil
	}
	becomes := s.becomes
	raw := n
	if n.Kind == model.Set {
		becomes = s.becomesMalformed
		raw = edited(n, func(n *model.Node) { n.Kind = model.RawSet })
	}
	edits := []edit{s.becomes("is emptied", withItems(n, nil)), becomes("has an item repeated", withItems(raw, append(slices.Clip(n.Items), n.Items[0])))}
	if reversed := slices.Clone(n.Items); len(reversed) > 1 {
		slices.Reverse(reversed)
		edits = append(edits, becomes("is reordered", withItems(raw, reversed)))
	}
	return edits
}

// twoFaults adds the fault of one negative fixture to another, to see which fault is reported first (§8.6).
// Where a fixture's fault lies is unknown, so each place where the two differ is copied in turn.
func twoFaults(seeds []*model.Fixture) generator {
	const maxFailures, maxPlaces = 32, 12
	examples := map[[2]string][]*model.Fixture{} // one for each failure, by profile and transition
	for _, seed := range seeds {
		failure := seed.Expected.StableFailure
		key := [2]string{seed.Profile, seed.Transition}
		hasExample := slices.ContainsFunc(examples[key], func(f *model.Fixture) bool { return f.Expected.StableFailure == failure })
		if !failure.IsZero() && !hasExample && len(examples[key]) < maxFailures {
			examples[key] = append(examples[key], seed)
		}
	}
	return func(f *model.Fixture) (edits []edit) {
		donors := examples[[2]string{f.Profile, f.Transition}]
		if !slices.ContainsFunc(donors, func(donor *model.Fixture) bool { return donor.ID == f.ID }) {
			return nil
		}
		for _, donor := range donors {
			var all []edit
			for i, input := range f.Input {
				if at := slices.IndexFunc(donor.Input, func(in model.Input) bool { return in.Name == input.Name }); at >= 0 {
					all = append(all, graftsAt(&site{fixture: f, input: i, node: input.Value}, donor.Input[at].Value, donor, donor.Input[at].Source)...)
				}
			}
			edits = append(edits, all[:min(len(all), maxPlaces)]...)
		}
		return edits
	}
}

// graftsAt returns an edit for each deepest place where the donor's value, which may be nil, differs from the site's.
func graftsAt(s *site, value *model.Node, donor *model.Fixture, source model.SourceClass) (edits []edit) {
	graft := func(node *model.Node) edit {
		return edit{fmt.Sprintf("%s has the fault of %s too, at %s", s.fixture.ID, donor.ID, s.path()), func() *model.Fixture {
			if source == model.MalformedTestOnly {
				return declareSlots(s.withMalformed(node))
			}
			return declareSlots(s.with(node))
		}}
	}
	switch {
	case s.node.Equal(value):
		return nil
	case value != nil && isText(value) && value.Kind == s.node.Kind && strings.HasSuffix(textOf(s.node), "\n"):
		return []edit{graft(withText(s.node, textOf(s.node)+textOf(value)))}
	case value == nil || s.node.Kind != model.Record || !s.node.SameHead(value):
		return []edit{graft(value)}
	}
	for i, field := range s.node.Fields {
		edits = append(edits, graftsAt(&site{s.fixture, s.input, field.Value, s, i}, fieldOf(value, field.Name), donor, source)...)
	}
	for _, field := range value.Fields {
		if fieldOf(s.node, field.Name) == nil {
			edits = append(edits, graft(edited(s.node, func(n *model.Node) { n.Fields = append(slices.Clip(n.Fields), field) })))
		}
	}
	return edits
}

func fieldOf(record *model.Node, name string) *model.Node {
	if at := slices.IndexFunc(record.Fields, func(f model.Field) bool { return f.Name == name }); at >= 0 {
		return record.Fields[at].Value
	}
	return nil
}
