package adapter

import (
	"path/filepath"

	"triptych/cmd/internal/adapter/runner"

	"github.com/pelletier/go-toml/v2"
)

// Declarations returns a triptych.toml for dir with the same adapters, running in the same folders.
// The values of env may be secrets, so it refers to them with env_from instead of copying them.
func Declarations(dir string, all []*Adapter) ([]byte, error) {
	file := declarations{map[string]declaration{}}
	for _, a := range all {
		d := a.declared
		d.Dir = pathFrom(dir, a.Command.Dir)
		if d.Repository != "" {
			d.Repository = pathFrom(dir, a.Command.Repository)
		}
		if len(d.Env) > 0 || d.EnvFrom != "" {
			d.EnvFrom = pathFrom(dir, runner.Resolve(a.workspace, d.EnvFrom))
			d.Env = nil
		}
		file.Adapter[a.Name] = d
	}
	return toml.Marshal(file)
}

// pathFrom returns the path of target relative to dir, with slashes.
func pathFrom(dir, target string) string {
	dir, _ = filepath.Abs(dir) // with no working folder, nothing could have run
	target, _ = filepath.Abs(target)
	if relative, err := filepath.Rel(dir, target); err == nil { // there is none to another drive
		target = relative
	}
	return filepath.ToSlash(target)
}
