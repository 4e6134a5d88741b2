package model_test

import (
	"strconv"
	"strings"
	"testing"

	"triptych/model"
)

// Stored shards are checked against this hash. The numbers were worked out in Python, from the manual's description.
func TestShardOfNeverChanges(t *testing.T) {
	counts := []int{1, 2, 3, 4, 7, 1000}
	for id, numbers := range map[string][]int{
		"a":            {1, 1, 2, 3, 5, 251},
		"d":            {1, 2, 3, 2, 1, 330},
		"case.07":      {1, 1, 1, 1, 7, 849},
		"valid/é.toml": {1, 2, 1, 4, 3, 264},
	} {
		for i, count := range counts {
			if got, want := model.ShardOf(id, count), (model.Shard{Number: numbers[i], Count: count}); got != want {
				t.Errorf("%s is in shard %s, want %s", id, got, want)
			}
		}
	}
}

func TestShardsOfNumberedIDsAreEven(t *testing.T) {
	sizes := map[model.Shard]int{}
	for i := range 8000 {
		sizes[model.ShardOf("case."+strconv.Itoa(i*8), 8)]++
	}
	for shard, size := range sizes {
		if size < 900 || size > 1100 {
			t.Errorf("shard %s has %d of 8,000 fixtures", shard, size)
		}
	}
}

func TestParseShard(t *testing.T) {
	for text, want := range map[string]string{
		"2/4": "2/4", "1/1": "1/1", "02/16": "2/16", "1000/1000": "1000/1000",
		"0/4": "numbered from 1/4 to 4/4", "5/4": "numbered from 1/4 to 4/4", "-1/4": "numbered from",
		"1/0": "from 1 to 1,000", "1/1001": "from 1 to 1,000",
		"": "K/N", "2": "K/N", "/4": "K/N", "2/": "K/N", "1/2/3": "K/N", "2-of-4": "K/N",
	} {
		shard, err := model.ParseShard(text)
		if err != nil && !strings.Contains(err.Error(), want) || err == nil && shard.String() != want {
			t.Errorf("%q gives %s and %v, want %s", text, shard, err, want)
		}
	}
}
