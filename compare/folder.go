package compare

import (
	"iter"
	"strings"
)

// subtestSeparator is followed by free text, which has no further parts.
const subtestSeparator = " | "

// Folders yields the folders that a fixture's id places it in, outermost first:
// "css" and "css/grid" for "css/grid/a.html". Each is a prefix of the id.
func Folders(id string) iter.Seq[string] {
	return func(yield func(string) bool) {
		test, subtest, _ := strings.Cut(id, subtestSeparator)
		path := before(test, "[(?") // parameters may hold any character
		module, _, _ := strings.Cut(path, "::")
		dotted := before(module, " ")
		if strings.Contains(module, "/") { // its dots are those of file names
			dotted = ""
		}
		start := 0
		for at := 0; at < len(path); at++ {
			var width int
			switch {
			case path[at] == '/', path[at] == '.' && at < len(dotted):
				width = 1
			case strings.HasPrefix(path[at:], "::"):
				width = 2
			default:
				continue
			}
			if at > start && at+width < len(test) && !yield(id[:at]) {
				return
			}
			start = at + width
			at = start - 1
		}
		if test != "" && subtest != "" {
			yield(test)
		}
	}
}

// before returns text up to the first of some characters.
func before(text, characters string) string {
	if at := strings.IndexAny(text, characters); at >= 0 {
		return text[:at]
	}
	return text
}

// InFolder reports whether an id is in a folder, at any depth. A test is in the folder of its own subtests.
func InFolder(id, folder string) bool {
	if !strings.HasPrefix(id, folder) {
		return false
	}
	for each := range Folders(id) {
		if each == folder {
			return true
		}
	}
	return id == folder
}

// NameIn returns what an id, or a folder's path, adds to one of its folders.
// Where it adds nothing, that is the last of its parts.
func NameIn(id, folder string) string {
	if id == folder {
		folder = ""
		for each := range Folders(id) {
			folder = each
		}
	}
	if folder == "" {
		return id
	}
	for _, separator := range []string{"/", "::", ".", subtestSeparator} {
		if name, found := strings.CutPrefix(id[len(folder):], separator); found {
			return name
		}
	}
	return id
}
