package app

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"path"
	"strings"

	"triptych/compare"
	"triptych/compare/coverage"
	"triptych/compare/export/page"
	"triptych/fixtures"
	"triptych/fixtures/bundle"
	"triptych/model"
)

// The names within a published folder.
const (
	PageFile     = "index.html"
	BadgesFolder = "badges"
)

// Published is what [Workspace.Publish] has written.
type Published struct {
	Reviewed
	*page.Site
}

// Publish writes the page and the badges to a folder. It replaces only what it wrote there before.
func (w Workspace) Publish(ctx context.Context, out fixtures.Store, withLogs bool) (Published, error) {
	w.WithHistory = true
	reviewed, err := w.Review(ctx)
	if err != nil {
		return Published{}, err
	}
	c := reviewed.Comparison
	requirements, err := w.Store.Requirements(ctx)
	if err != nil {
		return Published{}, err
	}
	source := page.Source{Comparison: c, Reviews: reviewed.Reviews, Logs: withLogs}
	if c.Corpus.HasInputs() {
		source.Conditions = func() []compare.Condition { return bundle.Conditions(cmp.Or(w.Store.Dir, "."), c) }
	}
	if coverage.Applies(c, requirements) {
		if source.Coverage, err = coverage.Of(c, requirements); err != nil {
			return Published{}, err
		}
	}
	site, err := page.Build(source)
	if err != nil {
		return Published{}, err
	}
	err = out.Update(ctx, func(tx *fixtures.Tx) error { return writeSite(ctx, tx, site) })
	return Published{Reviewed: reviewed, Site: site}, err
}

func writeSite(ctx context.Context, tx *fixtures.Tx, site *page.Site) error {
	if err := removeBadges(ctx, tx); err != nil {
		return err
	}
	owners := map[string]string{}
	for _, badge := range site.Badges {
		name := path.Join(BadgesFolder, fixtures.FileName(badge.Implementation)+".svg")
		if other, isTaken := owners[strings.ToLower(name)]; isTaken {
			return fmt.Errorf("the badges of %s and %s would be one file on some systems; publish them apart, with --implementation",
				model.Quote(other), model.Quote(badge.Implementation))
		}
		owners[strings.ToLower(name)] = badge.Implementation
		if err := replaceGenerated(ctx, tx, name, badge.SVG); err != nil {
			return err
		}
	}
	return replaceGenerated(ctx, tx, PageFile, site.Index)
}

// removeBadges takes away those of an earlier page, so that none stays green for an implementation that is gone.
func removeBadges(ctx context.Context, tx *fixtures.Tx) error {
	entries, _ := os.ReadDir(tx.Store.Path(BadgesFolder)) // without the folder there is none
	for _, entry := range entries {
		if !entry.Type().IsRegular() || path.Ext(entry.Name()) != ".svg" {
			continue
		}
		file := tx.Store.Path(path.Join(BadgesFolder, entry.Name()))
		content, err := tx.Bytes(ctx, file)
		if err != nil {
			return err
		}
		if page.IsGenerated(content) {
			tx.Write(file, nil)
		}
	}
	return nil
}

func replaceGenerated(ctx context.Context, tx *fixtures.Tx, name string, content []byte) error {
	file := tx.Store.Path(name)
	present, err := tx.Bytes(ctx, file)
	if err != nil {
		return err
	}
	if len(present) > 0 && !page.IsGenerated(present) {
		return fmt.Errorf("%s was not written by triptych publish, so it is left as it is; name another folder with --out", file)
	}
	tx.Write(file, content)
	return nil
}
