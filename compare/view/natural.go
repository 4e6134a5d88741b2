package view

import (
	"cmp"
	"strings"
)

// CompareNatural orders names as a person would, with "case-9" before "case-10". Only equal names compare equal.
func CompareNatural(a, b string) int {
	restA, restB := a, b
	for restA != "" && restB != "" {
		if !isDigit(restA[0]) || !isDigit(restB[0]) {
			if restA[0] != restB[0] {
				return cmp.Compare(restA[0], restB[0])
			}
			restA, restB = restA[1:], restB[1:]
			continue
		}
		var numberA, numberB string
		numberA, restA = cutNumber(restA)
		numberB, restB = cutNumber(restB)
		if numberA != numberB {
			return cmp.Or(len(numberA)-len(numberB), strings.Compare(numberA, numberB))
		}
	}
	return cmp.Or(len(restA)-len(restB), strings.Compare(a, b))
}

func isDigit(c byte) bool { return '0' <= c && c <= '9' }

// cutNumber returns the digits that text begins with, less leading zeros, and what follows them.
func cutNumber(text string) (number, rest string) {
	end := 0
	for end < len(text) && isDigit(text[end]) {
		end++
	}
	return strings.TrimLeft(text[:end], "0"), text[end:]
}
