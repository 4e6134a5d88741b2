package compare

import "slices"

// every reports whether holds is true for all items.
func every[T any](items []T, holds func(T) bool) bool {
	return !slices.ContainsFunc(items, func(item T) bool { return !holds(item) })
}

// sortedUnique sorts texts in place and drops the duplicates.
func sortedUnique(texts []string) []string {
	slices.Sort(texts)
	return slices.Compact(texts)
}
