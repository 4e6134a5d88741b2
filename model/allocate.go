package model

// Allocate returns n zero values that are about to be filled in. That costs far less than allocating each.
func Allocate[T any](n int) []T {
	values := make([]T, n)
	// A fresh page that is read before it is written, as by a nil check, faults twice.
	clear(values)
	return values
}
