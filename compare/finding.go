package compare

import (
	"slices"
	"strings"

	"triptych/compare/diff"
	"triptych/model"
)

// Finding is one breach of a rule.
type Finding struct {
	Rule Rule `json:"rule"`
	// Implementation is empty where no single one is at fault.
	Implementation string `json:"implementation,omitzero"`
	// Subject tells apart findings of one rule and implementation: it is a
	// pair, a fixture id or a profile, or empty.
	Subject string `json:"subject,omitzero"`
	// Message says what is wrong, without naming Implementation. It may hold
	// text from files, so it needs [model.Escape] before it is shown.
	Message string `json:"message"`
	// Differences say where a reference-mismatch or an expected-changed
	// departs from the Reference Result.
	Differences []diff.Difference `json:"differences,omitempty"`

	// file is the report with which the message begins, if it does.
	file string
	// items are the fixtures, or the like, that a finding about a whole report names.
	// It is new since the baseline if any of them is.
	items []string
}

// withoutFile returns the message without the report with which it begins.
func (f Finding) withoutFile() string { return strings.TrimPrefix(f.Message, f.file+": ") }

// Findings is a list of findings.
type Findings []Finding

// Has reports whether one of the findings is of the rule.
func (f Findings) Has(rule Rule) bool { return f.Of(rule) != nil }

// Of returns the first finding of the rule, or nil.
func (f Findings) Of(rule Rule) *Finding {
	for i := range f {
		if f[i].Rule == rule {
			return &f[i]
		}
	}
	return nil
}

// Merged joins findings that differ only in their implementation and file, for people
// to read. A joined finding's Implementation names the first few, and its message no file.
func (f Findings) Merged() Findings {
	var merged Findings
	var names [][]string
	indexOf := map[[3]string]int{}
	for _, finding := range f {
		message := finding.withoutFile()
		key := [3]string{string(finding.Rule), finding.Subject, message}
		at, seen := indexOf[key]
		if !seen || slices.Contains(names[at], finding.Implementation) {
			indexOf[key] = len(merged)
			merged = append(merged, finding)
			names = append(names, []string{finding.Implementation})
			continue
		}
		names[at] = append(names[at], finding.Implementation)
		merged[at].Message = message
		merged[at].Implementation = model.FirstFew(names[at])
	}
	return merged
}
