package watch

import (
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"triptych/fixtures"
)

// Snapshot is what some paths lead to at one moment.
type Snapshot map[string]fs.FileInfo

// Equal reports whether every path still leads to the same file, with the same size and time.
func (s Snapshot) Equal(other Snapshot) bool {
	return maps.EqualFunc(s, other, func(a, b fs.FileInfo) bool {
		return os.SameFile(a, b) && (a.IsDir() || a.Size() == b.Size() && a.ModTime().Equal(b.ModTime()))
	})
}

// addFile follows links, and leaves out what is not there: that is for the reader to report.
func (s Snapshot) addFile(path string) {
	if info, err := os.Stat(path); err == nil {
		s[path] = info
	}
}

// addTree takes in a folder's JSON files and the folders within it. above are
// the folders that it lies in, to which a link may lead back.
func (s Snapshot) addTree(dir string, above ...fs.FileInfo) {
	info, err := os.Stat(dir)
	if err != nil || !info.IsDir() || slices.ContainsFunc(above, func(other fs.FileInfo) bool { return os.SameFile(info, other) }) {
		return
	}
	s[dir] = info
	entries, _ := os.ReadDir(dir) // as above
	for _, entry := range entries {
		switch path := filepath.Join(dir, entry.Name()); {
		case fixtures.IsJSONFile(entry.Name()) && !entry.IsDir():
			s.addFile(path)
		case !entry.Type().IsRegular() && !strings.HasPrefix(entry.Name(), "."):
			s.addTree(path, append(above, info)...)
		}
	}
}
