package compare

import (
	"cmp"
	"fmt"
	"slices"

	"triptych/compare/internal/lists"
	"triptych/model"
)

// joinFinding returns the one finding that keeps an implementation's shards from being a whole run, or that
// tells of selections which were meant as shards. It has no message if there is nothing to tell.
func joinFinding(reports []*model.Report) Finding {
	finding := Finding{Rule: PartialRun}
	shards := lists.Filter(reports, (*model.Report).IsShard)
	if len(shards) == 0 {
		finding.Message = selectionsMessage(reports)
		return finding
	}
	slices.SortStableFunc(shards, func(a, b *model.Report) int { return a.Shard.Number - b.Shard.Number })
	unsplit := lists.Filter(reports, func(r *model.Report) bool { return !r.IsShard() })
	finding.Message = cmp.Or(clashMessage(shards), overlapMessage(shards, unsplit), strayMessage(shards), gapMessage(shards))
	if finding.Message == "" {
		return Finding{Rule: MixedBuilds, Message: mixedBuildsMessage(slices.Concat(shards, unsplit))}
	}
	return finding
}

// nameOfReport is what a finding about several reports calls one.
func nameOfReport(report *model.Report) string {
	if report.IsShard() {
		return fmt.Sprintf("shard %s (%s)", report.Shard, report.Path)
	}
	return report.Path
}

// clashMessage finds two shards that cannot be of one run. The shards are in order of their numbers.
func clashMessage(shards []*model.Report) string {
	for i, second := range shards[1:] {
		switch first := shards[i]; {
		case first.Shard.Count != second.Shard.Count:
			return fmt.Sprintf("%s and %s are of runs that were split differently; remove the shards that are out of date", nameOfReport(first), nameOfReport(second))
		case first.Shard == second.Shard:
			return fmt.Sprintf("shard %s is both %s and %s; remove one", first.Shard, first.Path, second.Path)
		}
	}
	return ""
}

// overlapMessage allows a report that only adds to the shards, as that of the performance fixtures does.
func overlapMessage(shards, unsplit []*model.Report) string {
	for _, report := range unsplit {
		if shard := firstOverlapping(report, shards); shard != nil {
			return fmt.Sprintf("%s overlaps %s; remove that report or the shards, whichever is out of date", report.Path, nameOfReport(shard))
		}
	}
	return ""
}

// firstOverlapping returns the first of the others that has a result for one of a report's fixtures, or nil.
func firstOverlapping(report *model.Report, others []*model.Report) *model.Report {
	ids := make(map[string]bool, len(report.Results))
	for _, result := range report.Results {
		ids[result.FixtureID] = true
	}
	isShared := func(result *model.Result) bool { return ids[result.FixtureID] }
	for _, other := range others {
		if other != report && slices.ContainsFunc(other.Results, isShared) {
			return other
		}
	}
	return nil
}

func strayMessage(shards []*model.Report) string {
	for _, report := range shards {
		for _, result := range report.Results {
			if id := result.FixtureID; id != "" && !report.Shard.Takes(id) {
				return fmt.Sprintf("%s has a result for %s, which belongs to shard %s; run it again", nameOfReport(report), id, model.ShardOf(id, report.Shard.Count))
			}
		}
	}
	return ""
}

func gapMessage(shards []*model.Report) string {
	var missing []string
	count := shards[0].Shard.Count
	for number := 1; number <= count; number++ {
		shard := model.Shard{Number: number, Count: count}
		if !slices.ContainsFunc(shards, func(r *model.Report) bool { return r.Shard == shard }) {
			missing = append(missing, shard.String())
		}
	}
	switch len(missing) {
	case 0:
		return ""
	case 1:
		return fmt.Sprintf("shard %s is missing; add its report, or run it with --shard %[1]s", missing[0])
	}
	return "shards " + model.FirstFew(missing) + " are missing; add their reports, or run each with --shard"
}

// selectionsMessage finds a run of some fixtures that stands beside another report. It lists the rest as skipped, so the two overlap.
func selectionsMessage(reports []*model.Report) string {
	if len(reports) < 2 {
		return ""
	}
	for _, report := range reports {
		if !slices.ContainsFunc(report.Results, (*model.Result).WasLeftOut) {
			continue
		}
		if other := firstOverlapping(report, reports); other != nil {
			return fmt.Sprintf("%s has only some fixtures, and does not join %s into a whole run; remove it, and to split a run use --shard K/N", report.Path, other.Path)
		}
	}
	return ""
}

// dropRedundantResults takes from an implementation's answers the results that only repeat another report's, or
// that stand in for one which it has. The finding about those reports then says once what each answer would.
func (c *Comparison) dropRedundantResults(implementation int) {
	for _, k := range c.Cases {
		a := k.Answers[implementation]
		if len(a.Reported) < 2 {
			continue
		}
		kept := a.Reported[0]
		if at := slices.IndexFunc(a.Reported, func(r *model.Result) bool { return !r.WasLeftOut() }); at >= 0 {
			kept = a.Reported[at]
		}
		a.Reported = lists.Filter(a.Reported, func(r *model.Result) bool { return !isRedundantBeside(r, kept) })
	}
}

func isRedundantBeside(result, other *model.Result) bool {
	if result.Report == other.Report || result.FormatError != "" || other.FormatError != "" {
		return false
	}
	return result.WasLeftOut() || result.Projection().Equal(other.Projection())
}

// mergeAcrossReports makes one finding of those that several of an implementation's reports have alike.
func mergeAcrossReports(findings Findings) (merged Findings) {
	var files [][]string
	for _, finding := range findings {
		at := slices.IndexFunc(merged, func(f Finding) bool {
			return f.Rule == finding.Rule && f.Subject == finding.Subject && f.withoutFile() == finding.withoutFile()
		})
		if at < 0 {
			merged = append(merged, finding)
			files = append(files, []string{finding.file})
			continue
		}
		files[at] = append(files[at], finding.file)
		merged[at].file = model.FirstFew(files[at])
		merged[at].Message = merged[at].file + ": " + finding.withoutFile()
		merged[at].items = sortedUnique(slices.Concat(merged[at].items, finding.items))
	}
	return merged
}

// missingShard returns the shard that should have the answer and has no report, or else zero.
// The run then always has the finding partial-run.
func (a *Answer) missingShard() model.Shard {
	if len(a.Reported) > 0 {
		return model.Shard{}
	}
	shards := lists.Filter(a.Case.comparison.ReportsOf(a.Implementation), (*model.Report).IsShard)
	if len(shards) == 0 {
		return model.Shard{}
	}
	own := model.ShardOf(a.Case.Fixture.ID, shards[0].Shard.Count)
	if slices.ContainsFunc(shards, func(r *model.Report) bool { return r.Shard == own }) {
		return model.Shard{}
	}
	return own
}

// IsInMissingShard reports whether the answer is missing with its whole shard, which the finding partial-run says once for all.
func (a *Answer) IsInMissingShard() bool { return !a.missingShard().IsZero() }

// AwaitsReport reports whether the answer belongs in a report or a shard that is missing. A finding about the run then says which.
func (a *Answer) AwaitsReport() bool {
	return a.Implementation != "" && len(a.Case.comparison.ReportsOf(a.Implementation)) == 0 || a.IsInMissingShard()
}
