package probe

import (
	"context"
	"errors"
	"slices"
	"strings"

	"triptych/cmd/internal/probe/inputs"
	"triptych/compare"
	"triptych/model"
)

// ErrNoDisagreement is the error for a fixture on which no implementation disagrees with another or crashes.
var ErrNoDisagreement = errors.New("the implementations agree and none crashes, so there is no disagreement to shrink")

// DefaultShrinkTries is the default number of tries for one fixture.
const DefaultShrinkTries = 5000

// Shrunk is the smallest input found that shows the same disagreement as a larger one.
type Shrunk struct {
	Draft *model.Fixture
	Tries int
	// IsMinimal is false where the tries ran out, or the search was stopped.
	IsMinimal bool

	answers answers
}

// Shrink cuts a fixture's input down while the same implementations disagree in the same way, or the
// same ones crash. If ctx ends while it is shrinking, it returns the best so far and no error.
func (p *Panel) Shrink(ctx context.Context, f *model.Fixture, budget int, progress func(tries, size int)) (Shrunk, error) {
	draft := inputs.Draft(f)
	results, err := p.ask(ctx, draft)
	if err != nil {
		return Shrunk{}, err
	}
	if disagreementIn(draft, results[0]) == nil || allRight(f, results[0]) {
		return Shrunk{}, ErrNoDisagreement
	}
	shrunk, err := p.shrink(ctx, draft, results[0], budget, func(tries, size int) bool {
		progress(tries, size)
		return true
	})
	if ctx.Err() != nil {
		err = nil
	}
	shrunk.Draft = p.described(shrunk.Draft, f.ID+".shrunk", f, "shrunk")
	return shrunk, err
}

// shrink calls proceed before each try, and stops with the best so far if that returns false.
func (p *Panel) shrink(ctx context.Context, draft *model.Fixture, results answers, budget int, proceed func(tries, size int) bool) (shrunk Shrunk, err error) {
	const timeoutCost = 100 // in tries, since a time-out takes as long as many answers
	d := disagreementIn(draft, results)
	size := inputs.Size(draft)
	shrunk.answers = results
	shrunk.Draft, shrunk.IsMinimal = inputs.Shrink(draft, func(smaller *model.Fixture) (ok, done bool) {
		if shrunk.Tries >= budget || !proceed(shrunk.Tries, size) {
			return false, true
		}
		var all []answers
		if all, err = p.ask(ctx, smaller); err != nil {
			return false, true
		}
		shrunk.Tries++
		if slices.ContainsFunc(all[0], func(r *model.Result) bool { return r.Reason == model.ReasonTimeout }) {
			budget -= timeoutCost
		}
		ok = d.holdsIn(smaller, all[0])
		if ok {
			shrunk.answers = all[0]
			size = inputs.Size(smaller)
		}
		return ok, false
	})
	return shrunk, err
}

// originTag is the prefix of the tag that holds the digest of the fixture that a draft came from.
const originTag = "from-"

// described names a draft, and says where it came from and how.
func (p *Panel) described(draft *model.Fixture, id string, origin *model.Fixture, how string) *model.Fixture {
	named := p.draftOf(draft)
	named.ID = id
	named.Title = "From " + origin.ID + ": " + how
	named.Tags = []string{originTag + origin.Digest.String()}
	return named
}

// ByOrigin returns a comparison's shrunk drafts by the digest of the fixture that each came from.
func ByOrigin(c *compare.Comparison) map[model.Digest]*compare.Case {
	cases := map[model.Digest]*compare.Case{}
	for _, k := range c.Cases {
		for _, tag := range k.Fixture.Tags {
			var origin model.Digest
			if origin.UnmarshalText([]byte(strings.TrimPrefix(tag, originTag))) == nil && strings.HasSuffix(k.Fixture.ID, ".shrunk") {
				cases[origin] = k
			}
		}
	}
	return cases
}
