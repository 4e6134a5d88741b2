package view

import (
	"slices"

	"triptych/compare"
	"triptych/compare/diff"
	"triptych/compare/internal/lists"
	"triptych/model"
)

// Tab is one way to look at a fixture.
type Tab string

// The tabs.
const (
	DiffTab       Tab = "Diff"
	SlotsTab      Tab = "Slots"
	PrecedenceTab Tab = "Precedence"
	RepeatsTab    Tab = "Repeats"
	InputTab      Tab = "Input"
	EvidenceTab   Tab = "Evidence"
	LogTab        Tab = "Log"
	HistoryTab    Tab = "History"
)

// AllTabs lists the tabs in order.
func AllTabs() []Tab {
	return []Tab{DiffTab, SlotsTab, PrecedenceTab, RepeatsTab, InputTab, EvidenceTab, LogTab, HistoryTab}
}

// Tabs lists the tabs that have something to show of a case.
func Tabs(k *compare.Case) []Tab {
	return lists.Filter(AllTabs(), func(tab Tab) bool { return tab.hasContent(k) })
}

func (t Tab) hasContent(k *compare.Case) bool {
	switch t {
	case SlotsTab:
		return len(k.Fixture.Slots) > 0 && (observesSlot(k.Fixture.Expected) ||
			slices.ContainsFunc(k.Answers, func(a *compare.Answer) bool { return a.Completed() && observesSlot(a.Result.Actual) }))
	case PrecedenceTab:
		return len(k.Fixture.Precedence) > 0
	case RepeatsTab:
		return k.Findings.Has(compare.RepeatsDiffer) || k.Findings.Has(compare.RepeatCount) ||
			slices.ContainsFunc(k.Answers, func(a *compare.Answer) bool { return a.Ran() && len(a.Result.Repeats) > 1 })
	case InputTab:
		return len(k.Fixture.Input) > 0 || k.Findings.Has(compare.SourceClass)
	case LogTab:
		return slices.ContainsFunc(k.Answers, func(a *compare.Answer) bool { return len(a.Log()) > 0 })
	case HistoryTab:
		return HasHistory(k.Comparison()) && slices.ContainsFunc(k.Answers, func(a *compare.Answer) bool { return len(a.Past().Spans()) > 0 })
	default:
		return true
	}
}

func observesSlot(o *model.Observation) bool { return len(compare.SlotPlaces(o.Members())) > 0 }

// FlaggedTabs lists the tabs, other than the diff, that show something wrong with a case.
func FlaggedTabs(k *compare.Case) []Tab {
	hasOtherSlot := func(a *compare.Answer) bool {
		return slices.ContainsFunc(a.Differences(), func(d diff.Difference) bool { return d.Kind == diff.OtherSlot })
	}
	missesFirstRung := func(a *compare.Answer) bool { return a.Completed() && k.Standing(a).Rung != 1 }
	hasAny := func(rules ...compare.Rule) bool { return slices.ContainsFunc(rules, k.Findings.Has) }
	flagged := map[Tab]bool{
		SlotsTab:      SlotsTab.hasContent(k) && slices.ContainsFunc(k.Answers, hasOtherSlot),
		PrecedenceTab: PrecedenceTab.hasContent(k) && slices.ContainsFunc(k.Answers, missesFirstRung),
		RepeatsTab:    hasAny(compare.RepeatsDiffer, compare.RepeatCount),
		InputTab:      hasAny(compare.SourceClass),
		EvidenceTab:   hasAny(compare.OverBudget, compare.Leak, compare.InvalidResult, compare.DuplicateResult),
		LogTab:        LogTab.hasContent(k),
	}
	return lists.Filter(AllTabs(), func(tab Tab) bool { return flagged[tab] })
}

// OpeningTab returns the tab that best shows what is wrong with some of a case's answers.
func OpeningTab(k *compare.Case, answers []*compare.Answer, flagged []Tab) Tab {
	showsOutsideLog := func(a *compare.Answer) bool {
		return len(a.Log()) == 0 || a.Completed() && k.Comparison().Corpus.HasValues()
	}
	switch {
	case k.Findings.Has(compare.RepeatsDiffer):
		return RepeatsTab
	case len(answers) > 0 && !slices.ContainsFunc(answers, showsOutsideLog):
		return LogTab
	case k.Findings.Has(compare.ReferenceMismatch) || len(flagged) == 0 || flagged[0] == LogTab:
		return DiffTab
	}
	return flagged[0]
}
