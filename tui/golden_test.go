package tui

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/muesli/termenv"

	"triptych/tui/internal/paint"
)

var update = flag.Bool("update", false, "rewrite the golden frames; look at each one that changes")

// scene is a way to reach one screen of the demo.
type scene struct{ name, fixture, keys string }

var scenes = []scene{
	{"list", "", ""},
	{"list-by-change", "", "shift+tab"},
	{"list-marked", "", "/ odd:rust enter space space"},
	{"list-no-match", "", "/ nothing enter"},
	{"filter-completion", "", "/ diff: tab"},
	{"filter-fault", "", "/ rust:fail space class:bad enter"},
	{"causes", "", "2 j"},
	{"run", "", "3"},
	{"errata", "", "4"},
	{"help", "", "?"},
	{"decide", "", "2 d 1 signed"},
	{"diff-slots", "p7.challenge.cross-domain.004", ""},
	{"diff-precedence", "p7.validate.precedence.006", ""},
	{"diff-bytes", "p6.canon.grant.004", ""},
	{"diff-false-pass", "p6.policy.scope-order.003", ""},
	{"diff-before", "p6.policy.scope-order.003", "b"},
	{"diff-quarantined", "p7.delegate.clamp.004", ""},
	{"slots", "p7.challenge.cross-domain.004", "2"},
	{"precedence", "p7.validate.precedence.006", "2"},
	{"repeats", "p7.repeat.scope-set.002", ""},
	{"input", "p7.equality.component.003", ""},
	{"evidence", "p7.perf.validate.002", ""},
}

func (s scene) reach(t *testing.T, width, height int) *driver {
	t.Helper()
	d := openDemo(t)
	d.resize(width, height)
	if s.fixture != "" {
		d.keys("/ " + s.fixture + " enter enter")
	}
	return d.keys(s.keys)
}

func golden(t *testing.T, name, frame string) {
	t.Helper()
	path := filepath.Join("testdata", name+".txt")
	if *update {
		if err := os.WriteFile(path, []byte(frame), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	if want, err := os.ReadFile(path); err != nil || string(want) != frame {
		t.Errorf("%s (%v) has:\n%s\nbut the frame is:\n%s", path, err, want, frame)
	}
}

func TestGoldenFrames(t *testing.T) {
	for _, s := range scenes {
		golden(t, s.name+"-80x24", s.reach(t, 80, 24).screen())
	}
	for _, s := range []scene{{"list", "", "/ odd:rust enter"}, {"causes", "", "2 j"}, {"run", "", "3"}} {
		golden(t, s.name+"-200x50", s.reach(t, 200, 50).screen())
	}
	golden(t, "loading-80x24", start(t, demoWorkspace, nil).screen())
	golden(t, "all-pass-80x24", open(t, caseWorkspace(t, "pass"), nil).screen())
	golden(t, "missing-report-80x24", open(t, caseWorkspace(t, "missing-report"), nil).screen())
}

func TestColourAddsNothingButStyle(t *testing.T) {
	for _, s := range scenes {
		d := s.reach(t, 120, 30)
		plain, frames := d.screen(), map[string]bool{}
		if strings.Contains(d.View(), "\x1b") {
			t.Errorf("%s has escape sequences without colour", s.name)
		}
		d.renderer.SetColorProfile(termenv.TrueColor)
		for _, background := range []paint.Background{paint.Unknown, paint.Dark, paint.Light} {
			d.theme = paint.NewTheme(d.renderer, background)
			frames[d.View()] = true
			if d.screen() != plain {
				t.Errorf("%s has other text on background %d:\n%s", s.name, background, d.screen())
			}
		}
		if len(frames) != 3 {
			t.Errorf("%s looks the same on different backgrounds", s.name)
		}
	}
}

// fits checks the frame as the screens compose it, and as it is sent.
func fits(d *driver) error {
	if composed := len(d.frame()); composed != d.height {
		return fmt.Errorf("%d lines composed for a height of %d", composed, d.height)
	}
	lines := strings.Split(d.View(), "\n")
	if len(lines) > max(d.height, 1) {
		return fmt.Errorf("%d lines for a height of %d", len(lines), d.height)
	}
	for _, line := range lines {
		if width := paint.Widget(line).Width(); width > d.width {
			return fmt.Errorf("a line of %d cells for a width of %d: %s", width, d.width, line)
		}
	}
	return nil
}

func TestEveryFrameFits(t *testing.T) {
	for _, s := range scenes {
		d := s.reach(t, 80, 24)
		for _, width := range []int{0, 1, 2, 9, 39, 40, 41, 53, 75, 76, 80, 139, 140, 200} {
			for _, height := range []int{0, 1, 2, 11, 12, 13, 17, 24, 50} {
				d.width, d.height = width, height
				if err := fits(d); err != nil {
					t.Fatalf("%s at %d×%d: %v", s.name, width, height, err)
				}
			}
		}
	}
	small := openDemo(t)
	small.resize(39, 11)
	small.shows("too small", "40×12")
}
