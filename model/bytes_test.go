package model_test

import (
	"encoding/hex"
	"strings"
	"testing"

	"triptych/model"
)

func TestBytesReadAsTextWhereTheyMostlyAre(t *testing.T) {
	for octets, want := range map[string]string{
		"":                      "no bytes",
		"é = \"\\\"\r\n":        `b"é = \"\\\"\r\n"`,
		"# bad \xc3\n":          `b"# bad \xc3\n"`,
		"# bad \ufffd\n":        `b"# bad \ufffd\n"`,
		"\x00\x01ab":            "0x00016162",
		strings.Repeat("a", 99): `b"aaaaaaaaaaaaaaaaa…`,
		strings.Repeat("a", 99) + strings.Repeat("\x00", 99): "0x61616161616161616…",
	} {
		node := &model.Node{Kind: model.Bytes, Value: hex.EncodeToString([]byte(octets))}
		if got := node.Inline(20); got != want {
			t.Errorf("%q: got %s, want %s", octets, got, want)
		}
	}
	if got := (&model.Node{Kind: model.Bytes, Type: "Nonce", Value: "6162"}).Text(); got != "0x6162" {
		t.Errorf("bytes with a type read as %s", got)
	}
}
