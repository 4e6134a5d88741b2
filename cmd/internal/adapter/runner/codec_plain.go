package runner

import (
	"bytes"
	"encoding/base64"
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"triptych/fixtures/format/decode"
	"triptych/fixtures/format/jsondoc"
	"triptych/fixtures/format/plain"
	"triptych/model"
)

func needsTypedProtocol(f *model.Fixture) bool {
	return len(f.Slots) > 0 || slices.ContainsFunc(f.Input, func(in model.Input) bool { return in.Source != "" })
}

// plainInput returns a fixture's one input or, of any other number, an object of them by name.
func plainInput(f *model.Fixture) *model.Node {
	if len(f.Input) == 1 {
		return f.Input[0].Value
	}
	all := &model.Node{Kind: model.Record}
	for _, input := range f.Input {
		all.Fields = append(all.Fields, model.Field{Name: input.Name, Value: input.Value})
	}
	return all
}

func observed(o *model.Observation) attempt { return attempt{Reply: decode.Reply{Observation: o}} }

// linesCodec speaks a line of plain JSON each way.
type linesCodec struct{ corpusHasReasons bool }

func (c *linesCodec) request(f *model.Fixture) []byte {
	id, _ := jsontext.AppendQuote(nil, f.ID) // it was read as valid Unicode
	input := plainInput(f)
	if input.Kind == model.Bytes {
		return asLine(fmt.Appendf(nil, `{"id":%s,"inputBase64":"%s"}`, id, base64.StdEncoding.EncodeToString(input.Octets())))
	}
	return asLine(fmt.Appendf(nil, `{"id":%s,"input":%s}`, id, input.AppendPlain(nil)))
}

type linesReply struct {
	ID           *string        `json:"id"`
	Output       jsontext.Value `json:"output"`
	OutputBase64 *string        `json:"outputBase64"`
	Rejected     jsontext.Value `json:"rejected"`
	Message      string         `json:"message"`
}

var errReplyShape = errors.New(`a reply is {"output": JSON}, {"outputBase64": text} or {"rejected": true or a token, "message": text}`)

func (c *linesCodec) reply(r response, fixture *model.Fixture) (a attempt, err error) {
	r.line = bytes.TrimPrefix(r.line, []byte("\ufeff"))
	if err := checkFraming(r.line); err != nil {
		return a, err
	}
	var reply linesReply
	err = json.Unmarshal(r.line, &reply, json.RejectUnknownMembers(true))
	if syntax, ok := errors.AsType[*jsontext.SyntacticError](err); ok {
		return a, fmt.Errorf("not JSON at column %d: %w", syntax.ByteOffset+1, syntax.Err)
	}
	// An adapter with one struct for both forms writes the unused members as null or false.
	rejects := reply.Rejected.Kind() == 't' || reply.Rejected.Kind() == '"'
	accepts := reply.Rejected == nil || reply.Rejected.Kind() == 'n' || reply.Rejected.Kind() == 'f'
	lacksJSON := reply.Output == nil || reply.Output.Kind() == 'n'
	var output *model.Node
	switch {
	case err != nil:
		return a, errReplyShape
	case reply.ID != nil && *reply.ID != fixture.ID:
		return a, wrongFixtureError(*reply.ID)
	case rejects && lacksJSON && reply.OutputBase64 == nil:
		a, err = c.rejection(reply.Rejected, fixture)
	case accepts && lacksJSON && reply.OutputBase64 != nil:
		output, err = plain.ParseBase64(*reply.OutputBase64)
		a = observed(plain.Output(output))
	case accepts && reply.Output != nil && reply.OutputBase64 == nil:
		output, err = plain.Parse(reply.Output)
		a = observed(plain.Output(output))
	default:
		return a, errReplyShape
	}
	if reply.Message != "" {
		a.output = append(a.output, strings.Split(strings.TrimRight(reply.Message, "\r\n"), "\n")...)
	}
	return a, err
}

// rejection keeps the reason only if the corpus asks for one. Any reason satisfies a fixture that only expects a rejection.
func (c *linesCodec) rejection(rejected jsontext.Value, fixture *model.Fixture) (attempt, error) {
	if rejected.Kind() != '"' {
		return observed(plain.Rejection("")), nil
	}
	var reason string
	_ = json.Unmarshal(rejected, &reason) // it has been read once
	if !jsondoc.IsToken(reason) {
		return attempt{}, errors.New(`"rejected" is true or a token of up to 128 of A-Z a-z 0-9 . _ : -; put text in "message"`)
	}
	if fixture.Draft && !c.corpusHasReasons || !fixture.Draft && fixture.Accepts(plain.Rejection("")) {
		a := observed(plain.Rejection(""))
		a.output = []string{note("rejected as " + reason)}
		return a, nil
	}
	return observed(plain.Rejection(reason)), nil
}

// oneShotCodec speaks to a program that knows nothing of Triptych.
type oneShotCodec struct{ output Output }

func (oneShotCodec) request(f *model.Fixture) []byte {
	switch input := plainInput(f); input.Kind {
	case model.String:
		return []byte(input.Value)
	case model.Bytes:
		return input.Octets()
	default:
		return append(input.AppendPlain(nil), '\n')
	}
}

func (c oneShotCodec) reply(r response, _ *model.Fixture) (attempt, error) {
	switch {
	case r.rejected:
		return observed(plain.Rejection("")), nil
	case c.output == BytesOutput:
		return observed(plain.Output(plain.Bytes(r.line))), nil
	case c.output == TextOutput && !utf8.Valid(r.line):
		return attempt{}, errors.New(`it is not valid UTF-8; to take it as it is, set output = "bytes" in triptych.toml`)
	case c.output == TextOutput:
		return observed(plain.Output(&model.Node{Kind: model.String, Value: string(r.line)})), nil
	}
	output, err := plain.Parse(r.line)
	if err != nil {
		return attempt{}, fmt.Errorf(`%w; to take it as it is, set output = "text" or "bytes" in triptych.toml`, err)
	}
	return observed(plain.Output(output)), nil
}
