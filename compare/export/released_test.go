package export

import (
	"encoding/json"
	"fmt"
	"os"
	"strings"
	"testing"

	"triptych/compare"
)

// stated lists every value of a JSON text by its path.
func stated(t *testing.T, text []byte, path string, values map[string]string) {
	t.Helper()
	var (
		members map[string]json.RawMessage
		items   []json.RawMessage
	)
	switch {
	case json.Unmarshal(text, &members) == nil:
		for name, member := range members {
			stated(t, member, path+"."+name, values)
		}
	case json.Unmarshal(text, &items) == nil:
		for i, item := range items {
			stated(t, item, fmt.Sprintf("%s[%d]", path, i), values)
		}
	default:
		values[path] = string(text)
	}
}

// The file was written by the release c3a7f57, and is never written again.
func TestTheRecordStillStatesAllThatTheReleaseDid(t *testing.T) {
	earlier, err := os.ReadFile("../../cmd/triptych/testdata/released/comparison.json")
	if err != nil {
		t.Fatal(err)
	}
	was, now := map[string]string{}, map[string]string{}
	stated(t, earlier, "", was)
	stated(t, []byte(written(t, JSON, compare.Evaluate(load(t, "release-2"), load(t, "release-1")))), "", now)
	delete(was, ".official") // corrected since: a profile without a fixture proves nothing
	for path, value := range was {
		if isWording := strings.HasSuffix(path, ".message") || strings.HasSuffix(path, ".summary"); now[path] == "" || now[path] != value && !isWording {
			t.Errorf("%s was %s, and is %s", path, value, now[path])
		}
	}
}
