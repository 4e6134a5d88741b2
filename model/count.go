package model

import (
	"strconv"

	"github.com/go-json-experiment/json/jsontext"
)

// MaxJSONInteger is the largest integer that every JSON library keeps exact.
// A larger one must be written as a decimal string.
const MaxJSONInteger = 1<<53 - 1

// Count is a count, measurement, revision or version.
type Count uint64

// String returns the count in decimal.
func (c Count) String() string { return strconv.FormatUint(uint64(c), 10) }

// MarshalJSONTo writes a number, or a string where a number would lose digits.
func (c Count) MarshalJSONTo(enc *jsontext.Encoder) error {
	if c > MaxJSONInteger {
		return enc.WriteToken(jsontext.String(c.String()))
	}
	return enc.WriteToken(jsontext.Uint(uint64(c)))
}
