package compare

import (
	"crypto/sha256"
	"fmt"

	"triptych/model"
)

func causeID(implementation string, rule Rule, key string) string {
	return shortHash(fmt.Sprintf("%q %s %s", implementation, rule, key))
}

func shortHash(text string) string { return model.Digest(sha256.Sum256([]byte(text))).Short() }

// coarseID returns the id that the occurrence's cause would have if failure kinds were ignored.
func (o occurrence) coarseID() string {
	if o.symptom.coarse == nil {
		return (*o.cause).ID
	}
	coarse := *o.symptom
	coarse.kind = o.symptom.coarse.kind
	coarse.got = o.symptom.coarse.got
	return causeID(o.group.implementation, o.group.rule, coarse.key(false))
}

// preferCoarseIDs gives a cause its coarse id if both ids name the same answers. A cause
// then has one id with and without its log, and keeps the id that earlier releases gave it.
func preferCoarseIDs(all []occurrence, byID map[string]*Cause) {
	idOf := map[*Cause]string{}
	causeOf := map[string]*Cause{}
	hasSeveralIDs := map[*Cause]bool{}
	hasSeveralCauses := map[string]bool{}
	for _, o := range all {
		cause := *o.cause
		id := o.coarseID()
		if other, found := causeOf[id]; found && other != cause {
			hasSeveralCauses[id] = true
		}
		if other, found := idOf[cause]; found && other != id {
			hasSeveralIDs[cause] = true
		}
		causeOf[id] = cause
		idOf[cause] = id
	}
	for cause, id := range idOf {
		if !hasSeveralIDs[cause] && !hasSeveralCauses[id] && byID[id] == nil {
			cause.ID = id
		}
	}
}
