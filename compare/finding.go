package compare

import "triptych/model"

// Finding is one breach of a rule.
type Finding struct {
	Rule Rule
	// Implementation is empty where no single one is at fault.
	Implementation string
	// Subject tells apart findings of one rule and implementation: it is a
	// pair, a fixture id or a profile, or empty.
	Subject string
	// Message says what is wrong, without naming Implementation. It may hold
	// text from files, so it needs [model.Escape] before it is shown.
	Message string
	// Differences say where a reference-mismatch or an expected-changed
	// departs from the Reference Result.
	Differences []Difference
}

// Findings is a list of findings.
type Findings []Finding

// Has reports whether one of the findings is of the rule.
func (f Findings) Has(rule Rule) bool { return f.Of(rule) != nil }

// Of returns the first finding of the rule, or nil.
func (f Findings) Of(rule Rule) *Finding {
	for i := range f {
		if f[i].Rule == rule {
			return &f[i]
		}
	}
	return nil
}

// some names the first few of many things: "a, b, c and 12 more".
func some(names []string) string {
	return someOf(len(names), func(i int) string { return names[i] })
}

func someOf(count int, name func(int) string) string {
	const most = 4
	names := make([]string, min(count, most))
	for i := range names {
		names[i] = name(i)
	}
	if count > most {
		names[most-1] = model.Number(count-most+1) + " more"
	}
	return model.Series(names)
}
