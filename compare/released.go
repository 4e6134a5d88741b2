package compare

// Side is [Case.Answer].
func (k *Case) Side(implementation string) *Answer { return k.Answer(implementation) }
