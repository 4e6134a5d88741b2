package model

import (
	"strconv"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
)

// CiteComponents is a marshal option that writes a component's tree as a
// reference to it. Without it every tree is written out.
func CiteComponents() json.Options {
	return json.WithMarshalers(json.JoinMarshalers(
		json.MarshalToFunc(func(enc *jsontext.Encoder, n *Node) error {
			return enc.WriteValue(n.appendJSON(enc.AvailableBuffer(), true))
		}),
		json.MarshalToFunc(func(enc *jsontext.Encoder, o *Observation) error {
			return enc.WriteValue(o.appendJSON(enc.AvailableBuffer(), true))
		}),
	))
}

// MarshalJSONTo writes the node in the file format, with its kind first.
func (n *Node) MarshalJSONTo(enc *jsontext.Encoder) error {
	return enc.WriteValue(n.appendJSON(enc.AvailableBuffer(), false))
}

// MarshalJSONTo writes the failure in the file format.
func (f Failure) MarshalJSONTo(enc *jsontext.Encoder) error {
	return enc.WriteValue(f.appendJSON(enc.AvailableBuffer()))
}

// MarshalJSONTo writes the observation in the file format.
func (o *Observation) MarshalJSONTo(enc *jsontext.Encoder) error {
	return enc.WriteValue(o.appendJSON(enc.AvailableBuffer(), false))
}

// MarshalJSONTo writes the fixture in the file format, in which a draft has no "expected".
func (f *Fixture) MarshalJSONTo(enc *jsontext.Encoder) error {
	type members Fixture
	written := members(*f)
	if f.Draft {
		written.Expected = nil
	}
	return json.MarshalEncode(enc, &written)
}

// Trees are most of every file, so they are appended by hand, several times as
// fast as by reflection. The encoder still checks the result.

func (n *Node) appendJSON(text []byte, cite bool) []byte {
	if cite && n.Component != nil {
		text = appendString(append(text, `{"kind":"component","id":`...), n.Component.ID)
		return append(appendMember(text, "digest", n.Component.Digest.String()), '}')
	}
	text = appendString(append(text, `{"kind":`...), string(n.Kind))
	text = appendMember(appendMember(text, "type", n.Type), "domain", n.Domain)
	switch {
	case n.Kind == Record:
		text = append(text, `,"fields":[`...)
		for i, field := range n.Fields {
			text = appendString(append(appendComma(text, i), `{"name":`...), field.Name)
			text = append(field.Value.appendJSON(append(text, `,"value":`...), cite), '}')
		}
		text = append(text, ']')
	case n.Kind.IsSequence():
		text = n.appendItems(append(text, `,"items":`...), cite)
	case n.Kind == Variant:
		text = appendMember(text, "token", n.Value)
		if n.Inner != nil {
			text = n.Inner.appendJSON(append(text, `,"payload":`...), cite)
		}
	case n.Kind == Optional:
		if n.Inner != nil {
			text = n.Inner.appendJSON(append(text, `,"value":`...), cite)
		}
	case n.Kind == Boolean:
		text = strconv.AppendBool(append(text, `,"value":`...), n.Value == "true")
	default:
		text = appendString(append(text, `,"value":`...), n.Value)
	}
	return append(text, '}')
}

func (n *Node) appendItems(text []byte, cite bool) []byte {
	text = append(text, '[')
	for i, item := range n.Items {
		text = item.appendJSON(appendComma(text, i), cite)
	}
	return append(text, ']')
}

func (f Failure) appendJSON(text []byte) []byte {
	text = appendString(append(text, `{"reason":`...), f.Reason)
	if f.HasField {
		text = appendString(append(text, `,"field":`...), f.Field)
	}
	return append(appendMember(text, "limit", f.Limit), '}')
}

func (o *Observation) appendJSON(text []byte, cite bool) []byte {
	text = appendString(append(text, `{"executionState":`...), string(o.ExecutionState))
	for _, member := range observationMembers[1:] {
		switch name := string(member.Name); {
		case member.Token != nil:
			text = appendMember(text, name, *member.Token(o))
		case member.Name == MemberArtifact && o.Artifact != nil:
			text = o.Artifact.appendJSON(appendName(text, name), cite)
		case member.Name == MemberStableFailure && !o.StableFailure.IsZero():
			text = o.StableFailure.appendJSON(appendName(text, name))
		case member.Name == MemberOrderedValues && o.OrderedValues != nil:
			text = o.OrderedValues.appendItems(appendName(text, name), cite)
		}
	}
	return append(text, '}')
}

// appendMember appends a further member of an object, unless its value is empty.
func appendMember(text []byte, name, value string) []byte {
	if value == "" {
		return text
	}
	return appendString(appendName(text, name), value)
}

// appendName begins a further member of an object.
func appendName(text []byte, name string) []byte {
	text = append(text, `,"`...)
	text = append(text, name...)
	return append(text, `":`...)
}

func appendString(text []byte, value string) []byte {
	text, _ = jsontext.AppendQuote(text, value) // the readers let only valid UTF-8 through
	return text
}

func appendComma(text []byte, index int) []byte {
	if index > 0 {
		return append(text, ',')
	}
	return text
}
