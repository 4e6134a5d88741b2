//go:build unix

package runner

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"triptych/model"
)

func TestABuildKnowsItsCommandButNotItsFolder(t *testing.T) {
	t.Parallel()
	// Each command runs in a folder of its own, which @ stands for.
	buildOf := func(line string) model.Build {
		dir := t.TempDir()
		must(t, os.Mkdir(filepath.Join(dir, "lib"), 0o755))
		for name, content := range map[string]string{"decoder": "a", "lib/decoder-1": "a", "other": "b", "lib/a.jar": "c"} {
			must(t, os.WriteFile(filepath.Join(dir, name), []byte(content), 0o755))
		}
		variables, args, _ := strings.Cut(strings.ReplaceAll(line, "@", dir), ";")
		command := Command{Dir: dir, Env: strings.Fields(variables), Args: strings.Fields(args)}
		return model.Build{Sources: model.Sources{Files: command.fileDigests(nil), Command: command.digest(nil)}}
	}
	for _, c := range []struct {
		a, b   string
		differ bool
	}{
		{";./decoder", ";./other", true},
		{";env first", ";env second", true},
		{";./decoder", ";./decoder --strict", true},
		{";./decoder --toml=1.0", ";./decoder --toml=1.1", true},
		{";./decoder ./a/cmd", ";./decoder ./b/cmd", true},
		{";./decoder /a/x/", ";./decoder /b/x/", true},
		{"MODE=a;./decoder", "MODE=b;./decoder", true},

		{";./decoder", ";@/lib/decoder-1", false},
		{";./decoder lib/a.jar", ";./decoder @/lib/a.jar", false},
		{";@/decoder -cp @/lib:@/lib/a.jar --out=@/new", ";@/decoder -cp @/lib:@/lib/a.jar --out=@/new", false},
		{"LIB=@/lib API_KEY=a;./decoder", "LIB=@/lib API_KEY=b;./decoder", false},
	} {
		if difference := buildOf(c.a).Difference(buildOf(c.b)); c.differ != (difference != "") {
			t.Errorf("%s and %s: the difference is %q", c.a, c.b, difference)
		}
	}
}
