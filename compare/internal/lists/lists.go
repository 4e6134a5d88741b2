// Package lists converts, shortens and spells out lists.
package lists

import (
	"slices"
	"strings"

	"triptych/model"
)

// Map returns the result of convert for each item, or nil if there are none.
func Map[From, To any](items []From, convert func(From) To) []To {
	out := slices.Grow([]To(nil), len(items))
	for _, item := range items {
		out = append(out, convert(item))
	}
	return out
}

// Filter returns the items for which keep is true, or nil if there are none.
func Filter[T any](items []T, keep func(T) bool) (kept []T) {
	for _, item := range items {
		if keep(item) {
			kept = append(kept, item)
		}
	}
	return kept
}

// CountFunc returns the number of items that match.
func CountFunc[T any](items []T, match func(T) bool) (n int) {
	for _, item := range items {
		if match(item) {
			n++
		}
	}
	return n
}

// Join joins the parts that are not empty.
func Join(separator string, parts ...string) string {
	return strings.Join(Filter(parts, func(part string) bool { return part != "" }), separator)
}

// Count returns "3 stale", or "" if n is 0.
func Count[T ~string](n int, what T) string {
	if n == 0 {
		return ""
	}
	return model.Number(n) + " " + string(what)
}

// Sample returns "a, b, c and 12 more".
func Sample(names []string, limit int) string {
	shown, more := model.Head(names, limit)
	return Join(" and ", strings.Join(shown, ", "), Count(more, "more"))
}
