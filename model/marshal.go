package model

import (
	"cmp"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
)

// CiteComponents is a marshal option that writes a component's tree as a
// reference to it. Without it every tree is written out.
func CiteComponents() json.Options {
	return json.WithMarshalers(json.MarshalToFunc(func(enc *jsontext.Encoder, n *Node) error {
		if n.Component == nil {
			return n.MarshalJSONTo(enc)
		}
		return json.MarshalEncode(enc, struct {
			Kind   string `json:"kind"`
			ID     string `json:"id"`
			Digest Digest `json:"digest"`
		}{"component", n.Component.ID, n.Component.Digest})
	}))
}

// nodeJSON is a node as files spell it; the type of its value goes by its kind.
type nodeJSON[V string | bool | Node] struct {
	Kind    Kind        `json:"kind"`
	Type    string      `json:"type,omitzero"`
	Domain  string      `json:"domain,omitzero"`
	Token   string      `json:"token,omitzero"`
	Value   *V          `json:"value,omitzero"`
	Payload *Node       `json:"payload,omitzero"`
	Fields  []fieldJSON `json:"fields,omitzero"`
	Items   []*Node     `json:"items,omitzero"`
}

type fieldJSON struct {
	Name  string `json:"name"`
	Value *Node  `json:"value"`
}

// MarshalJSONTo writes the node in the file format.
func (n *Node) MarshalJSONTo(enc *jsontext.Encoder) error {
	out := nodeJSON[string]{Kind: n.Kind, Type: n.Type, Domain: n.Domain}
	switch {
	case n.Kind == Boolean:
		return json.MarshalEncode(enc, nodeJSON[bool]{Kind: n.Kind, Type: n.Type, Value: new(n.Value == "true")})
	case n.Kind == Optional:
		return json.MarshalEncode(enc, nodeJSON[Node]{Kind: n.Kind, Type: n.Type, Value: n.Inner})
	case n.Kind == Variant:
		out.Token, out.Payload = n.Value, n.Inner
	case n.Kind == Record:
		out.Fields = make([]fieldJSON, len(n.Fields))
		for i, field := range n.Fields {
			out.Fields[i] = fieldJSON(field)
		}
	case n.Kind.IsSequence():
		out.Items = n.presentItems()
	default:
		out.Value = &n.Value
	}
	return json.MarshalEncode(enc, &out)
}

// presentItems is nil only for an absent node, so that an empty list is written.
func (n *Node) presentItems() []*Node {
	switch {
	case n == nil:
		return nil
	case n.Items == nil:
		return []*Node{}
	}
	return n.Items
}

// MarshalJSONTo writes the failure in the file format.
func (f Failure) MarshalJSONTo(enc *jsontext.Encoder) error {
	out := struct {
		Reason string  `json:"reason"`
		Field  *string `json:"field,omitzero"`
		Limit  string  `json:"limit,omitzero"`
	}{Reason: f.Reason, Limit: f.Limit}
	if f.HasField {
		out.Field = &f.Field
	}
	return json.MarshalEncode(enc, out)
}

// MarshalJSONTo writes the observation in the file format.
func (o *Observation) MarshalJSONTo(enc *jsontext.Encoder) error {
	err := enc.WriteToken(jsontext.BeginObject)
	for _, member := range observationMembers {
		name := jsontext.String(string(member.Name))
		switch {
		case member.Token != nil && *member.Token(o) != "":
			err = cmp.Or(err, enc.WriteToken(name), enc.WriteToken(jsontext.String(*member.Token(o))))
		case member.Name == MemberArtifact && o.Artifact != nil:
			err = cmp.Or(err, enc.WriteToken(name), json.MarshalEncode(enc, o.Artifact))
		case member.Name == MemberStableFailure && !o.StableFailure.IsZero():
			err = cmp.Or(err, enc.WriteToken(name), o.StableFailure.MarshalJSONTo(enc))
		case member.Name == MemberOrderedValues && o.OrderedValues != nil:
			err = cmp.Or(err, enc.WriteToken(name), json.MarshalEncode(enc, o.OrderedValues.presentItems()))
		}
	}
	return cmp.Or(err, enc.WriteToken(jsontext.EndObject))
}
