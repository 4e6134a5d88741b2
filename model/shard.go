package model

import (
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"strconv"
	"strings"
)

// MaxShards is the most shards that a run can be split into.
const MaxShards = 1000

// Shard is one of the parts of a run that is split by fixture id, such as the 2nd of 4.
// The zero Shard stands for a run that is not split.
type Shard struct {
	// Number is from 1 to Count.
	Number, Count int
}

// ShardOf returns the one of count shards that takes a fixture.
// Stored reports and other people's harnesses depend on it, so it must never change.
func ShardOf(fixtureID string, count int) Shard {
	sum := sha256.Sum256([]byte(fixtureID))
	remainder := binary.BigEndian.Uint64(sum[:8]) % uint64(count)
	return Shard{Number: int(remainder) + 1, Count: count}
}

// IsZero reports whether the run is not split.
func (s Shard) IsZero() bool { return s == Shard{} }

// Takes reports whether a fixture belongs to the shard. The zero Shard takes all.
func (s Shard) Takes(fixtureID string) bool { return s.IsZero() || ShardOf(fixtureID, s.Count) == s }

// IsSiblingOf reports whether the two are different parts of one split, and so share no fixture.
func (s Shard) IsSiblingOf(other Shard) bool {
	return s.Count == other.Count && s.Number != other.Number
}

// String is such as "2/4".
func (s Shard) String() string { return fmt.Sprintf("%d/%d", s.Number, s.Count) }

// MarshalText writes the shard as [Shard.String] does.
func (s Shard) MarshalText() ([]byte, error) { return []byte(s.String()), nil }

// ParseShard reads a shard such as "2/4".
func ParseShard(text string) (Shard, error) {
	before, after, _ := strings.Cut(text, "/")
	number, numberErr := strconv.Atoi(before)
	count, countErr := strconv.Atoi(after)
	switch {
	case numberErr != nil || countErr != nil:
		return Shard{}, fmt.Errorf("a shard is written K/N, such as 2/4, and not %s", Quote(text))
	case count < 1 || count > MaxShards:
		return Shard{}, fmt.Errorf("a run has from 1 to %s shards", Number(MaxShards))
	case number < 1 || number > count:
		return Shard{}, fmt.Errorf("the shards are numbered from 1/%d to %[1]d/%[1]d", count)
	}
	return Shard{Number: number, Count: count}, nil
}
