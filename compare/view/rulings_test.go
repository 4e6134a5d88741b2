package view_test

import (
	"slices"
	"testing"
	"time"

	"triptych/compare"
	"triptych/compare/view"
	"triptych/model"
)

func TestLikeRulingsKeepTheirOwnDays(t *testing.T) {
	decided := func(implementation string, day, hour int) compare.Decided {
		decision := &model.Decision{Author: "ci", Time: time.Date(2026, 3, day, hour, 0, 0, 0, time.UTC)}
		return compare.Decided{Answer: &compare.Answer{Implementation: implementation}, Review: compare.Review{Decision: decision}}
	}
	var got []string
	for _, ruled := range view.RulingsOf([]compare.Decided{decided("a", 1, 9), decided("b", 2, 9), decided("c", 1, 17)}) {
		got = append(got, ruled.Whose+": "+ruled.By)
	}
	if want := []string{model.FirstFew([]string{"a", "c"}) + ": ci, 2026-03-01", "b: ci, 2026-03-02"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}
