package model

import "encoding/hex"

// Octets returns the bytes of a node of the kind [Bytes].
func (n *Node) Octets() []byte {
	octets, _ := hex.DecodeString(n.Value) // the reader lets only hex through
	return octets
}
