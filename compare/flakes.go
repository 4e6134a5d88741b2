package compare

import (
	"fmt"
	"slices"

	"triptych/model"
)

const (
	// recentRuns is how many of an implementation's runs are searched for flakes.
	recentRuns = 30
	// minFlips is how often an answer must have broken or been fixed in them to be flipping.
	minFlips = 4
	// massChange is the number of answers from which a run's changes say something about its commit, and not about them.
	massChange = 10
)

func (s *series) findFlakes() {
	s.flipping = map[string]bool{}
	flips := map[string]int{}
	recent := s.shared.runs[max(len(s.shared.runs)-recentRuns, 0):]
	for _, run := range recent {
		if len(run.Broke)+len(run.Fixed) >= massChange {
			continue
		}
		for _, t := range slices.Concat(run.Broke, run.Fixed) {
			flips[t.FixtureID]++
			s.flipping[t.FixtureID] = flips[t.FixtureID] >= minFlips
		}
	}
	s.flaky = map[string]bool{}
	witnesses := s.witnesses()
	for id := range suspectsAmong(witnesses) {
		s.flaky[id] = s.variesWithinABuild(id, witnesses)
	}
}

// witness is a run that can show a flake, with the build that it is of; empty if that is not known.
type witness struct {
	*PastRun
	build string
}

// witnesses returns the recent shared runs and local ones, and all runs of the current build.
func (s *series) witnesses() (witnesses []witness) {
	if len(s.all) == 0 {
		return nil
	}
	current := buildKey(s.all[len(s.all)-1].Run)
	if s.current != nil {
		current = buildKey(s.current.Run)
	}
	shared, local := 0, 0
	for _, run := range slices.Backward(s.all) {
		build := buildKey(run.Run)
		if shared < recentRuns && (!run.Local || local < recentRuns) || build != "" && build == current {
			witnesses = append(witnesses, witness{run, build})
		}
		if run.Local {
			local++
		} else {
			shared++
		}
	}
	return witnesses
}

// buildKey is equal for two runs of one commit, tree and environment. Without a commit it is empty.
func buildKey(run *model.Run) string {
	if run.Build.Commit == "" {
		return ""
	}
	return fmt.Sprintf("%+q %+q %+q %v", run.Build.Commit, run.Build.Version, run.Environment, run.Build.Sources)
}

// suspectsAmong returns the fixtures that may have varied: all that changed in some runs, or that only one timeline has.
func suspectsAmong(witnesses []witness) map[string]bool {
	firstRun := map[*timeline]int{}
	for _, w := range witnesses {
		if first, known := firstRun[w.timeline]; !known || w.index < first {
			firstRun[w.timeline] = w.index
		}
	}
	suspects := map[string]bool{}
	for t, first := range firstRun {
		isLocal := t.runs[0].Local
		for id, events := range t.events {
			last := events[len(events)-1]
			if isLocal || last.run > first || isNondeterministic(last.Outcome) {
				suspects[id] = true
			}
		}
	}
	return suspects
}

func isNondeterministic(o *model.Outcome) bool {
	return o != nil && slices.Contains(o.Rules, string(RepeatsDiffer))
}

// variesWithinABuild looks only at the fixture's latest version. The witnesses are newest first.
func (s *series) variesWithinABuild(id string, witnesses []witness) bool {
	version := s.current.Answer(id).Version
	var firstOfBuild map[string]*model.Outcome
	for _, w := range witnesses {
		answer := w.Answer(id)
		if answer.Outcome == nil || !answer.Outcome.Passes() && !answer.Outcome.Status.Ran() {
			continue
		}
		if version == "" {
			version = answer.Version
		}
		switch first := firstOfBuild[w.build]; {
		case answer.Version != version:
		case isNondeterministic(answer.Outcome):
			return true
		case first != nil:
			if differ(first, answer.Outcome) {
				return true
			}
		case w.build != "":
			if firstOfBuild == nil {
				firstOfBuild = map[string]*model.Outcome{}
			}
			firstOfBuild[w.build] = answer.Outcome
		}
	}
	return false
}
