package model

import (
	"fmt"
	"maps"
	"slices"
)

// Build is what is known of the code that answered. A part that is not known is zero.
type Build struct {
	// Version and Commit are as the implementation states them.
	Version, Commit string
	Sources
}

// Sources are the parts of a build that the runner saw for itself.
type Sources struct {
	Repository RepositoryState `json:"repository,omitzero"`
	// Files has the digest of each file that the adapter's command names, by the file's name.
	Files map[string]Digest `json:"files,omitempty"`
	// Command is the digest of the arguments and settings that the program was run with.
	Command Digest `json:"command,omitzero"`
}

// RepositoryState is the state of a git repository's working tree.
type RepositoryState struct {
	Commit string `json:"commit"`
	// Changes is the digest of what is not committed. It is zero for a clean tree.
	Changes Digest `json:"changes,omitzero"`
}

// Build returns what the report knows of the code that answered.
func (r *Report) Build() Build {
	return Build{Version: r.Implementation.Version, Commit: r.Implementation.Commit, Sources: r.Sources}
}

// Equal reports whether two builds know the same parts, and agree in each.
func (b Build) Equal(other Build) bool {
	return b.Version == other.Version && b.Commit == other.Commit && b.Repository == other.Repository &&
		b.Command == other.Command && maps.Equal(b.Files, other.Files)
}

// Difference names the first part that both builds know and in which they differ. It is empty if there is none.
func (b Build) Difference(other Build) string {
	mine, theirs := b.Repository, other.Repository
	switch {
	case knownToDiffer(b.Version, other.Version):
		return fmt.Sprintf("version %s and %s", Quote(b.Version), Quote(other.Version))
	case knownToDiffer(b.Commit, other.Commit):
		return fmt.Sprintf("commit %s and %s", Quote(b.Commit), Quote(other.Commit))
	case knownToDiffer(mine.Commit, theirs.Commit):
		return fmt.Sprintf("the repository was at %.12s and at %.12s", mine.Commit, theirs.Commit)
	}
	for _, name := range slices.Sorted(maps.Keys(b.Files)) {
		if knownToDiffer(b.Files[name], other.Files[name]) {
			return Name(name) + " has changed"
		}
	}
	if own, others := b.fileNotIn(other), other.fileNotIn(b); own != "" && others != "" {
		return "one ran " + Name(own) + " and the other " + Name(others)
	}
	if knownToDiffer(b.Command, other.Command) {
		return "the adapter's arguments, env or rejects differ"
	}
	if mine.Commit != "" && theirs.Commit != "" && mine.Changes != theirs.Changes {
		return "the repository's uncommitted changes differ"
	}
	return ""
}

// fileNotIn returns the first file whose content the other build has under no name, or "".
func (b Build) fileNotIn(other Build) string {
	contents := slices.Collect(maps.Values(other.Files))
	for _, name := range slices.Sorted(maps.Keys(b.Files)) {
		if !slices.Contains(contents, b.Files[name]) {
			return name
		}
	}
	return ""
}

func knownToDiffer[T comparable](a, b T) bool {
	var unknown T
	return a != unknown && b != unknown && a != b
}
