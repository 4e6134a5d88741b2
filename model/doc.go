// Package model holds what Triptych's files describe: typed trees,
// observations, fixtures, results and reviewers' decisions.
//
// Equality is defined here and nowhere else: [Node.Equal] for trees,
// [Observation.Equal] for observations and [Projection.Equal] for results.
// Values are shared once built, so nothing may change them afterwards.
// Each type marshals to its file format with github.com/go-json-experiment/json.
package model
