package runner

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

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
		return oneShotCodec{command.Output}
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

// typedCodec speaks triptych.adapter/1.
type typedCodec struct {
	doc     jsondoc.Document
	decoder *decode.Decoder
}

// typedRequest is all that an adapter learns of a fixture.
type typedRequest struct {
	Format     string        `json:"format"`
	FixtureID  string        `json:"fixtureID"`
	Profile    string        `json:"profile"`
	Transition string        `json:"transition"`
	Slots      []string      `json:"slots"`
	Input      []model.Input `json:"input"`
}

func (c *typedCodec) request(f *model.Fixture) []byte {
	request, _ := json.Marshal(&typedRequest{decode.AdapterFormat, f.ID, f.Profile, f.Transition, f.Slots, f.Input}) // what was read from JSON can be written as JSON
	return asLine(request)
}

func (c *typedCodec) reply(r response, fixture *model.Fixture) (attempt, error) {
	reply, err := readLine(&c.doc, r.line, c.decoder.Reply)
	if err == nil && reply.FixtureID != fixture.ID {
		err = wrongFixtureError(reply.FixtureID)
	}
	return attempt{Reply: reply}, err
}

// readLine decodes one message. Its errors give a column, without a file or a line number.
func readLine[T any](doc *jsondoc.Document, line []byte, read func(jsondoc.Value) T) (message T, err error) {
	if err := checkFraming(line); err != nil {
		return message, err
	}
	// A stream gives better errors, but is too slow to set up for every line.
	if jsontext.Value(line).IsValid(jsontext.AllowDuplicateNames(true), jsontext.AllowInvalidUTF8(true)) {
		message = read(doc.OpenValid(line))
		err = doc.Err()
	} else {
		_, err = jsondoc.ReadObject("", bytes.NewReader(line))
	}
	if fault, ok := errors.AsType[*jsondoc.Error](err); ok {
		err = errors.New(fault.At(fmt.Sprintf("column %d", fault.Column)))
	}
	return message, err
}
