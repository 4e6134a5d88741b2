package page_test

import (
	"fmt"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"triptych/compare"
	"triptych/compare/export/page"
	"triptych/fixtures/synthetic"
)

// fewRows is more than a window holds.
const fewRows = 60

func TestALongListDrawsOnlyTheRowsThatShow(t *testing.T) {
	b := newTab(t)
	s := publish(t, page.Source{Comparison: compare.Evaluate(synthetic.Shape{Fixtures: 3000, FailEvery: 20}.Workspace(), nil)})
	b.open(s.file() + "#fixtures?is=all")
	b.expectToScrollThrough(".list", "html", len(s.Cases))

	// The last that fails lies in another box of dossiers than the first.
	b.visit("#fixtures")
	b.press("j" + kb.End)
	last := read[string](b, `document.activeElement.querySelector(".id").textContent`)
	expect(b, len(s.ids(fails))+1, `Number(document.activeElement.closest(".row").ariaRowIndex)`)
	b.press(kb.Enter)
	b.expectFixture(last)
	expect(b, true, `all(".differs").length > 0`)
	b.back()
	b.expectView("fixtures")
	expect(b, last, `document.activeElement.querySelector(".id").textContent`)
	b.expectInSight(".row:focus-within")
}

func TestALongMatrixDrawsOnlyTheRowsThatShow(t *testing.T) {
	b := newTab(t)
	workspace := synthetic.Shape{Fixtures: 1000, FailEvery: 100}.Workspace()
	for n, f := range workspace.Corpus.Fixtures {
		f.Tags = []string{fmt.Sprintf("tag-%03d", n/2)}
	}
	b.open(publish(t, page.Source{Comparison: compare.Evaluate(workspace, nil)}).file() + "#overview?by=tag&order=name")
	b.expectToScrollThrough(".matrix", ".matrix", 500)
	b.click(".matrix .rows > :last-child .name a")
	b.expectText("option:checked[value^=tag]", "tag tag-499")
}

// expectToScrollThrough checks that few of a table's rows are drawn at its start, middle and end, and that the right one is in sight.
func (b *tab) expectToScrollThrough(table, scroller string, count int) {
	b.tb.Helper()
	expect(b, count+1, `Number(one(%s).ariaRowCount)`, table)
	read[bool](b, `(one(%s).scrollIntoView(), true)`, table)
	for _, stop := range []struct {
		share float64
		row   int
	}{{0, 1}, {0.5, count / 2}, {1, count}} {
		read[bool](b, `(one(%s).scrollTop = %s * (one(%s).scrollHeight - one(%s).clientHeight), true)`, scroller, stop.share, scroller, scroller)
		b.expectInSight(fmt.Sprintf(`%s [aria-rowindex="%d"]`, table, stop.row+1))
		if drawn := read[int](b, `all(%s).length`, table+" .row"); drawn > fewRows {
			b.tb.Errorf("%d rows are drawn around row %d", drawn, stop.row)
		}
	}
}

func (b *tab) expectInSight(selector string) {
	b.tb.Helper()
	expect(b, true, `[one(%s)].every((row) => {
		const { x, y, height } = row.getBoundingClientRect();
		return row.contains(document.elementFromPoint(x + 50, y + height / 2));
	})`, selector)
}

// BenchmarkOpen reports the time from the start of navigation until a view has been painted and takes keys, by the browser's clock.
func BenchmarkOpen(b *testing.B) {
	browser := newTab(b)
	s := publish(b, page.Source{Comparison: compare.Evaluate(synthetic.Shape{Fixtures: 50_000, FailEvery: 50}.Workspace(), nil)})
	browser.allow(s.file())
	for _, view := range []struct{ name, hash, selector string }{
		{"overview", "", ".matrix .heat"},
		{"list", "#fixtures?is=all", ".list .id"},
		{"diff", deepLink(s.ids(fails)[0]), ".differs"},
	} {
		b.Run(view.name, func(b *testing.B) {
			browser.tb = b
			var milliseconds float64
			for b.Loop() {
				browser.do(chromedp.Navigate("about:blank"), chromedp.Navigate(s.file()+view.hash))
				milliseconds += read[float64](browser, `new Promise(function look(done) {
					const isDrawn = one(%s);
					requestAnimationFrame(() => (isDrawn ? setTimeout(() => done(performance.now())) : look(done)));
				})`, view.selector)
			}
			b.ReportMetric(milliseconds/float64(b.N), "ms-until-usable")
		})
	}
	browser.tb = b
}
