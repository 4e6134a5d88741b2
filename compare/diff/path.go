package diff

import (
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

// Path leads from an observation to a place in it, starting with a member.
type Path []PathStep

// PathStep is one step of a path. Name is set for a field, and Index for an item.
type PathStep struct {
	Step  Step
	Name  string
	Index int
}

// String is such as "artifact.scopes[2]".
func (p Path) String() string { return p.format(AppendIndex) }

// Pattern is the path without indexes: "artifact.scopes[]".
func (p Path) Pattern() string {
	return p.format(func(text []byte, _ int) []byte { return append(text, "[]"...) })
}

func (p Path) format(appendItem func(text []byte, index int) []byte) string {
	text := make([]byte, 0, 64)
	for _, s := range p {
		switch s.Step {
		case FieldStep:
			text = AppendField(text, s.Name)
		case ItemStep:
			text = appendItem(text, s.Index)
		case InnerStep:
		}
	}
	return string(text)
}

// AppendField appends a field's step to a written path, quoting an unusual name.
func AppendField(text []byte, name string) []byte {
	switch {
	case !model.IsPlainName(name):
		return append(text, "["+model.Quote(name)+"]"...)
	case len(text) > 0:
		text = append(text, '.')
	}
	return append(text, name...)
}

// AppendIndex appends an item's step to a written path.
func AppendIndex(text []byte, index int) []byte {
	return append(strconv.AppendInt(append(text, '['), int64(index), 10), ']')
}

// Is reports whether the path leads to the member itself.
func (p Path) Is(member model.Member) bool { return len(p) == 1 && p[0].Name == string(member) }

// Last returns the kind of the last step. The path must not be empty.
func (p Path) Last() Step { return p[len(p)-1].Step }

// NearestField returns the path up to its last member or field.
func (p Path) NearestField() Path {
	for len(p) > 0 && p.Last() != FieldStep {
		p = p[:len(p)-1]
	}
	return p
}

// Contains reports whether other leads to the same place or beneath it, indexes aside.
func (p Path) Contains(other Path) bool {
	return len(p) <= len(other) && slices.EqualFunc(p, other[:len(p)], func(a, b PathStep) bool { return a.Step == b.Step && a.Name == b.Name })
}
