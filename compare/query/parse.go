package query

import (
	"strings"

	"triptych/model"
)

// maxBytes also bounds how deeply a query can nest.
const maxBytes = 4096

// Parse reads a query. Any error is an [*Error].
func Parse(text string) (*Query, error) {
	if len(text) > maxBytes {
		return nil, span{text, 0}.errorf("a query is at most %s bytes long", model.Number(maxBytes))
	}
	p := parser{rest: tokenize(text)}
	if len(p.rest) == 0 {
		return &Query{}, nil
	}
	root, err := p.alternatives()
	if err != nil {
		return nil, err
	}
	if len(p.rest) > 0 {
		return nil, p.rest[0].errorf("this ) closes nothing")
	}
	return &Query{root, p.terms}, nil
}

// parser descends this grammar:
//
//	alternatives = conjunction { "or" conjunction }
//	conjunction  = operand { [ "and" ] operand }
//	operand      = "not" operand | "(" alternatives ")" | term
type parser struct {
	rest  []span
	last  span
	terms []term
}

func (p *parser) nextIs(word string) bool {
	return len(p.rest) > 0 && strings.EqualFold(p.rest[0].text, word)
}

func (p *parser) advance() {
	p.last = p.rest[0]
	p.rest = p.rest[1:]
}

func (p *parser) accept(word string) bool {
	found := p.nextIs(word)
	if found {
		p.advance()
	}
	return found
}

func (p *parser) alternatives() (predicate, error) {
	return parseList(anyOf, p.conjunction, func() bool { return p.accept("or") })
}

func (p *parser) conjunction() (predicate, error) {
	return parseList(allOf, p.operand, func() bool { return p.accept("and") || len(p.rest) > 0 && !p.nextIs("or") && !p.nextIs(")") })
}

func parseList(join func([]predicate) predicate, part func() (predicate, error), hasMore func() bool) (predicate, error) {
	var parts []predicate
	for more := true; more; more = hasMore() {
		next, err := part()
		if err != nil {
			return nil, err
		}
		parts = append(parts, next)
	}
	if len(parts) == 1 {
		return parts[0], nil
	}
	return join(parts), nil
}

func (p *parser) operand() (predicate, error) {
	switch {
	case len(p.rest) == 0:
		return nil, p.last.errorf("a term must follow %s", p.last.text)
	case p.nextIs("or") || p.nextIs("and") || p.nextIs(")"):
		return nil, p.rest[0].errorf("a term must come before %s", p.rest[0].text)
	case p.accept("not"):
		operand, err := p.operand()
		return negate(operand), err
	case p.accept("("):
		opening := p.last
		inner, err := p.alternatives()
		if err == nil && !p.accept(")") {
			err = opening.errorf("this ( is never closed")
		}
		return inner, err
	}
	p.advance()
	next := parseTerm(p.last)
	p.terms = append(p.terms, next)
	return next.compile()
}
