package tui

import (
	"context"
	"errors"
	"strings"

	tea "github.com/charmbracelet/bubbletea"

	"triptych/model"
)

// Evidence is what a workspace holds for a bundle, beyond its corpus and reports.
type Evidence struct {
	Requirements []model.Requirement
	// RequirementsErr is why their file cannot be read.
	RequirementsErr error
	// Unstarted counts the evidence files that are missing.
	Unstarted int
	// BundleFolder is the one to suggest for a bundle. It is empty where none can be made.
	BundleFolder string
}

// bundleActions are the keys of the Run tab that work towards a bundle.
func (a *app) bundleActions() []action {
	canBundle := a.evidence.BundleFolder != "" && !a.comparison.IsPartial()
	return []action{
		onCmd("start the "+model.Plural(a.evidence.Unstarted, "missing evidence file"), a.startEvidence, "W").
			hinted("start evidence").when(canBundle && a.evidence.Unstarted > 0),
		on("write the evidence bundle", a.askForBundleFolder, "w").hinted("bundle").when(canBundle),
	}
}

func (a *app) startEvidence() tea.Cmd {
	var paths []string
	write := func() (err error) {
		paths, err = a.tools.StartEvidence(context.WithoutCancel(a.ctx))
		return err
	}
	return a.store(write, func(err error) tea.Cmd {
		if err != nil {
			a.showError("The evidence was not started", err)
			return nil
		}
		a.showLines("Started "+model.Plural(len(paths), "evidence file"), append([]string{"Each counts as evidence once you have filled it in.", ""}, paths...))
		return a.load()
	})
}

func (a *app) askForBundleFolder() {
	if a.task != nil {
		a.warn("still at work; x stops that")
		return
	}
	requireName := func(folder string) error {
		if strings.TrimSpace(folder) == "" {
			return errors.New("name a new or empty folder")
		}
		return nil
	}
	a.ask(&prompt{sign: "write the bundle to", changed: requireName, start: a.createBundle}, a.evidence.BundleFolder)
}

func (a *app) createBundle(folder string) tea.Cmd {
	return a.startTask(func(ctx context.Context, progress Progress) outcome {
		progress("writing the bundle", 0, 0)
		decision, err := a.tools.CreateBundle(ctx, folder)
		return func() tea.Cmd {
			switch {
			case errors.Is(err, context.Canceled):
				a.warn("stopped; no bundle was written")
			case err != nil:
				a.showError("The bundle cannot be made", err)
			default:
				a.showLines("Wrote the bundle "+folder, strings.Split(strings.TrimSpace(decision), "\n"))
			}
			return nil
		}
	})
}
