package compare_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"triptych/compare"
	"triptych/model"
)

func TestNextRevisionNeedsAgreementOrAName(t *testing.T) {
	want, got := accepted(record(field("a", number(1)), field("b", number(2)))), accepted(record(field("z", number(0)), field("b", number(2)), field("a", number(9))))
	k := newScene(want).fails(0, 0, got).fails(1, 0, got).first()
	if _, err := k.NextRevision("", "E1"); !errors.Is(err, compare.Disagreement) {
		t.Errorf("two against one gave %v", err)
	}
	if _, err := k.NextRevision("dotnet", "E1"); !errors.Is(err, compare.ErrNothingToRevise) {
		t.Errorf("the answer that passes gave %v", err)
	}
	next, err := k.NextRevision("rust", "E1")
	if err != nil || !strings.HasPrefix(next.Decision, "E1 (reference taken from rust") || next.Revision != k.Fixture.Revision+1 {
		t.Fatalf("got %+v, %v", next, err)
	}
	expect(t, "the fields", next.Expected.Artifact.Inline(99), "Grant{a: 9, b: 2, z: 0}")

	all := newScene(want).fails(0, 0, got).fails(1, 0, got).fails(2, 0, got).compare()
	if next, err := all.Cases[0].NextRevision("", "E1"); err != nil || next.Decision != "E1" || !next.Expected.Equal(got) {
		t.Errorf("all agreeing gave %+v, %v", next, err)
	}
	if _, err := all.Narrow("swift", "rust").Cases[0].NextRevision("", "E1"); err == nil {
		t.Error("a partial comparison counted as agreement")
	}
}

func TestNoRevisionComesFromAnAnswerThatIsNoEvidence(t *testing.T) {
	crashed := newScene(accepted(number(1))).fails(1, 0, &model.Observation{ExecutionState: model.Crashed}).first()
	unsteady := newScene(accepted(number(1))).repeats(number(2), number(3)).first()
	for _, k := range []*compare.Case{crashed, unsteady} {
		if next, err := k.NextRevision(k.AtFault()[0].Implementation, "E1"); err == nil {
			t.Errorf("a case of the class %s gave %+v", k.Class, next.Expected)
		}
	}
}

func TestNextRevisionPutsItsFailureFirst(t *testing.T) {
	s := newScene(rejected("first"))
	s.fixture().Precedence = []model.Failure{{Reason: "first"}, {Reason: "second"}}
	next, err := s.fails(1, 0, rejected("second")).first().NextRevision("rust", "E1")
	if plain, _ := newScene(accepted(list(number(1), number(2)))).fails(1, 0, rejected("first")).first().NextRevision("rust", "E1"); plain.Precedence != nil {
		t.Errorf("a fixture with no precedence got %v", plain.Precedence)
	}
	if shorter, _ := newScene(accepted(numbers(1, 2))).fails(1, 0, accepted(numbers(2))).first().NextRevision("rust", "E1"); !shorter.Expected.Artifact.Equal(numbers(2)) {
		t.Errorf("a shorter list became %s", shorter.Expected.Artifact.Inline(99))
	}
	expect(t, "the precedence", fmt.Sprint(next.Precedence, err), "[second first] <nil>")
}

func TestNoRevisionComesFromABrokenDigest(t *testing.T) {
	got, broken := accepted(number(2)), model.Seal{Present: true, Stated: model.Digest{1}}
	for name, alter := range map[string]func(*model.Result){
		"result": func(r *model.Result) { r.SetSeal(broken) },
		"report": func(r *model.Result) { r.Report.Seal = broken },
	} {
		k := newScene(accepted(number(1))).fails(0, 0, got).fails(1, 0, got).fails(2, 0, got).first()
		alter(k.Answer("rust").Result)
		for from, want := range map[string]error{"": compare.Altered, "rust": compare.Altered, "swift": nil} {
			if _, err := k.NextRevision(from, "E1"); !errors.Is(err, want) {
				t.Errorf("with a broken %s, the answer of %q gave %v", name, from, err)
			}
		}
	}
}

func TestARevisionNeedsANewDecision(t *testing.T) {
	s := newScene(accepted(number(1)))
	s.fixture().Decision = "E1 (reference taken from swift 1.0)"
	k := s.fails(1, 0, accepted(number(2))).first()
	for decision, want := range map[string]error{"E1": compare.ErrSameDecision, "e1": compare.ErrSameDecision, "E12": nil} {
		if _, err := k.NextRevision("rust", decision); !errors.Is(err, want) {
			t.Errorf("%q gave %v", decision, err)
		}
	}
}
