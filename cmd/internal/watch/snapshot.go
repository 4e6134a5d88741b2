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

// Snapshot maps paths to the files that they led to at one moment.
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

// addTree adds a folder, its JSON files and its subfolders. ancestors guards against link cycles.
func (s Snapshot) addTree(dir string, ancestors ...fs.FileInfo) {
	info, err := os.Stat(dir)
	if err != nil || !info.IsDir() || slices.ContainsFunc(ancestors, func(other fs.FileInfo) bool { return os.SameFile(info, other) }) {
		return
	}
	s[dir] = info
	entries, _ := os.ReadDir(dir) // the reader reports this too
	for _, entry := range entries {
		switch path := filepath.Join(dir, entry.Name()); {
		case fixtures.IsJSONFile(entry.Name()) && !entry.IsDir():
			s.addFile(path)
		case !entry.Type().IsRegular() && !strings.HasPrefix(entry.Name(), "."):
			s.addTree(path, append(ancestors, info)...)
		}
	}
}
