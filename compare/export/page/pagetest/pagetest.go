// Package pagetest reads a published page back, for tests of what it holds.
package pagetest

import (
	"bytes"
	"compress/gzip"
	"encoding/base64"
	"io"
	"regexp"
)

var packed = regexp.MustCompile(`hidden>([^<]+)</div>`)

// Unpack returns the JSON of a page's contents, and then that of each box of dossiers.
func Unpack(index []byte) (texts []string, err error) {
	for _, match := range packed.FindAllSubmatch(index, -1) {
		reader, err := gzip.NewReader(base64.NewDecoder(base64.StdEncoding, bytes.NewReader(match[1])))
		if err != nil {
			return nil, err
		}
		text, err := io.ReadAll(reader)
		if err != nil {
			return nil, err
		}
		texts = append(texts, string(text))
	}
	return texts, nil
}
