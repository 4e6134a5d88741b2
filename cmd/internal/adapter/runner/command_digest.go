package runner

import (
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"triptych/model"
)

// digest identifies how the program is run, in a way that does not depend on where files are kept.
// The program itself is left out, since its content identifies it under any name.
func (c Command) digest(ignored pathSet) model.Digest {
	var arguments, variables []string
	for _, argument := range c.Args[1:] {
		arguments = append(arguments, c.withoutFolders(argument, ignored))
	}
	for _, variable := range c.Env {
		if name, _, _ := strings.Cut(variable, "="); !secretName.MatchString(name) {
			variables = append(variables, c.withoutFolders(variable, ignored))
		}
	}
	slices.Sort(variables)
	rejects := ""
	if c.Rejects != nil {
		rejects = c.Rejects.source
	}
	return sha256.Sum256(fmt.Appendf(nil, "%+q %+q %+q", arguments, variables, rejects))
}

// withoutFolders shortens each absolute path, and each path of a file, to its last element.
// It finds them in a plain argument, a name=path and a class path.
func (c Command) withoutFolders(argument string, ignored pathSet) string {
	if name, value, found := strings.Cut(argument, "="); found && !filepath.IsAbs(name) {
		return name + "=" + c.withoutFolders(value, ignored)
	}
	paths := filepath.SplitList(argument)
	for i, path := range paths {
		if c.isLocation(path, ignored) {
			paths[i] = filepath.Base(path)
		}
	}
	return strings.Join(paths, ":")
}

// isLocation tells a path from other text with slashes, such as a URL or the pattern /a/.
func (c Command) isLocation(path string, ignored pathSet) bool {
	resolved := Resolve(c.Dir, path)
	if info, err := os.Stat(resolved); err == nil {
		return filepath.IsAbs(path) || info.Mode().IsRegular() && !ignored.holds(realPath(resolved))
	}
	// It may be a file that the program is yet to write.
	folder := filepath.Dir(path)
	_, err := os.Stat(folder)
	return err == nil && filepath.IsAbs(path) && folder != filepath.Dir(folder)
}
