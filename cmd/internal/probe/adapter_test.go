package probe

import (
	"bufio"
	"encoding/json"
	"fmt"
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"
)

// TestMain lets the test binary double as an adapter: BINARY adapter ID FAULT.
func TestMain(m *testing.M) {
	if len(os.Args) == 4 && os.Args[1] == "adapter" {
		serve(os.Args[2], os.Args[3])
		return
	}
	_ = os.Setenv("GORACE", "atexit_sleep_ms=0")
	os.Exit(m.Run())
}

// node is a typed value as an adapter reads it.
type node struct {
	Kind, Type, Value string
	Items             []node
	Fields            []named
}

type named struct {
	Name, Source string `json:",omitempty"`
	Value        node
}

func find(all []named, name string) node {
	for _, n := range all {
		if n.Name == name {
			return n.Value
		}
	}
	return node{}
}

func (n node) number() int64 {
	value, _ := strconv.ParseInt(n.Value, 10, 64) // out of range, it is the nearest
	return value
}

func serve(id, fault string) {
	fmt.Printf(`{"format":"triptych.adapter/1","implementation":{"id":%q},"profiles":["p"],"versionSupport":{"TokenVersion":[1],"GrantVersion":[1]}}`+"\n", id)
	lines := bufio.NewScanner(os.Stdin)
	for lines.Buffer(nil, 1<<24); lines.Scan(); {
		var request struct {
			FixtureID string
			Input     []named
		}
		if err := json.Unmarshal(lines.Bytes(), &request); err != nil {
			panic(err)
		}
		var setup []string
		for _, input := range request.Input {
			setup = append(setup, fmt.Sprintf(`{"name":%q,"source":%q}`, input.Name, input.Source))
		}
		reason := validate(request.Input, fault)
		members := `"observation":{"executionState":"completed","outcome":"rejected","stableFailure":{"reason":"` + reason + `"}}`
		if reason == "" {
			members = `"observation":{"executionState":"completed","outcome":"accepted"}`
		}
		if members += `,"setup":[` + strings.Join(setup, ",") + "]"; reason == "incomplete" {
			members = `"status":"INCOMPLETE_IMPLEMENTATION","reason":"notYet"`
		}
		fmt.Printf(`{"fixtureID":%q,%s}`+"\n", request.FixtureID, members)
	}
}

var served int

// validate is a small protocol, with a fault planted by name. It returns the first reason to reject, if there is one.
func validate(input []named, fault string) string {
	token := find(input, "token").Fields
	version, scopes, depth := find(token, "version"), find(token, "scopes").Items, find(token, "depth").number()
	now, expiresAt := find(input, "now").number(), find(token, "expiresAt").number()
	var names []string
	for _, scope := range scopes {
		names = append(names, scope.Value)
	}
	if fault == "crash" && find(token, "scopes").Kind != "" && len(scopes) == 0 {
		panic("no first scope")
	}
	served++
	checks := []struct {
		reason string
		fails  bool
	}{
		{"missingVersion", version.Kind == "" && fault != "absent"},
		{"typeMismatch", version.Kind == "string" && fault != "malformed" || version.Kind == "integer" && version.Type != "TokenVersion" && fault != "family"},
		{"unsupportedVersion", version.Kind != "" && (version.number() < 1 && fault != "zero" || version.number() > 1 && fault != "future")},
		{"wrongLabel", find(token, "id").Type != "TokenID" && fault != "label"},
		{"foreignBoundary", find(token, "audience").Value != find(input, "host").Value && fault != "slot"},
		{"selfIssued", find(token, "issuer").Value == find(token, "audience").Value && fault != "merge"},
		{"duplicateScope", len(slices.Compact(slices.Sorted(slices.Values(names)))) < len(names) && fault != "repeat"},
		{"unsorted", fault == "order" && !slices.IsSorted(names)},
		{"tooManyScopes", len(names) > 4 || len(names) == 4 && fault == "length"},
		{"tooDeep", fault == "precedence" && depth > 3},
		{"expired", now > expiresAt || now == expiresAt && fault != "time"},
		{"tooDeep", depth > 3 || depth == 3 && fault == "limit"},
		{"incomplete", fault == "incomplete" && depth == 2},
		{"worn", fault == "state" && served > 200},
	}
	for _, check := range checks {
		if check.fails {
			return check.reason
		}
	}
	return ""
}
