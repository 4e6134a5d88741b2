package runner

import (
	"bytes"
	"errors"
	"fmt"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"triptych/fixtures/format/decode"
	"triptych/fixtures/format/jsondoc"
	"triptych/model"
)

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
