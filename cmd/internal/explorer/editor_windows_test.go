package explorer

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

func TestAQuotedEditorMayHaveSpaces(t *testing.T) {
	program := filepath.Join(t.TempDir(), "My Editor", "subl.exe")
	writeProgram(t, program, "")
	for setting, flags := range map[string][]string{program: nil, `"` + program + `"`: nil, `"` + program + `" -n "a b"`: {"-n", "a b"}} {
		cmd, err := editorCommand(setting, `C:\a.json`, 4)
		if err != nil {
			t.Fatal(err)
		}
		if want := slices.Concat([]string{program}, flags, []string{"--wait", `C:\a.json:4`}); !slices.Equal(cmd.Args, want) {
			t.Errorf("%s gave %q", setting, cmd.Args)
		}
	}
}

func TestAPathIsNoCommandForABatchFile(t *testing.T) {
	dir := t.TempDir()
	program := filepath.Join(dir, "VS Code", "code.cmd")
	writeProgram(t, program, "@echo %*\r\n")
	for _, path := range []string{`C:\a&mkdir,ran&.json`, `C:\R & D\a^b(1).json`, `C:\!OS!.json`} {
		cmd, err := editorCommand(`"`+program+`"`, path, 4)
		if err != nil {
			t.Fatal(err)
		}
		cmd.Dir = dir
		output, err := cmd.Output()
		if want := `--wait --goto "` + path + `:4"`; err != nil || strings.TrimSpace(string(output)) != want {
			t.Errorf("got %s (%v), want %s", output, err, want)
		}
	}
	if _, err := os.Stat(filepath.Join(dir, "ran")); err == nil {
		t.Error("a part of the path ran")
	}
	if _, err := editorCommand(program, `C:\%OS%.json`, 4); err == nil {
		t.Error("a path that names a variable was passed on")
	}
}

func writeProgram(t *testing.T, path, text string) {
	t.Helper()
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(path, []byte(text), 0o777); err != nil {
		t.Fatal(err)
	}
}
