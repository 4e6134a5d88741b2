//go:build unix

package explorer

import (
	"os"
	"path/filepath"
	"testing"
)

func TestAQuotedEditorIsKnownByItsName(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "VS Code")
	if err := os.Mkdir(dir, 0o777); err != nil {
		t.Fatal(err)
	}
	program := filepath.Join(dir, "code")
	if err := os.Symlink("/bin/echo", program); err != nil {
		t.Fatal(err)
	}
	cmd, err := editorCommand(`"`+program+`" first`, "/a&b $HOME.json", 4)
	if err != nil {
		t.Fatal(err)
	}
	if output, err := cmd.Output(); err != nil || string(output) != "first --wait --goto /a&b $HOME.json:4\n" {
		t.Errorf("got %q, %v", output, err)
	}
}
