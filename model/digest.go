package model

import (
	"crypto/sha256"
	"encoding/hex"
	"errors"
)

const digestPrefix = "sha256:"

var errDigestSyntax = errors.New(`a digest is "sha256:" and 64 hex digits`)

// Digest is a SHA-256 hash. The zero Digest is an absent one.
type Digest [sha256.Size]byte

// IsZero reports whether the digest is absent.
func (d Digest) IsZero() bool { return d == Digest{} }

// String returns the digest as files spell it.
func (d Digest) String() string { return string(d.Append(make([]byte, 0, 80))) }

// Append appends the digest as files spell it.
func (d Digest) Append(text []byte) []byte {
	return hex.AppendEncode(append(text, digestPrefix...), d[:])
}

// Short returns the first eight hex digits.
func (d Digest) Short() string { return hex.EncodeToString(d[:4]) }

// MarshalText implements [encoding.TextMarshaler].
func (d Digest) MarshalText() ([]byte, error) {
	return d.Append(make([]byte, 0, len(digestPrefix)+hex.EncodedLen(len(d)))), nil
}

// UnmarshalText reads a digest whose hex digits are in either case.
func (d *Digest) UnmarshalText(text []byte) error {
	if len(text) != len(digestPrefix)+hex.EncodedLen(len(d)) || string(text[:len(digestPrefix)]) != digestPrefix {
		return errDigestSyntax
	}
	if _, err := hex.Decode(d[:], text[len(digestPrefix):]); err != nil {
		return errDigestSyntax
	}
	return nil
}

// Seal holds the digest that a file states and the digest of its actual content.
type Seal struct {
	// Present is false when the file states no digest.
	Present bool
	Stated  Digest
	Content Digest
}

// Broken reports whether a digest is stated and is not that of the content.
func (s Seal) Broken() bool { return s.Present && s.Stated != s.Content }
