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
	p := parser{rest: tokens(text)}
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

func (p *parser) sees(word string) bool {
	return len(p.rest) > 0 && strings.EqualFold(p.rest[0].text, word)
}

func (p *parser) advance() { p.last, p.rest = p.rest[0], p.rest[1:] }

func (p *parser) takes(word string) bool {
	found := p.sees(word)
	if found {
		p.advance()
	}
	return found
}

func (p *parser) alternatives() (test, error) {
	return series(anyOf, p.conjunction, func() bool { return p.takes("or") })
}

func (p *parser) conjunction() (test, error) {
	return series(allOf, p.operand, func() bool { return p.takes("and") || len(p.rest) > 0 && !p.sees("or") && !p.sees(")") })
}

func series(join func([]test) test, part func() (test, error), goesOn func() bool) (test, error) {
	var parts []test
	for more := true; more; more = goesOn() {
		next, err := part()
		if err != nil {
			return nil, err
		}
		parts = append(parts, next)
	}
	return join(parts), nil
}

func (p *parser) operand() (test, error) {
	switch {
	case len(p.rest) == 0:
		return nil, p.last.errorf("a term must follow %s", p.last.text)
	case p.sees("or") || p.sees("and") || p.sees(")"):
		return nil, p.rest[0].errorf("a term must come before %s", p.rest[0].text)
	case p.takes("not"):
		operand, err := p.operand()
		return negate(operand), err
	case p.takes("("):
		opening := p.last
		inner, err := p.alternatives()
		if err == nil && !p.takes(")") {
			err = opening.errorf("this ( is never closed")
		}
		return inner, err
	}
	p.advance()
	next := termOf(p.last)
	p.terms = append(p.terms, next)
	return next.compile()
}
