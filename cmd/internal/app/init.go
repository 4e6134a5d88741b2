package app

import (
	"bytes"
	"context"
	"embed"
	"fmt"
	"io/fs"
	"runtime"
	"strings"

	"triptych/fixtures"
	"triptych/fixtures/demo"
)

//go:embed starter
var starter embed.FS

// Init starts a workspace with one fixture and an adapter that passes it. The
// folder may hold other things, but nothing in it is replaced.
func (w Workspace) Init(ctx context.Context) error {
	return w.Store.Update(ctx, func(tx *fixtures.Tx) error {
		err := fs.WalkDir(starter, "starter", func(name string, entry fs.DirEntry, err error) error {
			name, isWithin := strings.CutPrefix(name, "starter/")
			if err != nil || !isWithin {
				return err
			}
			if path := w.Store.Path(name); tx.Exists(path) {
				return fmt.Errorf("%s is there already; name another folder", path)
			}
			if entry.IsDir() {
				return nil
			}
			content, err := starter.ReadFile("starter/" + name)
			if name == fixtures.ConfigFile && runtime.GOOS == "windows" { // which has Python by another name
				content = bytes.ReplaceAll(content, []byte(`"python3"`), []byte(`"py"`))
			}
			tx.Write(w.Store.Path(name), content)
			return err
		})
		if err != nil {
			return err
		}
		_, err = tx.Seal(ctx, fixtures.SealOptions{})
		return err
	})
}

// Demo fills an empty folder with a simulated workspace, and returns that with its baseline if it has one.
func (w Workspace) Demo(ctx context.Context, passing bool) (Workspace, error) {
	write := demo.WritePassing
	if !passing {
		write = demo.Write
		w.Baseline = w.Store.Path(demo.BaselineFolder)
	}
	err := write(ctx, w.Store)
	if err != nil && fixtures.IsFolder(w.Store.Path(demo.BaselineFolder)) {
		err = fmt.Errorf("%w\nto go on with the demo that is there, run in that folder: triptych --baseline %s", err, demo.BaselineFolder)
	}
	return w, err
}
