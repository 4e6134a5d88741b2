package adapter

import (
	"reflect"
	"strings"
	"testing"

	"triptych/fixtures/schema"
)

func TestTheSchemaKnowsEveryKey(t *testing.T) {
	text, err := schema.JSON("config")
	if err != nil {
		t.Fatal(err)
	}
	for field := range reflect.TypeFor[declaration]().Fields() {
		if key, _, _ := strings.Cut(field.Tag.Get("toml"), ","); !strings.Contains(string(text), `"`+key+`": {`) {
			t.Errorf("the schema of triptych.toml lacks %s", key)
		}
	}
}
