package compare

import (
	"triptych/compare/diff"
	"triptych/compare/internal/lists"
)

// Diff aligns the projection that would pass, named "reference", with each answer's.
func (k *Case) Diff() *diff.Diff {
	columns := append([]diff.Column{k.ReferenceColumn()}, lists.Map(k.Answers, (*Answer).Column)...)
	return diff.Align(k.Fixture, columns...)
}

// ReferenceColumn returns the projection that would pass as a column of a diff.
func (k *Case) ReferenceColumn() diff.Column {
	if standIn := k.StandIn(); standIn != nil {
		return standIn.Column()
	}
	projection := k.Fixture.Projection()
	if k.Class == Pass && len(k.Answers) > 0 { // a reason that every PASS gives is not a difference
		projection.Reason = k.Answers[0].Result.Reason
	}
	return diff.Column{Name: "reference", Members: projection.Members()}
}

// Column returns the answer's projection as a column of a diff.
func (a *Answer) Column() diff.Column {
	if a.Result == nil {
		return diff.Column{Name: a.Implementation}
	}
	return diff.Column{Name: a.Implementation, Members: a.Result.Projection().Members()}
}
