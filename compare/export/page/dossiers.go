package page

import (
	"slices"

	"golang.org/x/sync/errgroup"

	"triptych/compare"
	"triptych/compare/view"
)

const (
	// maxDossierBytes bounds what the fixtures' diffs add to the page.
	maxDossierBytes = 16 << 20
	// dossiersPerBox are unpacked together. More would compress better, and open more slowly.
	dossiersPerBox = 100
)

// dossier is what the page shows when a fixture is opened.
type dossier struct {
	view.Dossier
	// Causes holds ids.
	Causes []string `json:"causes,omitzero"`
	// Command prints what the dossier has no room for.
	Command string `json:"command"`
}

// dossierShelf holds the packed dossiers. The nth is in the box n/dossiersPerBox.
type dossierShelf struct {
	boxes []packed
	// cases are those that have a dossier, in order, and leftOut counts those that should have had one.
	cases   []*compare.Case
	leftOut int
}

// packDossiers packs as many dossiers as fit in maxBytes, the most wanted first.
func packDossiers(source Source, maxBytes int) (dossierShelf, error) {
	const boxesAtOnce = 8
	wanted := worthADossier(source)
	var shelf dossierShelf
	for batch := range slices.Chunk(wanted, boxesAtOnce*dossiersPerBox) {
		boxes, err := packBoxes(source, batch)
		if err != nil {
			return shelf, err
		}
		for _, box := range boxes {
			if maxBytes -= len(box); maxBytes >= 0 {
				shelf.boxes = append(shelf.boxes, box)
			}
		}
		if maxBytes < 0 {
			break
		}
	}
	shelf.cases = wanted[:min(len(wanted), len(shelf.boxes)*dossiersPerBox)]
	shelf.leftOut = len(wanted) - len(shelf.cases)
	return shelf, nil
}

func packBoxes(source Source, cases []*compare.Case) ([]packed, error) {
	contents := slices.Collect(slices.Chunk(cases, dossiersPerBox))
	boxes := make([]packed, len(contents))
	var group errgroup.Group
	for i, cases := range contents {
		group.Go(func() (err error) {
			dossiers := make([]dossier, len(cases))
			for at, k := range cases {
				dossiers[at] = newDossier(source, k)
			}
			boxes[i], err = pack(&dossiers)
			return err
		})
	}
	return boxes, group.Wait()
}

func newDossier(source Source, k *compare.Case) dossier {
	d := dossier{Dossier: view.DossierOf(k, source.Reviews, source.Logs), Command: view.ShowCommand(k.Fixture.ID)}
	for _, cause := range k.Causes {
		d.Causes = append(d.Causes, cause.ID)
	}
	return d
}

// worthADossier lists each cause's example, then what has regressed, then all else that fails, was fixed, passes in several ways or has a decision.
func worthADossier(source Source) (cases []*compare.Case) {
	c := source.Comparison
	isListed := make([]bool, len(c.Cases))
	list := func(k *compare.Case, isWanted bool) {
		if isWanted && !isListed[k.Index] {
			isListed[k.Index] = true
			cases = append(cases, k)
		}
	}
	for _, cause := range c.Causes {
		list(cause.Cases[0], true)
	}
	for _, k := range c.Cases {
		list(k, k.Change == compare.Regressed)
	}
	for _, k := range c.Cases {
		list(k, k.Class != compare.Pass || k.Change == compare.Fixed || k.PassesDifferently() || source.Reviews.Decided(k) != nil)
	}
	return cases
}
