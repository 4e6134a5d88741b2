package page

import (
	"slices"

	"triptych/compare/internal/lists"
	"triptych/compare/view"
	"triptych/model"
)

// trend is how one implementation has done over time. Its slices have an item for each run, oldest first.
type trend struct {
	Implementation string    `json:"implementation"`
	Gain           view.Text `json:"gain"`
	Passing        []int     `json:"passing"`
	Captions       []string  `json:"captions"`
}

// run is one that changed something.
type run struct {
	Date           string `json:"date"`
	Implementation string `json:"implementation"`
	Name           string `json:"name"`
	Changes        link   `json:"changes"`
	Unfixed        link   `json:"unfixed,omitzero"`
	// Blame is the command that lists its commits.
	Blame view.Text `json:"blame,omitzero"`
}

func (b *builder) addHistory() {
	if !view.HasHistory(b.Comparison) {
		return
	}
	history := view.HistoryOf(b.Comparison)
	b.Trends = lists.Map(history.Trends, newTrend)
	entries, more := model.Head(lists.Filter(history.Entries, func(e view.HistoryEntry) bool { return e.Run != nil }), maxRuns)
	b.Runs = lists.Map(entries, b.run)
	if more > 0 {
		b.leaveOut("the oldest "+model.Plural(more, "run"), "triptych history")
	}
}

func newTrend(t view.Trend) trend {
	told := trend{Implementation: t.Implementation, Gain: t.Gain()}
	for _, each := range t.Runs {
		told.Passing = append(told.Passing, each.Passing)
		told.Captions = append(told.Captions, view.Share(each.Passing, each.Total)+" pass at "+view.RunName(each)+", "+view.RunDate(each))
	}
	return told
}

func (b *builder) run(entry view.HistoryEntry) run {
	told := run{
		Date: view.RunDate(entry.Run), Implementation: entry.Run.Implementation, Name: view.RunName(entry.Run),
		Changes: link{Text: entry.Changes()}, Blame: entry.Blame(),
	}
	name := told.Implementation + ":" + told.Name
	if changed, _ := view.ChangedIn(b.Comparison, entry.Run); len(changed) > 0 && entry.Run.Previous != nil {
		told.Changes.Selection = b.linkTo("run:"+name, "changed in "+told.Implementation+" at "+told.Name, slices.Compact(changed)).Selection
	}
	if len(entry.StillBroken) > 0 {
		told.Unfixed = b.linkTo("broke:"+name, "broken in "+told.Implementation+" since "+told.Name, entry.StillBroken)
		told.Unfixed.Text = entry.Unfixed()
	}
	return told
}
