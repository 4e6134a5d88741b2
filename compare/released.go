package compare

import "triptych/model"

// Compare is [Evaluate], and also lists in each case what every pair comes to: its
// state in Pairs, and its pair-mismatch in Findings. That costs time and memory
// for the square of the number of implementations.
func Compare(workspace, baseline *model.Workspace) *Comparison {
	c := Evaluate(workspace, baseline)
	for each := c; each != nil; each = each.Baseline {
		for _, k := range each.Cases {
			k.Findings = k.FindingsByPair()
			for _, pair := range each.Pairs {
				k.Pairs = append(k.Pairs, k.PairState(pair))
			}
		}
	}
	return c
}

// Side is another name for [Answer].
//
// Deprecated: use Answer.
type Side = Answer

// Side finds an implementation's answer.
//
// Deprecated: use [Case.Answer].
func (k *Case) Side(implementation string) *Answer { return k.Answer(implementation) }
