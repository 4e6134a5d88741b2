package model

// Names returns the failure's reason and, if it has a field or a limit, its whole text too.
// It returns nil for no failure.
func (f Failure) Names() []string {
	switch whole := f.String(); {
	case f.IsZero():
		return nil
	case whole == f.Reason:
		return []string{f.Reason}
	default:
		return []string{f.Reason, whole}
	}
}

// Trees returns the fixture's inputs and the values of its reference. Some may be nil.
func (f *Fixture) Trees() []*Node {
	trees := make([]*Node, 0, len(f.Input)+2)
	for _, input := range f.Input {
		trees = append(trees, input.Value)
	}
	return append(trees, f.Expected.Artifact, f.Expected.OrderedValues)
}
