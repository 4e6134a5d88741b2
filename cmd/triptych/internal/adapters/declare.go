package adapters

import (
	"fmt"
	"os"
	"path/filepath"

	"github.com/pelletier/go-toml/v2"

	"triptych/fixtures"
)

// Declare gives another workspace the same adapters, which go on running where they did. It replaces no file.
// The values of env may be secrets, so it says where they are and does not copy them.
func Declare(dir string, all []*Adapter) error {
	path := filepath.Join(dir, File)
	if _, err := os.Lstat(path); err == nil {
		return nil
	}
	file := declarations{map[string]declaration{}}
	for _, a := range all {
		d := a.declared
		d.Dir = pathFrom(dir, a.Command.Dir)
		if d.Repository != "" {
			d.Repository = pathFrom(dir, a.Command.Repository)
		}
		if len(d.Env) > 0 || d.EnvFrom != "" {
			d.EnvFrom = pathFrom(dir, within(a.workspace, d.EnvFrom))
			d.Env = nil
		}
		file.Adapter[a.Name] = d
	}
	text, err := toml.Marshal(file)
	if err != nil {
		return err
	}
	return fixtures.WriteFile(path, text)
}

// pathFrom spells the way from one folder to another.
func pathFrom(dir, target string) string {
	dir, _ = filepath.Abs(dir) // with no working folder, nothing could have run
	target, _ = filepath.Abs(target)
	if relative, err := filepath.Rel(dir, target); err == nil { // there is none to another drive
		target = relative
	}
	return filepath.ToSlash(target)
}

// within resolves a path that the file in dir gives.
func within(dir, path string) string {
	if filepath.IsAbs(path) {
		return path
	}
	return filepath.Join(dir, path)
}

// borrowEnv gives a declaration the env that its env_from points to. That is not followed any further.
func borrowEnv(d *declaration, name, dir string) error {
	if d.EnvFrom == "" {
		return nil
	}
	lenders, err := readWith(within(dir, d.EnvFrom), func(*declaration, string, string) error { return nil })
	if err == nil {
		lenders, err = Named(lenders, name)
	}
	if err != nil {
		return fmt.Errorf("%s; correct it, or give env in its place", err.Error()) // not ErrNone, which is about this workspace
	}
	d.Env = lenders[0].declared.Env
	return nil
}
