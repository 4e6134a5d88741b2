package compare

import (
	"slices"
	"testing"
)

func TestFoldersOfAnID(t *testing.T) {
	for id, want := range map[string][]string{
		"plain":                            {"plain"},
		"p7.grant.004":                     {"p7", "grant", "004"},
		"css/grid/a.b.html":                {"css", "grid", "a.b.html"},
		"/dom/a.html?x=1/2 | one/two | 3":  {"/dom", "a.html?x=1/2", "one/two | 3"},
		"tests/test_a.py::TestB::c[x/y.z]": {"tests", "test_a.py", "TestB", "c[x/y.z]"},
		"org.x.ATest::parses 1.5":          {"org", "x", "ATest", "parses 1.5"},
		"reads 1.5 as a float":             {"reads 1.5 as a float"},
		"a/b/":                             {"a", "b/"},
	} {
		var parts []string
		parent := ""
		for folder := range Folders(id) {
			if !InFolder(id, folder) {
				t.Errorf("%q is not in its folder %q", id, folder)
			}
			parts = append(parts, NameIn(folder, parent))
			parent = folder
		}
		if parts = append(parts, NameIn(id, parent)); !slices.Equal(parts, want) {
			t.Errorf("%q has the parts %q, want %q", id, parts, want)
		}
	}
	if InFolder("css/grid-2/a.html", "css/grid") || !InFolder("a.html", "a.html") {
		t.Error("a folder holds what only begins like it, or lacks the test of its subtests")
	}
}
