package page

import (
	"compress/gzip"
	"encoding/base64"
	"errors"
	"html/template"
	"strings"
	"sync"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"triptych/compare/view"
	"triptych/model"
)

// packed is JSON in gzip in base64, which has no character that means anything in HTML.
type packed = template.HTML

// marshalers let no string through without [model.Escape], so that what could not be seen, or would turn text around, shows as an escape.
var marshalers = json.WithMarshalers(json.JoinMarshalers(json.MarshalToFunc(writeString), json.MarshalToFunc(writeText)))

func writeString(out *jsontext.Encoder, text string) error {
	return out.WriteToken(jsontext.String(model.Escape(text)))
}

// writeText writes each run of spans as a pair of its words and its look, such as "bad strong". Texts are most of a page.
func writeText(out *jsontext.Encoder, text view.Text) error {
	pairs := append(out.AvailableBuffer(), '[')
	for i, span := range text.Merged() {
		if i > 0 {
			pairs = append(pairs, ',')
		}
		pairs = append(pairs, '[')
		pairs, _ = jsontext.AppendQuote(pairs, model.Escape(span.Text)) // what Escape returns is UTF-8
		pairs = append(pairs, `,"`...)
		pairs = append(pairs, span.Tone...)
		if span.Strong {
			pairs = append(pairs, " strong"...)
		}
		if span.Marked {
			pairs = append(pairs, " marked"...)
		}
		pairs = append(pairs, `"]`...)
	}
	return out.WriteValue(append(pairs, ']'))
}

// zippers are reused, since each takes a megabyte.
var zippers = sync.Pool{New: func() any { return gzip.NewWriter(nil) }}

func pack[T contents | []dossier](value *T) (packed, error) {
	var text strings.Builder
	encoder := base64.NewEncoder(base64.StdEncoding, &text)
	zipper := zippers.Get().(*gzip.Writer)
	defer zippers.Put(zipper)
	zipper.Reset(encoder)
	err := errors.Join(json.MarshalWrite(zipper, value, marshalers), zipper.Close(), encoder.Close())
	return packed(text.String()), err
}
