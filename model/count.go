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

// AppendJSON appends a number, or a string where a number would lose digits.
func (c Count) AppendJSON(text []byte) []byte {
	if c > MaxJSONInteger {
		return strconv.AppendQuote(text, c.String())
	}
	return strconv.AppendUint(text, uint64(c), 10)
}

// MarshalJSONTo writes the count as [Count.AppendJSON] does.
func (c Count) MarshalJSONTo(enc *jsontext.Encoder) error {
	return enc.WriteValue(c.AppendJSON(enc.AvailableBuffer()))
}
