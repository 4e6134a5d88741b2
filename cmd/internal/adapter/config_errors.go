package adapter

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2"
	"github.com/pelletier/go-toml/v2/unstable"

	"triptych/model"
)

// explain rewords an error of the TOML library, with its line and key and without Go's type names.
func explain(path string, err error) error {
	unknown, isUnknown := errors.AsType[*toml.StrictMissingError](err)
	decodeErr, isDecodeErr := errors.AsType[*toml.DecodeError](err)
	if isUnknown {
		decodeErr = &unknown.Errors[0]
	} else if !isDecodeErr {
		return fmt.Errorf("%s: %w", path, err)
	}
	line, _ := decodeErr.Position()
	key := decodeErr.Key()
	cause := strings.TrimPrefix(decodeErr.Error(), "toml: ")
	switch {
	case isUnknown && key[0] != "adapter":
		cause = "unknown key; the file takes " + expectations["adapter"]
	case isUnknown:
		known := slices.DeleteFunc(slices.Sorted(maps.Keys(expectations)), func(name string) bool { return name == "adapter" })
		cause = "unknown key; an adapter has " + model.Series(known)
	case len(key) == 0:
		return fmt.Errorf("%s:%d: %s", path, line, cause)
	case strings.HasPrefix(cause, "cannot ") && len(key) > 2:
		cause = "expected " + expectations[key[2]]
	case strings.HasPrefix(cause, "cannot "):
		cause = "expected " + expectations["adapter"]
	}
	return fmt.Errorf("%s:%d: %s: %s", path, line, strings.Join(key, "."), cause)
}

// keyLines maps an adapter's name and a key to a line number. The key "" stands for the adapter itself.
type keyLines map[[2]string]int

// of falls back on the adapter's line if the key has none.
func (l keyLines) of(name, key string) int {
	return cmp.Or(l[[2]string{name, key}], l[[2]string{name}])
}

// findKeyLines finds where each adapter and each of its keys first appears in a valid file.
func findKeyLines(text []byte) keyLines {
	var parser unstable.Parser
	var table []string
	lines := keyLines{}
	for parser.Reset(text); parser.NextExpression(); {
		expression := parser.Expression()
		var key []string
		var line int
		for parts := expression.Key(); parts.Next(); {
			key = append(key, string(parts.Node().Data))
			line = parser.Shape(parts.Node().Raw).Start.Line
		}
		if expression.Kind == unstable.KeyValue {
			key = slices.Concat(table, key)
		} else {
			table = key
		}
		var place [2]string
		for i, part := range key[1:min(len(key), 3)] {
			place[i] = part
			lines[place] = cmp.Or(lines[place], line)
		}
	}
	return lines
}
