package compare

import (
	"encoding/binary"
	"slices"
	"strconv"

	"triptych/model"
)

// Step says how a row hangs from its parent.
type Step uint8

// The steps.
const (
	// FieldStep leads to a member or a field.
	FieldStep Step = iota
	// ItemStep leads to an item of a sequence.
	ItemStep
	// InnerStep leads to an optional's value or a variant's payload. It adds nothing to a path as written.
	InnerStep
)

// path leads from an observation to a place in it, starting with a member.
type path []pathStep

type pathStep struct {
	step  Step
	name  string
	index int
}

// String is such as "artifact.scopes[2]".
func (p path) String() string { return p.format(appendIndex) }

// pattern is the path without indexes: "artifact.scopes[]".
func (p path) pattern() string {
	return p.format(func(text []byte, _ int) []byte { return append(text, "[]"...) })
}

func (p path) format(appendItem func(text []byte, index int) []byte) string {
	text := make([]byte, 0, 64)
	for _, s := range p {
		switch s.step {
		case FieldStep:
			text = appendField(text, s.name)
		case ItemStep:
			text = appendItem(text, s.index)
		case InnerStep:
		}
	}
	return string(text)
}

func appendField(text []byte, name string) []byte {
	switch {
	case !model.IsPlainName(name):
		return append(text, "["+model.Quote(name)+"]"...)
	case len(text) > 0:
		text = append(text, '.')
	}
	return append(text, name...)
}

func appendIndex(text []byte, index int) []byte {
	return append(strconv.AppendInt(append(text, '['), int64(index), 10), ']')
}

// is reports whether the path leads to the member itself.
func (p path) is(member model.Member) bool { return len(p) == 1 && p[0].name == string(member) }

func (p path) last() Step { return p[len(p)-1].step }

// nearestField returns the path up to its last member or field.
func (p path) nearestField() path {
	for len(p) > 0 && p.last() != FieldStep {
		p = p[:len(p)-1]
	}
	return p
}

// contains reports whether other leads to the same place or beneath it, indexes aside.
func (p path) contains(other path) bool {
	return len(p) <= len(other) && slices.EqualFunc(p, other[:len(p)], func(a, b pathStep) bool { return a.step == b.step && a.name == b.name })
}

func (p path) pack() string {
	packed := make([]byte, 0, 64)
	for _, s := range p {
		packed = binary.AppendUvarint(binary.AppendVarint(append(packed, byte(s.step)), int64(s.index)), uint64(len(s.name)))
		packed = append(packed, s.name...)
	}
	return string(packed)
}

func (d Difference) steps() path {
	steps, packed := make(path, 0, 4), []byte(d.packed)
	for at := 0; at < len(packed); {
		index, indexSize := binary.Varint(packed[at+1:])
		length, lengthSize := binary.Uvarint(packed[at+1+indexSize:])
		name := at + 1 + indexSize + lengthSize
		steps, at = append(steps, pathStep{Step(packed[at]), d.packed[name : name+int(length)], int(index)}), name+int(length)
	}
	return steps
}
