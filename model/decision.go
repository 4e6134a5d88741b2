package model

import (
	"net/url"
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
	WontFix           Ruling = "wont-fix"
	Flaky             Ruling = "flaky"
)

// Rulings lists every ruling in the order in which they are offered.
func Rulings() []Ruling {
	return []Ruling{ImplementationBug, AdapterBug, Erratum, SpecQuestion, WontFix, Flaky}
}

// Words returns the ruling as a sentence has it: "implementation bug".
func (r Ruling) Words() string {
	if r == WontFix {
		return "won't fix"
	}
	return strings.ReplaceAll(string(r), "-", " ")
}

// Decision is one entry of a review. An entry with no ruling clears the earlier decision.
type Decision struct {
	FixtureID string
	Ruling    Ruling
	Note      string
	Link      string
	Author    string
	Time      time.Time
	// Fingerprint identifies the fixture and the evidence that was looked at. With [Flaky] it is the fixture's digest.
	Fingerprint Digest
	// Seen, set only with [Flaky], identifies each wrong answer that the decision covers.
	Seen []Digest
	// Kind identifies what only the log says about the failure. A decision without one matches any kind.
	Kind Digest
	// Report is the report that was looked at, where the failure has a kind. For that one the decision needs no log.
	Report Digest
	// Revision and Demands, set only with [Erratum], are those of the fixture that was looked at.
	// A later revision that demands something else of an answer has applied the erratum.
	Revision Count
	Demands  Digest
	// Implementation is the one whose answer is decided. Without it the
	// decision is about the fixture with all its answers.
	Implementation string
	// Answer describes the wrong answer, for people who read the log.
	Answer string
}

// IsWebAddress reports whether a link is an http or https URL, and so safe to follow.
func IsWebAddress(link string) bool {
	address, err := url.Parse(link)
	return err == nil && (address.Scheme == "https" || address.Scheme == "http") && address.Host != ""
}
