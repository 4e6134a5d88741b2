package tui

import (
	"encoding/base64"
	"errors"
	"strings"
	"testing"

	tea "github.com/charmbracelet/bubbletea"

	"triptych/model"
)

func TestAFilterChangesNoTotal(t *testing.T) {
	d := openDemo(t)
	header, _, _ := strings.Cut(d.screen(), "─")
	d.keys("/ diff:slot").shows("3 of 60", header).hides("p6.canon.grant.004")
	d.keys("esc").shows("p6.canon.grant.004").hides("of 60")
	d.keys("/ odd:r tab enter").shows("/ odd:rust", "4 of 60").keys("esc").hides("of 60")
}

func TestAFaultyFilterKeepsThePromptOpen(t *testing.T) {
	openDemo(t).keys("/ java:fail enter").shows("▼▼▼▼", "/ java:fail").keys("q").shows("/ java:failq")
}

func TestACauseListsItsFixturesAndLeadsBack(t *testing.T) {
	openDemo(t).keys("2 j enter").shows("3 of 60", "cause: rust collapsed slots").
		keys("enter ] ]").shows("p7.delegate.cross-domain.003", "3/3").keys("]").shows("no more fixtures").
		keys("esc esc").isAt("rust collapsed slots")
}

func TestALostFixtureOpensAndCannotBeDecided(t *testing.T) {
	d := openDemo(t).keys("shift+tab k k").isAt("p6.policy.case-fold.006")
	d.hides("d decide").keys("d enter").shows("no longer compared").hides("d decide")
}

func TestAReloadKeepsCursorFoldsAndFilter(t *testing.T) {
	d := openDemo(t).keys("/ odd:rust enter j enter / issuer enter enter j")
	before := strings.Split(d.isAt("role").screen(), "\n")
	d.keys("r").shows("reloaded")
	if after := strings.Split(d.screen(), "\n"); strings.Join(after[:22], "\n") != strings.Join(before[:22], "\n") {
		t.Errorf("before:\n%s\nafter:\n%s", strings.Join(before, "\n"), d.screen())
	}
	d.keys("esc").isAt("p7.challenge.cross-domain.004").shows("/ odd:rust")
}

func TestAFailedReloadLeavesTheLastGoodState(t *testing.T) {
	d := openDemo(t)
	d.files.loadErr = errors.New("reports/rust.json:9:1: cut short")
	d.keys("r j").shows("last good state: reports/rust.json:9:1: cut short", "p6.canon.grant.004")
	d.files.loadErr = nil
	d.keys("r j").hides("last good state")
}

func TestAnOvertakenLoadIsDropped(t *testing.T) {
	d := openDemo(t)
	slow := d.load()()
	d.files.current = caseWorkspace(t, "pass")
	d.run(d.load())
	d.deliver(slow)
	d.shows(" 3 fixtures")
}

func TestAFailedFirstLoadEnds(t *testing.T) {
	d := start(t, nil, nil)
	d.files.loadErr = errors.New("no corpus here")
	d.run(d.load())
	if !d.quit || d.loadErr == nil {
		t.Errorf("quit %t with %v", d.quit, d.loadErr)
	}
}

func TestWalkingAThousandRepeats(t *testing.T) {
	d := open(t, withRepeats(oneFixture(text("a"), text("a"), text("a")), 1000, func(repeat int) *model.Node {
		return text(map[int]string{699: "b", 700: "b", 998: "c"}[repeat] + "a")
	}), nil)
	d.keys("enter").shows("repeat 700 of 1,000", "3 distinct; A is the reference", "A×997  B×2  C×1", "varies at artifact").isAt(`≠"ba"`)
	d.keys("right a").shows("repeat 701 of 1,000 ▲ against the previous").hides("│≠")
	d.keys("n n").shows("repeat 999 ").keys("a").shows("│ reference").isAt(`≠"ca"`)
	d.keys("N").shows("repeat 702 ").keys("<").shows("repeat 1 of").keys("i").shows("repeat 1 of 1 ")
}

func TestSearchAndCopy(t *testing.T) {
	d := openDemo(t).openFixture("p7.challenge.cross-domain.004").keys("/ HOST.iss enter").isAt("principal")
	for key, copied := range map[string]string{"y": "artifact.issuer.principal", "Y": "host.issuer"} {
		d.keys(key)
		if !strings.HasSuffix(d.terminal.String(), "\x1b]52;c;"+base64.StdEncoding.EncodeToString([]byte(copied))+"\a") {
			t.Errorf("%s sent %q", key, d.terminal.String())
		}
	}
	d.keys("n").isAt("audience").keys("/ nowhere enter").shows("nothing in this tree")
}

func TestTheMouse(t *testing.T) {
	d := openDemo(t)
	click := func(x, y int) { d.deliver(tea.MouseMsg{X: x, Y: y, Button: tea.MouseButtonLeft}) }
	d.deliver(tea.MouseMsg{Button: tea.MouseButtonWheelDown})
	d.isAt("quarantined")
	click(10, 13)
	d.isAt("p6.canon.grant.004")
	click(10, 13)
	d.shows("from offset 71")
	click(20, 2)
	d.shows("Not compared")
}

func TestAPasteIsNoCommand(t *testing.T) {
	d := openDemo(t)
	paste := tea.KeyMsg{Type: tea.KeyRunes, Runes: []rune("q"), Paste: true}
	d.deliver(paste)
	d.keys("/").deliver(paste)
	d.shows("/ q")
	if d.quit {
		t.Error("a pasted q quit")
	}
	if !d.keys("ctrl+c").quit {
		t.Error("ctrl+c did not quit while typing")
	}
}

func TestAFailedReloadWithdrawsThePass(t *testing.T) {
	d := open(t, caseWorkspace(t, "pass"), nil).shows("Everything passes")
	d.files.loadErr = errors.New("reports/rust.json:9:1: cut short\nproduce it again")
	d.keys("r j").shows("was PASS", "OUT OF DATE").hides("Everything passes").keys("3").shows("produce it again")
}

func TestAnUnfinishedTermLeavesTheOnesBeforeItInForce(t *testing.T) {
	openDemo(t).keys("/ diff:slot space rust:").shows("3 of 60  / diff:slot")
}
