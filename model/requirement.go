package model

import "fmt"

// Requirement is something that the corpus must test. It is kept apart from
// the fixtures, so that tracing it changes no digest.
type Requirement struct {
	ID, Text string
	// Query selects the fixtures that test it.
	Query string
	// Path is its file, and QueryLine the place of its query there.
	Path      string
	QueryLine int
}

// RequirementError is a fault at one line of a file of requirements.
type RequirementError struct {
	Path    string
	Line    int
	Message string
}

func (e *RequirementError) Error() string { return fmt.Sprintf("%s:%d: %s", e.Path, e.Line, e.Message) }
