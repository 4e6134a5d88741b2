package export

import (
	"io"
	"time"

	"triptych/compare"
	"triptych/compare/internal/lists"
	"triptych/compare/view"
	"triptych/model"
)

// JSON writes the comparison record, with a line for each fixture. With nil
// reviews it says nothing of any review.
func JSON(w io.Writer, c *compare.Comparison, reviews *compare.Reviews) error {
	record := newRecord(w)
	unofficial := c.Corpus.WhyUnofficial()
	pairTotals := map[string]map[compare.PairState]int{}
	for _, pair := range c.Pairs {
		pairTotals[pair.Name] = pair.Totals
	}
	member(record, "format", "triptych.comparison/1")
	member(record, "verdict", c.Verdict())
	member(record, "suite", c.Corpus.Suite)
	member(record, "version", c.Corpus.Version)
	member(record, "corpusDigest", c.Corpus.Digest)
	member(record, "official", len(unofficial) == 0)
	member(record, "whyUnofficial", unofficial)
	normalizerMember(record, c.Corpus)
	member(record, "implementations", c.Corpus.Implementations)
	if c.IsPartial() {
		member(record, "partial", true)
		member(record, "omitted", c.Corpus.Omitted)
	}
	member(record, "pairs", lists.Map(c.Pairs, func(pair compare.Pair) string { return pair.Name }))
	member(record, "totals", c.Totals)
	member(record, "regressionTotals", c.RegressionTotals)
	member(record, "kindTotals", c.KindTotals)
	member(record, "pairTotals", pairTotals)
	member(record, "implementationTotals", implementationTotalsOf(c, reviews))
	member(record, "profiles", c.Corpus.Profiles)
	if c.Baseline != nil {
		member(record, "baseline", baselineOf(c))
	}
	if reviews != nil {
		member(record, "review", reviewTotalsOf(c, reviews))
	}
	array(record, "reports", c.Reports, reportOf)
	array(record, "findings", c.Findings, func(f compare.Finding) compare.Finding { return f })
	array(record, "causes", c.Causes, func(cause *compare.Cause) causeJSON { return causeOf(cause, reviews) })
	array(record, "fixtures", c.Cases, func(k *compare.Case) *fixtureJSON { return fixtureOf(c, k, reviews) })
	return record.close()
}

// normalizerMember states the corpus's normaliser, if it has one.
func normalizerMember(record *record, corpus *model.Corpus) {
	if corpus.IsNormalized() {
		member(record, "normalize", corpus.Normalizer.Program)
	}
}

// answerTotalsJSON leaves out only the counts that need a review or a baseline, where there is none.
type answerTotalsJSON struct {
	Passing   int  `json:"passing"`
	Failing   int  `json:"failing"`
	Undecided *int `json:"undecided,omitzero"`
	Regressed *int `json:"regressed,omitzero"`
	Fixed     *int `json:"fixed,omitzero"`
}

func implementationTotalsOf(c *compare.Comparison, reviews *compare.Reviews) object[answerTotalsJSON] {
	return lists.Map(view.Scorecards(c, reviews), func(card view.Scorecard) named[answerTotalsJSON] {
		totals := answerTotalsJSON{Passing: card.Passing, Failing: len(c.Cases) - card.Passing}
		if reviews != nil {
			totals.Undecided = &card.Undecided
		}
		if c.Baseline != nil {
			totals.Regressed = &card.Regressed
			totals.Fixed = &card.Fixed
		}
		return named[answerTotalsJSON]{card.Name, totals}
	})
}

type baselineJSON struct {
	Version       string                 `json:"version"`
	CorpusDigest  model.Digest           `json:"corpusDigest,omitzero"`
	Runs          []baselineRunJSON      `json:"runs,omitempty"`
	Verdict       model.Status           `json:"verdict"`
	Changes       map[compare.Change]int `json:"changes"`
	AnswerChanges map[compare.Change]int `json:"answerChanges"`
	Lost          []string               `json:"lost"`
}

type baselineRunJSON struct {
	Implementation string    `json:"implementation"`
	Time           time.Time `json:"time"`
	Commit         string    `json:"commit,omitzero"`
	Version        string    `json:"version,omitzero"`
}

func baselineOf(c *compare.Comparison) baselineJSON {
	totals := map[compare.Change]int{}
	for _, k := range c.Cases {
		totals[k.Change]++
	}
	var runs []baselineRunJSON
	for _, run := range c.BaselineRuns() {
		runs = append(runs, baselineRunJSON{run.Implementation, run.Time.UTC(), run.Build.Commit, run.Build.Version})
	}
	return baselineJSON{c.Baseline.Corpus.Version, c.Baseline.Corpus.Digest, runs, c.Baseline.Verdict(), totals, view.AnswerChanges(c), view.IDs(c.Lost)}
}

type reviewTotalsJSON struct {
	Needed   int          `json:"needed"`
	Reviewed int          `json:"reviewed"`
	Stale    int          `json:"stale"`
	Resolved int          `json:"resolved"`
	Orphaned []reviewJSON `json:"orphaned"`
}

func reviewTotalsOf(c *compare.Comparison, reviews *compare.Reviews) reviewTotalsJSON {
	tally := reviews.Tally(c.Cases, nil)
	return reviewTotalsJSON{tally.Total, tally.Reviewed, tally.Stale, reviews.CountResolved(), lists.Map(reviews.Orphans, func(d model.Decision) reviewJSON {
		orphan := reviewOf(compare.Review{State: "orphaned", Decision: &d})
		orphan.FixtureID, orphan.Implementation = d.FixtureID, d.Implementation
		return orphan
	})}
}

type reviewJSON struct {
	FixtureID      string              `json:"fixtureID,omitzero"`
	Implementation string              `json:"implementation,omitzero"`
	State          compare.ReviewState `json:"state"`
	Ruling         model.Ruling        `json:"ruling,omitzero"`
	Note           string              `json:"note,omitzero"`
	Link           string              `json:"link,omitzero"`
	Author         string              `json:"author,omitzero"`
	Time           time.Time           `json:"time,omitzero"`
}

func reviewOf(review compare.Review) reviewJSON {
	if d := review.Decision; d != nil {
		return reviewJSON{"", "", review.State, d.Ruling, d.Note, d.Link, d.Author, d.Time}
	}
	return reviewJSON{State: review.State}
}

// reportJSON has no path, so that the record does not depend on where the files are.
type reportJSON struct {
	Implementation model.Implementation `json:"implementation"`
	ID             string               `json:"reportID,omitzero"`
	Shard          model.Shard          `json:"shard,omitzero"`
	Status         model.Status         `json:"status"`
	Profiles       []string             `json:"profiles"`
	VersionSupport model.Versions       `json:"versionSupport,omitempty"`
	Environment    model.Environment    `json:"environment,omitempty"`
	Runner         model.Runner         `json:"runner,omitempty"`
}

func reportOf(r *model.Report) reportJSON {
	return reportJSON{r.Implementation, r.ID, r.Shard, r.Status, r.Profiles, r.VersionSupport, r.Environment, r.Runner}
}

type causeJSON struct {
	ID              string       `json:"id"`
	Message         string       `json:"message"`
	Rule            compare.Rule `json:"rule"`
	Implementations []string     `json:"implementations"`
	Reviewed        *int         `json:"reviewed,omitzero"`
	Fixtures        []string     `json:"fixtures"`
	Parts           []partJSON   `json:"parts,omitzero"`
}

type partJSON struct {
	ID       string   `json:"id"`
	Paths    []string `json:"paths"`
	Edits    string   `json:"edits,omitzero"`
	Fixtures []string `json:"fixtures"`
}

func causeOf(cause *compare.Cause, reviews *compare.Reviews) causeJSON {
	out := causeJSON{ID: cause.ID, Message: cause.Sentence(), Rule: cause.Rule, Implementations: cause.Implementations, Fixtures: view.IDs(cause.Cases)}
	if reviews != nil {
		out.Reviewed = new(reviews.Tally(cause.Cases, cause).Reviewed)
	}
	if len(cause.Parts) > 1 {
		out.Parts = lists.Map(cause.Parts, func(part *compare.Cause) partJSON {
			return partJSON{part.ID, part.Paths, part.Edits, view.IDs(part.Cases)}
		})
	}
	return out
}
