package app

import (
	"bytes"
	"os"
	"testing"
)

// The script init.txtar of cmd/triptych runs this adapter.
func TestTheGuideShowsTheAdapterThatIsWritten(t *testing.T) {
	adapter, err := starter.ReadFile("starter/adapter.py")
	if err != nil {
		t.Fatal(err)
	}
	guide, err := os.ReadFile("../../../docs/adapters.md")
	if err != nil {
		t.Fatal(err)
	}
	if !bytes.Contains(guide, adapter) {
		t.Error("docs/adapters.md does not hold starter/adapter.py as it stands")
	}
}
