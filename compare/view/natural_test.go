package view

import (
	"cmp"
	"testing"
)

func TestNumbersSortAsNumbers(t *testing.T) {
	sorted := []string{"", "2", "10", "a", "a-1", "a01", "a1", "a1b", "a2", "a010", "a99999999999999999999", "a100000000000000000000", "ab"}
	for i, a := range sorted {
		for j, b := range sorted {
			if got := CompareNatural(a, b); cmp.Compare(got, 0) != cmp.Compare(i, j) {
				t.Errorf("CompareNatural(%q, %q) = %d", a, b, got)
			}
		}
	}
}

func TestPercentIsExactAtBothEnds(t *testing.T) {
	for part, want := range map[int]string{0: "0%", 1: "<1%", 500: "50%", 999: "99%", 1000: "100%"} {
		if got := Percent(part, 1000); got != want {
			t.Errorf("%d of 1000 is %s, want %s", part, got, want)
		}
	}
}
