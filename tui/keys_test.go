package tui

import (
	"sync/atomic"
	"testing"
	"testing/synctest"

	tea "github.com/charmbracelet/bubbletea"

	"triptych/model"
)

func (d *driver) alt(characters string) *driver {
	for _, r := range characters {
		d.deliver(tea.KeyMsg{Type: tea.KeyRunes, Runes: []rune{r}, Alt: true})
	}
	return d
}

func TestNoAltKeyLosesANote(t *testing.T) {
	d := openDemo(t).keys("d 1 see space note").alt("b").alt("\x00@[\\x")
	d.deliver(tea.KeyMsg{Type: tea.KeyLeft, Alt: true})
	d.deliver(tea.KeyMsg{Type: tea.KeyEsc, Alt: true})
	if got := d.keys("enter").files.decisions[0].Note; got != `see @[\note` {
		t.Errorf("the note is %q", got)
	}
}

// slowDisk holds a save back until it is released.
type slowDisk struct {
	*memory
	release chan struct{}
}

func (s slowDisk) Record(decisions []model.Decision) error {
	<-s.release
	return s.memory.Record(decisions)
}

func TestQuittingWaitsForASave(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		d := openDemo(t).keys("d 1")
		disk := slowDisk{d.files, make(chan struct{})}
		d.workspace = disk
		d.Update(tea.KeyMsg{Type: tea.KeyEnter})
		var finished atomic.Bool
		go func() {
			_, _ = d.finish(nil)
			finished.Store(true)
		}()
		synctest.Wait()
		if finished.Load() {
			t.Error("the explorer ended with a decision on its way to the disk")
		}
		close(disk.release)
		synctest.Wait()
		if !finished.Load() || len(d.files.decisions) == 0 {
			t.Error("the decision was not saved")
		}
	})
}
