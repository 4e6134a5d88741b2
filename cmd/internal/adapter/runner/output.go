package runner

import (
	"bytes"
	"context"
	"errors"
	"slices"
	"unicode/utf8"

	"triptych/fixtures/format/plain"
	"triptych/fixtures/jq"
	"triptych/model"
)

// readsOnlyExitStatus reports whether a OneShot adapter may print anything for a fixture, or nothing. In a corpus
// that takes any output somewhere, that holds too where only a refusal is right: the fault is then that it did not refuse.
func (s *session) readsOnlyExitStatus(f *model.Fixture) bool {
	isAnswer := func(reference *model.Observation) bool { return !reference.IsRefusal() }
	return f.AnyArtifact || s.takesAnyOutput && !slices.ContainsFunc(f.References(), isAnswer)
}

// unparsedOutput returns the answer of a OneShot adapter whose output is not in the form that it declares.
func unparsedOutput(printed []byte) attempt {
	var artifact *model.Node
	switch {
	case len(bytes.TrimSpace(printed)) == 0:
	case utf8.Valid(printed):
		artifact = &model.Node{Kind: model.String, Value: string(printed)}
	default:
		artifact = plain.Bytes(printed)
	}
	return observed(plain.Output(artifact))
}

// normalized returns an attempt with its observation as it is to be compared. If that
// is not what the adapter said, and the answer is not right, the log keeps what it said.
func (s *session) normalized(ctx context.Context, a attempt, f *model.Fixture) attempt {
	said := a.Observation
	if said == nil {
		return a
	}
	if f.Draft { // its answers are compared only with each other
		said = f.ComparedPart(said)
	}
	normalized, err := s.normalizer.Observation(ctx, f, said)
	if err != nil {
		unusable := invalidReply(s.adapter.command.secrets.Replace(err.Error()))
		unusable.output = append(a.output, noteOfOutput(said))
		unusable.Diagnostics = a.Diagnostics // a leak must still keep the log private
		if errors.Is(err, jq.ErrLimit) {
			unusable.strikes = maxStrikes
		}
		return unusable
	}
	a.Observation = normalized
	if normalized != said && (f.Draft || !f.Accepts(normalized)) {
		a.output = append(a.output, noteOfOutput(said))
	}
	return a
}

func noteOfOutput(said *model.Observation) string {
	return note("before normalising: " + string(said.Artifact.AppendPlain(nil)))
}
