package export

import (
	"bytes"
	"io"
	"time"

	"triptych/compare"
	"triptych/model"
)

// JSON writes the comparison record, with a line for each fixture. With nil
// reviews it says nothing of any review.
func JSON(w io.Writer, c *compare.Comparison, reviews *compare.Reviews) error {
	record := newRecord(w)
	unofficial := c.Corpus.WhyUnofficial()
	member(record, "format", "triptych.comparison/1")
	member(record, "verdict", c.Verdict())
	member(record, "suite", c.Corpus.Suite)
	member(record, "version", c.Corpus.Version)
	member(record, "corpusDigest", c.Corpus.Digest)
	member(record, "official", len(unofficial) == 0)
	member(record, "whyUnofficial", unofficial)
	member(record, "implementations", c.Corpus.Implementations)
	member(record, "pairs", mapped(c.Pairs, func(pair compare.Pair) string { return pair.Name }))
	member(record, "totals", c.Totals)
	member(record, "regressionTotals", c.RegressionTotals)
	member(record, "kindTotals", c.KindTotals)
	member(record, "pairTotals", pairTotalsOf(c))
	member(record, "profiles", c.Corpus.Profiles)
	if c.Baseline != nil {
		member(record, "baseline", baselineOf(c))
	}
	if reviews != nil {
		member(record, "review", reviewTotalsOf(c, reviews))
	}
	array(record, "reports", c.Reports, as(reportOf))
	array(record, "findings", c.Findings, as(findingOf))
	array(record, "causes", c.Causes, as(func(cause *compare.Cause) causeJSON { return causeOf(cause, reviews) }))
	array(record, "fixtures", c.Cases, func(out *bytes.Buffer, k *compare.Case) error { return writeFixture(out, c, k, reviews) })
	return record.close()
}

func pairTotalsOf(c *compare.Comparison) map[string]map[compare.PairState]int {
	totals := map[string]map[compare.PairState]int{}
	for _, pair := range c.Pairs {
		totals[pair.Name] = pair.Totals
	}
	return totals
}

type baselineJSON struct {
	Version      string                 `json:"version"`
	CorpusDigest model.Digest           `json:"corpusDigest"`
	Verdict      model.Status           `json:"verdict"`
	Changes      map[compare.Change]int `json:"changes"`
	Lost         []string               `json:"lost"`
}

func baselineOf(c *compare.Comparison) baselineJSON {
	totals := map[compare.Change]int{}
	for _, k := range c.Cases {
		totals[k.Change]++
	}
	return baselineJSON{c.Baseline.Corpus.Version, c.Baseline.Corpus.Digest, c.Baseline.Verdict(), totals, mapped(c.Lost, idOf)}
}

type reviewTotalsJSON struct {
	Needed   int          `json:"needed"`
	Reviewed int          `json:"reviewed"`
	Stale    int          `json:"stale"`
	Orphaned []reviewJSON `json:"orphaned"`
}

func reviewTotalsOf(c *compare.Comparison, reviews *compare.Reviews) reviewTotalsJSON {
	reviewed, needed := reviews.Progress(c.Cases)
	stale := filtered(c.Cases, func(k *compare.Case) bool { return reviews.Of(k).State == compare.Stale })
	return reviewTotalsJSON{needed, reviewed, len(stale), mapped(reviews.Orphans, func(d model.Decision) reviewJSON {
		orphan := reviewOf(compare.Review{State: "orphaned", Decision: &d})
		orphan.FixtureID = d.FixtureID
		return orphan
	})}
}

type reviewJSON struct {
	FixtureID string              `json:"fixtureID,omitzero"`
	State     compare.ReviewState `json:"state"`
	Ruling    model.Ruling        `json:"ruling,omitzero"`
	Note      string              `json:"note,omitzero"`
	Link      string              `json:"link,omitzero"`
	Author    string              `json:"author,omitzero"`
	Time      time.Time           `json:"time,omitzero"`
}

func reviewOf(review compare.Review) reviewJSON {
	if d := review.Decision; d != nil {
		return reviewJSON{"", review.State, d.Ruling, d.Note, d.Link, d.Author, d.Time}
	}
	return reviewJSON{State: review.State}
}

// reportJSON has no path, so that the record does not depend on where the files are.
type reportJSON struct {
	Implementation model.Implementation `json:"implementation"`
	ID             string               `json:"reportID,omitzero"`
	Status         model.Status         `json:"status"`
	Profiles       []string             `json:"profiles"`
	VersionSupport model.Versions       `json:"versionSupport,omitempty"`
	Environment    model.Environment    `json:"environment,omitempty"`
	Runner         model.Runner         `json:"runner,omitempty"`
}

func reportOf(r *model.Report) reportJSON {
	return reportJSON{r.Implementation, r.ID, r.Status, r.Profiles, r.VersionSupport, r.Environment, r.Runner}
}

type causeJSON struct {
	ID              string       `json:"id"`
	Message         string       `json:"message"`
	Rule            compare.Rule `json:"rule"`
	Implementations []string     `json:"implementations"`
	Reviewed        *int         `json:"reviewed,omitzero"`
	Fixtures        []string     `json:"fixtures"`
}

func causeOf(cause *compare.Cause, reviews *compare.Reviews) causeJSON {
	out := causeJSON{cause.ID, cause.Sentence(), cause.Rule, cause.Implementations, nil, mapped(cause.Cases, idOf)}
	if reviews != nil {
		reviewed, _ := reviews.Progress(cause.Cases)
		out.Reviewed = &reviewed
	}
	return out
}

type findingJSON struct {
	Rule           compare.Rule     `json:"rule"`
	Implementation string           `json:"implementation,omitzero"`
	Subject        string           `json:"subject,omitzero"`
	Message        string           `json:"message"`
	Differences    []differenceJSON `json:"differences,omitzero"`
}

func findingOf(f compare.Finding) findingJSON {
	return findingJSON{f.Rule, f.Implementation, f.Subject, f.Message, mapped(f.Differences, differenceOf)}
}

type differenceJSON struct {
	Path     string                 `json:"path"`
	Kind     compare.DifferenceKind `json:"kind"`
	Expected *model.Node            `json:"expected,omitzero"`
	Actual   *model.Node            `json:"actual,omitzero"`
}

func differenceOf(d compare.Difference) differenceJSON {
	return differenceJSON{d.Path, d.Kind, d.Want, d.Got}
}
