package model

import (
	"crypto/sha256"
	"strings"
)

// Normalizer is a corpus's jq program, which rewrites the outputs of references and answers alike before
// they are compared. It is applied as they are read, so equality itself stays exact.
type Normalizer struct {
	// Program is empty in a corpus that is not normalised.
	Program string `json:"normalize,omitzero"`
	// Decision is the governing decision behind the last change to the program, or its removal.
	Decision string `json:"normalizeDecision,omitzero"`
}

// IsExplainedSince reports whether the program is the earlier one, or comes with a new decision.
func (n Normalizer) IsExplainedSince(earlier Normalizer) bool {
	decision := strings.TrimSpace(n.Decision)
	return n.Program == earlier.Program || decision != "" && decision != strings.TrimSpace(earlier.Decision)
}

// Mark returns the start of the program's digest, or "" if there is none.
func (n Normalizer) Mark() string {
	if n.Program == "" {
		return ""
	}
	return Digest(sha256.Sum256([]byte(n.Program))).Short()
}

// IsNormalized reports whether the corpus has a [Normalizer].
func (c *Corpus) IsNormalized() bool { return c.Normalizer.Program != "" }

// NormalizedNote is the sentence by which an output says that the corpus is normalised. It is empty if it is not.
func (c *Corpus) NormalizedNote() string {
	if !c.IsNormalized() {
		return ""
	}
	return "Outputs are normalised before they are compared, so this is unofficial."
}
