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

// On Windows the terminal's reply comes as a key for each byte.
func TestAReplyAByteAtATimeReachesNoField(t *testing.T) {
	for _, reply := range []string{"\x1b]11;rgb:ffff/ffff/ffff\a", "\x1b]11;rgb:ffff/ffff/ffff\x1b\\"} {
		for _, escapeIsKey := range []bool{true, false} {
			d := openDemo(t).keys("/ rust")
			before := d.theme
			var timers []tea.Cmd
			for _, r := range reply {
				msg := tea.KeyMsg{Type: tea.KeyRunes, Runes: []rune{r}}
				if r == '\x1b' && escapeIsKey {
					msg = tea.KeyMsg{Type: tea.KeyEsc}
				}
				_, timer := d.Update(msg)
				timers = append(timers, timer)
			}
			d.run(tea.Batch(timers...))
			if d.prompt == nil || d.prompt.input.Value() != "rust" || d.theme == before {
				t.Errorf("%q left the screen:\n%s", reply, d.screen())
			}
		}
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
