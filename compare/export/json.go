// Package export writes a comparison for people and programs.
package export

import (
	"io"

	"github.com/go-json-experiment/json"

	"triptych/compare"
	"triptych/model"
)

type recordJSON struct {
	Format           string                    `json:"format"`
	CorpusDigest     model.Digest              `json:"corpusDigest"`
	Official         bool                      `json:"official"`
	Implementations  []string                  `json:"implementations"`
	Pairs            []string                  `json:"pairs"`
	Verdict          model.Status              `json:"verdict"`
	Totals           compare.Totals            `json:"totals"`
	RegressionTotals map[string]compare.Totals `json:"regressionTotals"`
	Findings         []findingJSON             `json:"findings"`
	Fixtures         []fixtureJSON             `json:"fixtures"`
}

type fixtureJSON struct {
	ID              string                       `json:"id"`
	Class           compare.Class                `json:"class"`
	RegressionClass string                       `json:"regressionClass,omitzero"`
	Change          compare.Change               `json:"change,omitzero"`
	Statuses        map[string]model.Status      `json:"statuses"`
	Pairs           map[string]compare.PairState `json:"pairs"`
	Findings        []findingJSON                `json:"findings"`
}

type findingJSON struct {
	Rule           compare.Rule     `json:"rule"`
	Implementation string           `json:"implementation,omitzero"`
	Message        string           `json:"message"`
	Differences    []differenceJSON `json:"differences,omitzero"`
}

type differenceJSON struct {
	Path string                 `json:"path"`
	Kind compare.DifferenceKind `json:"kind"`
}

// JSON writes the comparison record.
func JSON(w io.Writer, c *compare.Comparison) error {
	record := recordJSON{
		Format: "triptych.comparison/1", CorpusDigest: c.Corpus.Digest, Official: len(c.Corpus.WhyUnofficial()) == 0,
		Implementations: c.Corpus.Implementations, Verdict: c.Verdict(), Totals: c.Totals,
		RegressionTotals: c.RegressionTotals, Findings: findingsJSON(c.Findings),
	}
	for _, pair := range c.Pairs {
		record.Pairs = append(record.Pairs, pair.Name)
	}
	for _, k := range c.Cases {
		fixture := fixtureJSON{k.Fixture.ID, k.Class, k.Fixture.RegressionClass, k.Change,
			map[string]model.Status{}, map[string]compare.PairState{}, findingsJSON(k.Findings)}
		for _, side := range k.Sides {
			if status := side.Status(); status != "" {
				fixture.Statuses[side.Implementation] = status
			}
		}
		for i, state := range k.Pairs {
			fixture.Pairs[c.Pairs[i].Name] = state
		}
		record.Fixtures = append(record.Fixtures, fixture)
	}
	return json.MarshalWrite(w, record, json.Deterministic(true))
}

func findingsJSON(findings compare.Findings) []findingJSON {
	out := make([]findingJSON, len(findings))
	for i, finding := range findings {
		out[i] = findingJSON{Rule: finding.Rule, Implementation: finding.Implementation, Message: finding.Message}
		for _, difference := range finding.Differences {
			out[i].Differences = append(out[i].Differences, differenceJSON{difference.Path, difference.Kind})
		}
	}
	return out
}
