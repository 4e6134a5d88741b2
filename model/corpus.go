package model

import (
	"cmp"
	"fmt"
	"slices"
)

// Workspace is a corpus and the reports that were made from it.
type Workspace struct {
	Corpus  *Corpus
	Reports []*Report
}

// Corpus is a suite of fixtures with its manifest.
type Corpus struct {
	Suite   string
	Version string
	// Digest is recomputed from the manifest as written.
	Digest          Digest
	Implementations []string
	// Profiles lists the versions that claiming each profile requires.
	Profiles map[string]Versions
	// Diagnostics are the tokens that a result may carry.
	Diagnostics []string
	Governing   []GoverningArtifact
	Components  []*Component
	// Fixtures are in ASCII order of id, retired ones included.
	Fixtures []*Fixture
	// BrokenSeals are the manifest's digests that are not those of the content.
	BrokenSeals []BrokenSeal
	// Imported is set where the corpus and its reports were made from another tool's results.
	Imported *Import
	// Normalizer is zero where outputs are compared as they are.
	Normalizer Normalizer
	// Omitted are the manifest's implementations that a partial comparison leaves out.
	Omitted []string
}

// Import says what a workspace was made from.
type Import struct {
	// From names the other tool's format.
	From string `json:"from"`
	// Values is set if that format holds answers, and not only whether each test passed.
	Values bool `json:"values,omitzero"`
}

// HasInputs reports whether the fixtures' inputs were written to be run and
// shown. Imported results hold at most what another tool recorded of them.
func (c *Corpus) HasInputs() bool { return c.Imported == nil }

// HasValues reports whether results hold answers, and not only whether each test passed.
func (c *Corpus) HasValues() bool { return c.Imported == nil || c.Imported.Values }

// TakesRevisions reports whether a person may revise the fixtures here. Imported
// fixtures are changed at their source and imported again.
func (c *Corpus) TakesRevisions() bool { return c.Imported == nil }

// Versions lists version numbers by family.
type Versions map[string][]Count

// GoverningArtifact identifies a document that governs the corpus, such as its specification.
type GoverningArtifact struct {
	ID     string `json:"id"`
	Digest Digest `json:"digest"`
}

// BrokenSeal is one stale digest in a manifest.
type BrokenSeal struct {
	// Subject says whose digest it is, such as `fixture a.1`.
	Subject string
	Seal
}

// OfficialImplementations returns the implementations of an official corpus in
// the order that fixes its pairs. They are also any corpus's default.
func OfficialImplementations() []string { return []string{"swift", "rust", "dotnet"} }

// Fixture finds a fixture by id, retired or not; nil if there is none.
func (c *Corpus) Fixture(id string) *Fixture {
	at, found := slices.BinarySearchFunc(c.Fixtures, id, func(f *Fixture, id string) int { return cmp.Compare(f.ID, id) })
	if !found {
		return nil
	}
	return c.Fixtures[at]
}

// Lacking lists the required versions that v does not hold, such as
// "ChallengeVersion 1", in order.
func (v Versions) Lacking(required Versions) []string {
	var lacking []string
	for family, versions := range required {
		for _, version := range versions {
			if !slices.Contains(v[family], version) {
				lacking = append(lacking, family+" "+version.String())
			}
		}
	}
	slices.Sort(lacking)
	return lacking
}

// CheckSealed returns an error if the manifest's digests are not all those of the content.
func (c *Corpus) CheckSealed() error {
	if len(c.BrokenSeals) > 0 {
		return fmt.Errorf("the manifest's digest of %s is out of date; run: triptych seal", c.BrokenSeals[0].Subject)
	}
	return nil
}
