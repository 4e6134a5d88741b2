package adapters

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

// explain gives an error of the TOML library its line and key, and words that are not about Go.
func explain(path string, err error) error {
	unknown, isUnknown := errors.AsType[*toml.StrictMissingError](err)
	fault, isPlaced := errors.AsType[*toml.DecodeError](err)
	if isUnknown {
		fault = &unknown.Errors[0]
	} else if !isPlaced {
		return fmt.Errorf("%s: %w", path, err)
	}
	line, _ := fault.Position()
	key, cause := fault.Key(), strings.TrimPrefix(fault.Error(), "toml: ")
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

// linesOfKeys finds where each adapter, and each of its keys, first stands in a sound file.
func linesOfKeys(text []byte) map[[2]string]int {
	var (
		parser unstable.Parser
		table  []string
	)
	lines := map[[2]string]int{}
	for parser.Reset(text); parser.NextExpression(); {
		expression, key, line := parser.Expression(), slices.Clone(table), 0
		if expression.Kind != unstable.KeyValue {
			key = nil
		}
		for parts := expression.Key(); parts.Next(); {
			key, line = append(key, string(parts.Node().Data)), parser.Shape(parts.Node().Raw).Start.Line
		}
		if expression.Kind != unstable.KeyValue {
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
