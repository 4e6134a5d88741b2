package tui

import "triptych/compare"

// destination is somewhere that a screen can send the user. Only the app knows
// how to get there, so no screen knows another.
type destination interface{ reach(*app) }

func (a *app) goTo(to destination) { to.reach(a) }

// toTab is one of the home screen's tabs.
type toTab int

func (to toTab) reach(a *app) { a.home.choose(int(to)) }

// toCause is the list of one cause's fixtures.
type toCause struct{ cause *compare.Cause }

func (to toCause) reach(a *app) {
	a.home.list.showOnly(to.cause)
	a.goTo(toTab(fixturesTab))
}

// toFixture is the fixture at which a sequence stands.
type toFixture struct{ from sequence }

func (to toFixture) reach(a *app) { a.push(newFixture(a, to.from.currentCase(), to.from)) }

// toImplementation narrows every screen to one implementation or, if empty, widens them again.
type toImplementation string

func (to toImplementation) reach(a *app) {
	a.only = string(to)
	a.narrow()
	a.adoptLog(a.log)
	a.home.list.showOnly(nil)
	if a.refresh(); to == "" {
		a.goTo(toTab(implementationsTab))
	} else {
		a.goTo(toTab(fixturesTab))
	}
}

// focus knows which of a fixture's failing answers the user came for.
type focus interface {
	answersIn(*compare.Case) []*compare.Answer
}

// sequence is the fixtures that a fixture's screen steps through.
type sequence interface {
	focus
	currentCase() *compare.Case
	step(direction int) *compare.Case
	toUnreviewed() *compare.Case
	place() (at, count int)
}

// causeFocus is the answers that have one cause.
type causeFocus struct{ cause *compare.Cause }

func (f causeFocus) answersIn(k *compare.Case) []*compare.Answer { return f.cause.Answers(k) }
