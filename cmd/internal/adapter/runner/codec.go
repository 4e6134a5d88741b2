package runner

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
	"unicode/utf16"
	"unicode/utf8"

	"triptych/fixtures/format/decode"
	"triptych/fixtures/format/jsondoc"
	"triptych/model"
)

// codec encodes requests and decodes replies for one protocol. Each worker has its own.
type codec interface {
	// request returns the bytes to send. They never hold the Reference Result or the precedence (§3).
	request(*model.Fixture) []byte
	reply(response, *model.Fixture) (attempt, error)
}

func newCodec(command Command, corpus *model.Corpus) codec {
	switch command.Protocol {
	case Lines:
		return &linesCodec{corpusHasReasons: slices.ContainsFunc(corpus.Fixtures, func(f *model.Fixture) bool { return !f.Expected.StableFailure.IsZero() })}
	case OneShot:
		return oneShotCodec{command.TextOutput}
	default:
		return &typedCodec{decoder: decode.NewDecoder(decode.ResolverOf(corpus.Components))}
	}
}

func wrongFixtureError(id string) error {
	return errors.New("it is for another fixture, " + jsondoc.Excerpt(id))
}

// checkFraming explains the usual reasons why a line is not one JSON object.
func checkFraming(line []byte) error {
	switch {
	case !bytes.HasPrefix(line, []byte("{")):
		return errors.New("it is no JSON object; write everything else to standard error")
	case !bytes.HasSuffix(line, []byte("}")):
		return errors.New("the object does not end with the line; write it on one line, without indentation")
	}
	return nil
}

// asLine ends a request with a line break, and escapes it to ASCII, which survives any locale's console.
func asLine(request []byte) []byte {
	line := make([]byte, 0, len(request)+1)
	for _, r := range string(request) {
		if r < utf8.RuneSelf {
			line = append(line, byte(r))
			continue
		}
		for _, unit := range utf16.AppendRune(nil, r) {
			line = fmt.Appendf(line, `\u%04x`, unit)
		}
	}
	return append(line, '\n')
}
