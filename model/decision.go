package model

import (
	"strings"
	"time"
)

// Ruling is a reviewer's answer to whose fault a failure is.
type Ruling string

// The rulings.
const (
	ImplementationBug Ruling = "implementation-bug"
	AdapterBug        Ruling = "adapter-bug"
	Erratum           Ruling = "erratum"
	SpecQuestion      Ruling = "spec-question"
)

// Rulings lists every ruling in the order in which they are offered.
func Rulings() []Ruling { return []Ruling{ImplementationBug, AdapterBug, Erratum, SpecQuestion} }

// Words returns the ruling as a sentence has it: "implementation bug".
func (r Ruling) Words() string { return strings.ReplaceAll(string(r), "-", " ") }

// Decision is one entry of a review. An entry with no ruling clears the
// fixture's earlier decision.
type Decision struct {
	FixtureID string
	Ruling    Ruling
	Note      string
	Link      string
	Author    string
	Time      time.Time
	// Fingerprint identifies the fixture and the evidence that was looked at.
	Fingerprint Digest
}
