package export

import (
	"bufio"
	"bytes"
	"cmp"
	"io"
	"runtime"
	"slices"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	"golang.org/x/sync/errgroup"

	"triptych/model"
)

// A file's name, which a message may hold, need not be valid UTF-8.
var encoding = json.JoinOptions(json.Deterministic(true), jsontext.AllowInvalidUTF8(true), model.CiteComponents())

// record streams one object, a member to a line, and keeps its first error.
type record struct {
	out       *bufio.Writer
	separator string
	err       error
}

func newRecord(w io.Writer) *record {
	return &record{out: bufio.NewWriterSize(w, 64<<10), separator: "{"}
}

func (r *record) name(name string) {
	r.out.WriteString(r.separator + "\n  \"" + name + `": `)
	r.separator = ","
}

func (r *record) close() error {
	if r.err != nil {
		return r.err
	}
	r.out.WriteString("\n}\n")
	return r.out.Flush()
}

func member[T any](r *record, name string, value T) {
	text, err := json.Marshal(value, encoding)
	r.name(name)
	r.out.Write(model.EscapeJSON(text))
	r.err = cmp.Or(r.err, err)
}

// array writes an item to a line. It encodes on all cores, a batch at a time, so
// that memory does not grow with the record.
func array[Item, Value any](r *record, name string, items []Item, valueOf func(Item) Value) {
	const itemsPerChunk = 64
	r.name(name)
	r.out.WriteByte('[')
	buffers := make([]bytes.Buffer, runtime.GOMAXPROCS(0))
	comma := 1 // every line begins with a comma, which is cut from the first
	for batch := range slices.Chunk(items, itemsPerChunk*len(buffers)) {
		if r.err != nil {
			return
		}
		var group errgroup.Group
		chunks := slices.Collect(slices.Chunk(batch, itemsPerChunk))
		for i, chunk := range chunks {
			group.Go(func() error { return encodeLines(&buffers[i], chunk, valueOf) })
		}
		r.err = group.Wait()
		for i := range chunks {
			_, err := r.out.Write(model.EscapeJSON(buffers[i].Bytes()[comma:]))
			r.err = cmp.Or(r.err, err)
			comma = 0
		}
	}
	if len(items) > 0 {
		r.out.WriteString("\n  ")
	}
	r.out.WriteByte(']')
}

func encodeLines[Item, Value any](lines *bytes.Buffer, items []Item, valueOf func(Item) Value) error {
	lines.Reset()
	for _, item := range items {
		lines.WriteString(",\n    ")
		if err := json.MarshalWrite(lines, valueOf(item), encoding); err != nil {
			return err
		}
	}
	return nil
}

// object is a JSON object whose members keep their order.
type object[T any] []named[T]

type named[T any] struct {
	name  string
	value T
}

func (o object[T]) MarshalJSONTo(enc *jsontext.Encoder) error {
	if err := enc.WriteToken(jsontext.BeginObject); err != nil {
		return err
	}
	for i := range o {
		if err := enc.WriteToken(jsontext.String(o[i].name)); err != nil {
			return err
		}
		if err := json.MarshalEncode(enc, &o[i].value); err != nil {
			return err
		}
	}
	return enc.WriteToken(jsontext.EndObject)
}
