package inputs

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"triptych/model"
)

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
