package model_test

import (
	"testing"

	"triptych/model"
)

func TestBuildsDifferOnlyInWhatBothKnow(t *testing.T) {
	at := func(commit string, changes model.Digest) model.Build {
		return model.Build{Sources: model.Sources{Repository: model.RepositoryState{Commit: commit, Changes: changes}}}
	}
	with := func(name string, digest model.Digest) model.Build {
		return model.Build{Sources: model.Sources{Files: map[string]model.Digest{name: digest}}}
	}
	runAs := func(command model.Digest) model.Build { return model.Build{Sources: model.Sources{Command: command}} }
	clean, one, two := model.Digest{}, model.Digest{1}, model.Digest{2}
	for _, c := range []struct {
		a, b model.Build
		want string
	}{
		{model.Build{Version: "1"}, model.Build{Version: "2"}, `version "1" and "2"`},
		{model.Build{Commit: "a"}, model.Build{Commit: "b"}, `commit "a" and "b"`},
		{model.Build{Version: "1"}, model.Build{Commit: "b"}, ""},
		{at("a", clean), at("b", clean), "the repository was at a and at b"},
		{at("a", clean), at("a", one), "the repository's uncommitted changes differ"},
		{at("a", one), at("a", one), ""},
		{at("a", one), model.Build{}, ""},
		{with("adapter", one), with("adapter", two), "adapter has changed"},
		{with("adapter", one), with("other", two), "one ran adapter and the other other"},
		{with("adapter", one), with("renamed", one), ""},
		{with("adapter", one), model.Build{}, ""},
		{runAs(one), runAs(two), "the adapter's arguments, env or rejects differ"},
		{runAs(one), runAs(one), ""},
		{runAs(one), model.Build{}, ""},
	} {
		if got := c.a.Difference(c.b); got != c.want {
			t.Errorf("%v and %v: got %q, want %q", c.a, c.b, got, c.want)
		}
	}
}
