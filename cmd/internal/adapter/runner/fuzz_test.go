package runner

import (
	"bufio"
	"bytes"
	"testing"

	"github.com/go-json-experiment/json"

	"triptych/compare"
	"triptych/fixtures/format/decode"
	"triptych/fixtures/format/jsondoc"
	"triptych/fixtures/format/schematest"
	"triptych/model"
)

// FuzzReply checks that whatever an adapter writes is refused, or else gives a
// result that reads back the same and whose status the comparator bears out.
func FuzzReply(f *testing.F) {
	for _, members := range []string{
		accepted, rejected, incomplete, `"status":"PASS"`, `"observation":null`, accepted + "," + accepted,
		accepted + `,"setup":[{"name":"n","source":"controlledPredecessor"}],"diagnostics":["cacheCold","\u001b"]`,
		accepted + `,"durationNanos":"18446744073709551615","residentBytes":9007199254740991,"status":null`,
		`"observation":{"executionState":"crashed","determinism":"nondeterministic","stableFailure":{"reason":"r","field":"","limit":-0}}`,
		`"observation":{"executionState":"completed","orderedValues":[{"kind":"bytes","value":"0A"},{"kind":"optional","value":null},` +
			`{"kind":"record","type":"R","fields":[{"name":"","value":{"kind":"variant","type":"V","token":"t","payload":{"kind":"set","items":[]}}}]},` +
			`{"kind":"integer","domain":"u8","value":"-007"},{"kind":"boolean","value":false},{"kind":"string","value":"\ud83d\ude00\/"}]}`,
		`"observation":{"executionState":"completed","artifact":{"kind":"string","value":"\ud800"}}`,
		`"observation":{"executionState":"completed","artifact":{"kind":"component","id":"c","digest":"` + model.Digest{}.String() + `"}}`,
	} {
		f.Add([]byte(`{"fixtureID":"a",` + members + "}\n"))
	}
	for _, text := range []string{"", "\r\n\n", "{}\n", "{\"\xff\":1}\n", "[]\n", "{}{}\n", goodGreeting + "\n"} {
		f.Add([]byte(text))
	}
	corpus, fixture := &model.Corpus{Diagnostics: []string{"cacheCold"}}, good("a")
	decoder := func() *decode.Decoder { return decode.NewDecoder(decode.ResolverOf(nil)) }

	f.Fuzz(func(t *testing.T, output []byte) {
		line, err := nextLine(bufio.NewReaderSize(bytes.NewReader(output), 16), 1<<16)
		if err != nil {
			return
		}
		if greeting, err := readLine(new(jsondoc.Document), line, decode.ReadGreeting); err == nil && greeting.Implementation.ID == "" {
			t.Fatal("a greeting without an id was accepted")
		}
		reply, err := (&typedCodec{decoder: decoder()}).reply(response{line: line}, fixture)
		if err != nil {
			return
		}
		result, _ := (&series{fixture: fixture, attempts: []attempt{reply}}).result(corpus)
		written, err := json.Marshal(result)
		must(t, err)
		var read model.Result
		must(t, schematest.Reader(func(doc *jsondoc.Document, v jsondoc.Value) string {
			read, _ = decoder().Result(doc, v, nil)
			return read.FormatError
		})(written))
		if !read.Projection().Equal(result.Projection()) {
			t.Fatalf("%s does not read back the same", written)
		}
		if rules := compare.Grade(corpus, fixture, &read); (read.Status == model.Pass) != (len(rules) == 0) {
			t.Fatalf("%s breaks the rules %v", written, rules)
		}
	})
}
