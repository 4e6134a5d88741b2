package model

import (
	"fmt"
	"strconv"
	"strings"
)

// Number returns n with its digits in groups of three.
func Number(n int) string {
	digits := strconv.Itoa(n)
	for at := len(digits) - 3; at > 0 && digits[at-1] != '-'; at -= 3 {
		digits = digits[:at] + "," + digits[at:]
	}
	return digits
}

// Plural returns a count with its noun: "1 fixture", "1,204 fixtures".
func Plural(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	if noun == "try" {
		return Number(n) + " tries"
	}
	return Number(n) + " " + noun + "s"
}

// Ordinal returns "1st", "2nd", "3rd" and so on.
func Ordinal(n int) string {
	suffix := "th"
	if last := n % 10; last >= 1 && last <= 3 && n%100/10 != 1 {
		suffix = [...]string{"st", "nd", "rd"}[last-1]
	}
	return Number(n) + suffix
}

// Series joins words as a sentence does: "swift, rust and dotnet".
func Series(words []string) string {
	if len(words) < 2 {
		return strings.Join(words, "")
	}
	return strings.Join(words[:len(words)-1], ", ") + " and " + words[len(words)-1]
}

// Duration returns a count of nanoseconds in a fitting unit.
func Duration(nanos Count) string { return scaled(nanos, 1000, "ns", "µs", "ms", "s") }

// Size returns a count of bytes in a fitting unit.
func Size(bytes Count) string { return scaled(bytes, 1024, "B", "KiB", "MiB", "GiB") }

func scaled(count Count, step float64, units ...string) string {
	value := float64(count)
	for value >= step && len(units) > 1 {
		value /= step
		units = units[1:]
	}
	return strings.TrimSuffix(fmt.Sprintf("%.1f", value), ".0") + " " + units[0]
}

// Head returns the first limit items and the number left out. It never leaves out just one.
func Head[T any](items []T, limit int) (shown []T, more int) {
	if len(items)-1 <= limit {
		return items, 0
	}
	return items[:limit:limit], len(items) - limit
}

// FirstFew names the first few of many things: "a, b, c and 12 more".
func FirstFew(names []string) string {
	shown, more := Head(names, 3)
	if more > 0 {
		shown = append(shown, Number(more)+" more")
	}
	return Series(shown)
}
