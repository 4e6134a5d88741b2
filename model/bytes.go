package model

import (
	"encoding/hex"
	"strings"
)

// Octets returns the bytes of a node of the kind [Bytes].
func (n *Node) Octets() []byte {
	octets, _ := hex.DecodeString(n.Value) // the reader lets only hex through
	return octets
}

// textSampleDigits is how much of some bytes decides how they are shown.
const textSampleDigits = 1024

// ReadsAsText reports whether a node is bytes that a person would rather see as text than as hex: they have
// no type label, and their start is mostly printable. A document with a stray byte in it counts.
func (n *Node) ReadsAsText() bool {
	if n.Kind != Bytes || n.Type != "" {
		return false
	}
	sample, _ := hex.DecodeString(n.Value[:min(len(n.Value), textSampleDigits)])
	characters, hidden := 0, 0
	for _, r := range string(sample) {
		characters++
		if isHidden(r) && !strings.ContainsRune("\t\r\n", r) {
			hidden++
		}
	}
	return 4*hidden <= characters
}
