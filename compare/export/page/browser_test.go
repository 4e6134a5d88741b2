package page_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"triptych/compare"
	"triptych/compare/view"
)

// collapsed is a fixture of the demo in which rust alone binds two slots to one value.
const collapsed = "p7.challenge.cross-domain.004"

// demoViews holds something that each view must draw, in the order of the tabs.
var demoViews = []struct{ name, selector string }{
	{"overview", ".matrix .heat"},
	{"fixtures", ".list .id"},
	{"causes", ".cause h2 a"},
	{"history", ".runs tbody tr"},
	{"decisions", ".ruling blockquote"},
	{"coverage", ".coverage td"},
	{"run", ".card td"},
}

func TestClicksLeadFromTheMatrixToADiffAndBackLeadsHome(t *testing.T) {
	b, s := newTab(t), demoSite(t)
	b.open(s.file())
	b.expectText("#verdict h1", "FAIL")
	b.choose("rows", "transition")
	transition := s.Case(collapsed).Fixture.Transition
	b.click(fmt.Sprintf(`.row:has(.name a[title*=%q]) .heat[title^="rust:"]`, transition))
	listed := s.ids(func(k *compare.Case) bool { return k.Fixture.Transition == transition && failsIn("rust")(k) })
	b.expectList(listed)
	b.click(fmt.Sprintf(".list a[title^=%q]", collapsed))
	b.expectFixture(collapsed)
	expect(b, []string{"rust"}, `[...new Set(all(".chapter")[0].querySelectorAll(".differs").values().map((cell) => cell.dataset.column.match(/[a-z]+/)[0]))]`)

	b.back()
	b.expectList(listed)
	expect(b, collapsed, `document.activeElement.querySelector(".id").textContent`)
	b.back()
	b.expectText(".matrix .head .name", "transition")
}

func TestADeepLinkOpensAndReloads(t *testing.T) {
	b, s := newTab(t), demoSite(t)
	for _, address := range []string{s.file(), serve(t, s.folder) + "/"} {
		b.open(address + deepLink(collapsed))
		b.expectFixture(collapsed)
		before := read[string](b, `one("main").textContent`)
		b.reload()
		b.expectText("main", before)
		expect(b, true, `all(".differs").length > 0 && document.title.startsWith(%s)`, collapsed)
	}
}

func TestCopyLinkGivesTheFixtureWithoutTheFilters(t *testing.T) {
	b, s := newTab(t), demoSite(t)
	b.open(s.file() + deepLink(collapsed) + "&of=rust")
	read[bool](b, `Boolean(navigator.clipboard.writeText = async (text) => { window.copied = text; })`)
	b.click(".copy")
	b.expectText(".copy", "Copied")
	expect(b, s.file()+deepLink(collapsed), `window.copied`)
}

func TestTheAddressHoldsEachFilter(t *testing.T) {
	b, s := newTab(t), demoSite(t)
	cause := s.Causes[0]
	for _, test := range []struct {
		name     string
		set      func()
		isListed func(*compare.Case) bool
	}{
		{"text", func() { b.click("input"); b.press("CROSS chall") }, func(k *compare.Case) bool { return strings.Contains(k.Fixture.ID, "challenge.cross") }},
		{"class", func() { b.choose("class", "invalid") }, func(k *compare.Case) bool { return k.Class == compare.Invalid }},
		{"change", func() { b.choose("class", "regressed") }, func(k *compare.Case) bool { return k.Change == compare.Regressed }},
		{"implementation", func() { b.choose("implementation", "swift") }, failsIn("swift")},
		{"cause", func() { b.choose("cause or group", cause.Sentence()) }, func(k *compare.Case) bool { return slices.Contains(cause.Cases, k) }},
	} {
		want := s.ids(test.isListed)
		if len(want) == 0 || len(want) == len(s.ids(fails)) {
			t.Fatalf("the demo gives the %s filter nothing to do", test.name)
		}
		b.open(s.file() + "#fixtures")
		b.expectList(s.ids(fails))
		test.set()
		b.expectList(want)
		const controls = `all(".filters :is(input, select)").map((control) => control.value)`
		before := read[[]string](b, controls)
		b.open(b.address())
		b.expectList(want)
		expect(b, before, controls)
	}
}

func TestTheAddressHoldsTheMatrix(t *testing.T) {
	b := newTab(t)
	b.open(demoSite(t).file())
	b.choose("rows", "folder")
	const rows = `texts(".matrix .rows .name a").join()`
	worstFirst := read[string](b, rows)
	b.choose("order", "name")
	byName := read[string](b, rows)
	b.click("button.fold")
	expect(b, false, `[%s, %s].includes(`+rows+`)`, worstFirst, byName)
	folded := read[string](b, rows)
	b.reload()
	expect(b, folded, rows)
	if worstFirst == byName {
		t.Errorf("both orders give %s", byName)
	}
}

// A link outlives the page for which it was made.
func TestALinkToWhatIsGoneSaysSo(t *testing.T) {
	b := newTab(t)
	b.open(demoSite(t).file() + "#gone")
	b.expectView("overview")
	b.visit("#fixture?id=gone")
	b.expectText(".empty", "This page has no fixture gone.")
	b.visit("#causes?id=gone")
	b.expectText(".empty", "This page has no cause gone.")
	for _, setting := range []string{"in", "is", "of"} {
		b.visit("#fixtures?" + setting + "=gone")
		b.expectList(nil)
		expect(b, true, `texts("option:checked").includes("gone (not on this page)")`)
	}
}

func TestEveryViewOfTheDemoIsDrawn(t *testing.T) {
	b, s := newTab(t), demoSite(t)
	b.open(s.file() + "#run")
	expect(b, len(demoViews), `all("nav a").length`)
	for _, each := range demoViews {
		b.click(`nav a[href="#` + each.name + `"]`)
		b.expectView(each.name)
		expect(b, true, `one(%s).checkVisibility()`, each.selector)
		expect(b, []string{"#" + each.name}, `all("nav [aria-current=page]").map((link) => link.hash)`)
		b.expectWholeText()
	}
	for _, cause := range s.Causes {
		b.visit("#causes?id=" + cause.ID)
		expect(b, true, `one(".chapter h2").textContent.includes(%s)`, cause.Cases[0].Fixture.ID)
		b.expectWholeText()
	}
	for _, id := range view.IDs(s.Cases) {
		b.visit(deepLink(id))
		b.expectFixture(id)
		if fails(s.Case(id)) {
			expect(b, true, `all(".chapter").length > 0`)
		}
		b.expectWholeText()
	}
}

// expectWholeText looks for what JavaScript prints where Go has packed another shape than the script reads.
func (b *tab) expectWholeText() {
	b.tb.Helper()
	expect(b, "", `one("main").outerHTML.match(/.{0,60}(undefined|NaN|\[object ).{0,60}/)?.[0] ?? ""`)
}

func TestAFoldedRowOpens(t *testing.T) {
	b, s := newTab(t), demoSite(t)
	b.open(s.file() + deepLink(collapsed))
	before := read[int](b, `all(".tree td").length`)
	b.click(".folded button")
	expect(b, true, `all(".tree td").length > %s && document.activeElement.matches("tr")`, before)
}

func TestTheKeyboardAloneReachesADifference(t *testing.T) {
	b, s := newTab(t), demoSite(t)
	b.open(s.file())
	b.press("/")
	expect(b, true, `document.activeElement.matches("input")`)
	b.press("cross-domain.00") // neither letters nor digits act as keys here
	b.expectList(s.ids(func(k *compare.Case) bool { return fails(k) && strings.Contains(k.Fixture.ID, "cross-domain") }))
	ids := read[[]string](b, `texts(".list .id")`)
	b.press(kb.ArrowDown + "jjk" + kb.Enter)
	b.expectFixture(ids[1])
	b.press("[")
	b.expectFixture(ids[0])
	b.press("]")
	b.expectFixture(ids[1])
	b.press("n")
	expect(b, true, `document.activeElement === one(".difference")`)
	b.press("N")
	expect(b, true, `document.activeElement === all(".difference").at(-1)`)
	b.press(kb.Escape)
	b.expectList(ids)
	expect(b, ids[1], `document.activeElement.querySelector(".id").textContent`)

	for i, each := range demoViews {
		b.press(fmt.Sprint(i + 1))
		b.expectView(each.name)
	}
}

func TestTabReachesTheMatrixAndTheTrends(t *testing.T) {
	b := newTab(t)
	b.open(demoSite(t).file())
	b.tabTo(".heat:not(.whole)")
	expect(b, "solid", `getComputedStyle(document.activeElement).outlineStyle`)
	b.press(kb.Enter)
	b.expectView("fixtures")

	b.press("4")
	b.expectView("history")
	b.tabTo(".chart")
	last := read[int](b, `Number(one(".chart").ariaValueMax)`)
	b.press(kb.ArrowLeft)
	expect(b, last-1, `Number(one(".chart").ariaValueNow)`)
}

func (b *tab) tabTo(selector string) {
	b.tb.Helper()
	for range 100 {
		b.press(kb.Tab)
		if read[bool](b, `document.activeElement.matches(%s)`, selector) {
			return
		}
	}
	b.tb.Fatalf("Tab does not reach %s", selector)
}

func TestAPhoneShowsEveryDifferenceWithoutScrollingSideways(t *testing.T) {
	b, s := newTab(t), demoSite(t)
	b.do(chromedp.EmulateViewport(phoneWidth, 740))
	b.open(s.file() + "#run")
	for _, each := range demoViews {
		b.visit("#" + each.name)
		b.expectToFit()
	}
	var differing int
	for _, id := range s.ids(fails) {
		b.visit(deepLink(id))
		b.expectToFit()
		expect(b, []string{}, `texts(".differs").filter((text) => !/^[^\p{L}\p{N}"]/u.test(text))`) // a sign, and not colour alone
		differing += read[int](b, `all(".differs").length`)
	}
	if differing == 0 {
		t.Error("no cell differs")
	}
}

const phoneWidth = 360

// expectToFit checks that the page is no wider than the window, and that each cell of a difference lies whole within it.
func (b *tab) expectToFit() {
	b.tb.Helper()
	expect(b, 0, `document.documentElement.scrollWidth - document.documentElement.clientWidth`)
	expect(b, []string{}, `all(".differs, .difference > *").filter((cell) => {
		const { left, right, width } = cell.getBoundingClientRect();
		const isWhole = left >= 0 && right <= cell.closest(".scrolls").getBoundingClientRect().right + 1 && cell.scrollWidth <= width + 1;
		return !(cell.checkVisibility() && width > 0 && isWhole);
	}).map((cell) => cell.textContent)`)
}

func TestLightAndDarkAreBothReadable(t *testing.T) {
	b, s := newTab(t), demoSite(t)
	b.open(s.file() + deepLink(collapsed))
	for _, scheme := range []string{"dark", "light"} {
		preference := emulation.SetEmulatedMediaParams{Features: []*emulation.MediaFeature{{Name: "prefers-color-scheme", Value: scheme}}}
		must(chromedp.Call(b.ctx, emulation.SetEmulatedMedia, preference))(t)
		expect(b, scheme == "dark", `Number(getComputedStyle(document.body).backgroundColor.match(/\d+/)[0]) < 128`)
		for _, each := range demoViews {
			b.visit("#" + each.name)
			expect(b, []string{}, faintTexts)
		}
		b.visit(deepLink(collapsed))
		expect(b, []string{}, faintTexts)
	}
}

// faintTexts lists the texts whose contrast with their background is under the 4.5 that WCAG asks for, but for those meant to be faint.
const faintTexts = `(() => {
	const canvas = new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true });
	const luminance = (colours) => {
		for (const colour of colours) {
			canvas.fillStyle = colour;
			canvas.fillRect(0, 0, 1, 1);
		}
		const linear = (level) => (level <= 0.04045 ? level / 12.92 : ((level + 0.055) / 1.055) ** 2.4);
		const [red, green, blue] = [...canvas.getImageData(0, 0, 1, 1).data].map((level) => linear(level / 255));
		return 0.2126 * red + 0.7152 * green + 0.0722 * blue;
	};
	const layers = (element) => (element ? [...layers(element.parentElement), getComputedStyle(element).backgroundColor] : []);
	const contrast = (element) => {
		const pair = [luminance(layers(element)), luminance([getComputedStyle(element).color])];
		return (Math.max(...pair) + 0.05) / (Math.min(...pair) + 0.05);
	};
	return all(":is(header, main) :not(.faint)")
		.filter((element) => element.children.length === 0 && element.textContent.trim() && contrast(element) < 4.5)
		.map((element) => [element.localName, element.className, element.textContent, contrast(element).toFixed(2)].join(" "));
})()`
