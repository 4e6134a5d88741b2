package view

import (
	"cmp"
	"slices"
	"strings"

	"triptych/compare"
	"triptych/compare/internal/lists"
	"triptych/model"
)

// Changes says what became of a fixture since the baseline, and whose answers changed.
func Changes(k *compare.Case) Text {
	var text Text
	if k.Change != compare.Changed && k.Changed(k.Change) == nil || k.Change == compare.New || k.Change == compare.Revised {
		text = Change(k.Change)
	}
	for _, change := range []compare.Change{compare.Regressed, compare.Fixed, compare.Changed, compare.New} {
		if answers := k.Changed(change); answers != nil && k.Previous != nil {
			text = phrases(text, ChangeOf(change, string(change)+": "+model.FirstFew(answers.Implementations())))
		}
	}
	if text == nil {
		return Change(k.Change)
	}
	return text
}

// Decisions describes each distinct decision on a case's answers. reviews may be nil.
func Decisions(k *compare.Case, reviews *compare.Reviews) (all []Text) {
	for _, alike := range compare.MergeDecided(reviews.Decided(k)) {
		all = append(all, words(ReviewMark(alike[0].State), decision(alike.Names(), alike[0].State, alike[0].Decision)))
	}
	return all
}

// Agreement says which implementations gave the same result. It returns its wordings, longest first.
func Agreement(k *compare.Case) []Text {
	groups := lists.Filter(k.Groups(), func(g compare.Group) bool { return g[0].Result != nil })
	count := Dim.Text(model.Plural(len(groups), "distinct answer"))
	var agreeing []string
	for _, group := range groups {
		if len(group) > 1 {
			agreeing = append(agreeing, model.Series(group.Implementations())+" agree")
		}
	}
	switch {
	case len(groups) < 2 && agreeing == nil:
		return nil
	case len(groups[0]) == len(k.Answers):
		return []Text{Dim.Text("all agree")}
	case HasMany(k):
		return []Text{count}
	case agreeing == nil && len(groups) == 2:
		return []Text{Dim.Text(groups[0][0].Implementation + " and " + groups[1][0].Implementation + " differ"), count}
	case agreeing == nil:
		return []Text{Dim.Text("no two agree")}
	}
	return []Text{Dim.Text(strings.Join(agreeing, "; ")), count}
}

// Reasons says why a fixture does not pass. Of many implementations, suspect's
// reasons come first, then regressions, then the most common. suspect may be nil.
func Reasons(k *compare.Case, suspect *compare.Answer) []compare.Reason {
	rank := func(r compare.Reason) int {
		switch {
		case len(r.Answers) == 0 || slices.Contains(r.Answers, suspect):
			return 0
		case r.Answers[0].Change == compare.Regressed:
			return 1
		}
		return 2
	}
	reasons := k.Reasons()
	if HasMany(k) {
		slices.SortStableFunc(reasons, func(a, b compare.Reason) int { return cmp.Or(rank(a)-rank(b), len(b.Answers)-len(a.Answers)) })
	}
	return reasons
}

// OddOneOut names the one implementation that is unlike the others, or returns "".
func OddOneOut(k *compare.Case) string {
	if odd := k.OddOneOut(); odd != "" {
		return odd + " is the odd one out"
	}
	if passing := lists.Filter(k.Answers, (*compare.Answer).Passes); len(passing) == 1 && len(k.Answers) > 2 {
		return "only " + passing[0].Implementation + " passes"
	}
	return ""
}

// Logs groups the answers that logged something, such as a traceback, by their log.
// The group of suspect, which may be nil, comes first.
func Logs(k *compare.Case, suspect *compare.Answer) (groups []compare.Group) {
	for _, a := range k.Answers {
		at := slices.IndexFunc(groups, func(g compare.Group) bool { return slices.Equal(g[0].Log(), a.Log()) })
		if at >= 0 {
			groups[at] = append(groups[at], a)
		} else if len(a.Log()) > 0 {
			groups = append(groups, compare.Group{a})
		}
	}
	return moveToFront(groups, func(g compare.Group) bool { return slices.Contains(g, suspect) })
}

// LogLines returns an answer's log. The runner's own notes stand out.
func LogLines(a *compare.Answer) []Text {
	return lists.Map(a.Log(), func(line string) Text {
		line = strings.ReplaceAll(line, "\t", "    ")
		if strings.HasPrefix(line, "triptych: ") {
			return Unsteady.Text(line)
		}
		return Plain.Text(line)
	})
}
