package page_test

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/css"
	"github.com/chromedp/cdproto/dom"
	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/cdproto/log"
	"github.com/chromedp/cdproto/network"
	cdppage "github.com/chromedp/cdproto/page"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
	"github.com/go-json-experiment/json"
)

// requireBrowser names the environment variable that makes a missing browser a failure.
const requireBrowser = "TRIPTYCH_REQUIRE_BROWSER"

// patience is how long a test waits for one thing. Only a failing test waits that long.
const patience = 2 * time.Minute

var stopBrowser = func() {}

func TestMain(m *testing.M) {
	m.Run()
	stopBrowser()
}

// browserPath is empty where there is no browser. .ci/run looks for the same names.
func browserPath() string {
	for _, name := range []string{"chromium", "chromium-browser", "google-chrome"} {
		if path, err := exec.LookPath(name); err == nil {
			return path
		}
	}
	return ""
}

// sharedBrowser starts the one browser, which can reach no host but this one.
var sharedBrowser = sync.OnceValues(func() (context.Context, error) {
	options := append(chromedp.DefaultExecAllocatorOptions[:],
		chromedp.ExecPath(browserPath()),
		chromedp.StartTimeout(patience),
		chromedp.DisableGPU,
		chromedp.Flag("no-sandbox", os.Geteuid() == 0), // Chromium does not start as root with its sandbox
		chromedp.Flag("disable-quic", true),
		chromedp.Flag("disable-component-update", true),
		chromedp.Flag("disable-smooth-scrolling", true),
		chromedp.Flag("no-proxy-server", true),
		chromedp.Flag("host-resolver-rules", "MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"),
	)
	allocator, stopAllocator := chromedp.NewExecAllocator(context.Background(), options...)
	browser, stop := chromedp.NewContext(allocator)
	stopBrowser = func() {
		stop()
		stopAllocator()
	}
	return browser, chromedp.Do(browser)
})

// tab is a browser's tab. Whatever the page logs, throws or requests fails the test.
// Its methods wait for what they need, so that no test depends on the machine's speed.
type tab struct {
	tb  testing.TB
	ctx context.Context

	mutex sync.Mutex
	// allowed are the addresses that may be requested.
	allowed    []string
	complaints []string
}

func newTab(tb testing.TB) *tab {
	tb.Helper()
	if browserPath() == "" {
		if os.Getenv(requireBrowser) != "" {
			tb.Fatalf("%s is set, and there is no chromium on PATH", requireBrowser)
		}
		tb.Skip("the browser tests need chromium on PATH")
	}
	browser, err := sharedBrowser()
	if err != nil {
		tb.Fatalf("the browser does not start: %v", err)
	}
	ctx, closeTab := chromedp.NewContext(browser)
	tb.Cleanup(closeTab)
	b := &tab{tb: tb, ctx: ctx}
	if err := chromedp.Listen(ctx, b.hear); err != nil {
		tb.Fatal(err)
	}
	tb.Cleanup(func() {
		for _, complaint := range b.takeComplaints() {
			tb.Error(complaint)
		}
	})
	// No test uses chromedp's copy of the document, and keeping it would slow the page.
	must(chromedp.Call(ctx, css.Disable, cdp.Empty{}))(tb)
	must(chromedp.Call(ctx, dom.Disable, cdp.Empty{}))(tb)
	b.do(chromedp.EmulateViewport(1280, 800))
	return b
}

func (b *tab) hear(event any) {
	b.mutex.Lock()
	defer b.mutex.Unlock()
	switch event := event.(type) {
	case *runtime.EventConsoleAPICalled:
		call, _ := json.Marshal(event.Args)
		b.complaints = append(b.complaints, "console: "+string(call))
	case *runtime.EventExceptionThrown:
		details, _ := json.Marshal(event.ExceptionDetails)
		b.complaints = append(b.complaints, "exception: "+string(details))
	case *log.EventEntryAdded: // the browser's own messages, such as what the content security policy has blocked
		b.complaints = append(b.complaints, fmt.Sprintf("%s: %s", event.Entry.Source, event.Entry.Text))
	case *cdppage.EventJavascriptDialogOpening:
		b.complaints = append(b.complaints, "dialog: "+event.Message)
	case *network.EventRequestWillBeSent:
		if address := event.Request.URL; !slices.Contains(b.allowed, address) && !strings.HasPrefix(address, "data:") {
			b.complaints = append(b.complaints, "request: "+address)
		}
	}
}

// takeComplaints returns and forgets what has been heard, once the page has had time to draw.
func (b *tab) takeComplaints() []string {
	if _, err := evaluate[bool](b, `new Promise((done) => requestAnimationFrame(() => setTimeout(done, 0, true)))`); err != nil {
		b.tb.Error(err)
	}
	b.mutex.Lock()
	defer b.mutex.Unlock()
	complaints := b.complaints
	b.complaints = nil
	return complaints
}

func (b *tab) allow(address string) {
	b.mutex.Lock()
	defer b.mutex.Unlock()
	address, _, _ = strings.Cut(address, "#")
	b.allowed = append(b.allowed, address)
}

func (b *tab) do(actions ...chromedp.Action[chromedp.Void]) {
	b.tb.Helper()
	ctx, cancel := context.WithTimeout(b.ctx, patience)
	defer cancel()
	if err := chromedp.Do(ctx, actions...); err != nil {
		b.tb.Fatal(err)
	}
}

// shorthands are in scope in each expression.
const shorthands = `
	const one = (selector) => document.querySelector(selector);
	const all = (selector) => [...document.querySelectorAll(selector)];
	const texts = (selector) => all(selector).map((element) => element.textContent);`

// evaluate returns the value of an expression, in which each %s stands for an argument.
func evaluate[T any](b *tab, expression string, arguments ...any) (value T, err error) {
	for _, argument := range arguments {
		literal, err := json.Marshal(argument)
		if err != nil {
			return value, err
		}
		expression = strings.Replace(expression, "%s", strings.ReplaceAll(string(literal), "%", `\u0025`), 1)
	}
	ctx, cancel := context.WithTimeout(b.ctx, patience)
	defer cancel()
	return chromedp.Run(ctx, chromedp.Evaluate[T]("(async () => {"+shorthands+" return "+expression+"})()", chromedp.EvalAwaitPromise))
}

// read is [evaluate] for what must be on the page by now.
func read[T any](b *tab, expression string, arguments ...any) T {
	b.tb.Helper()
	value, err := evaluate[T](b, expression, arguments...)
	if err != nil {
		b.tb.Fatalf("%s %v: %v", expression, arguments, err)
	}
	return value
}

// expect waits until an expression has a value.
func expect[T any](b *tab, want T, expression string, arguments ...any) {
	b.tb.Helper()
	for start := time.Now(); ; time.Sleep(10 * time.Millisecond) {
		got, err := evaluate[T](b, expression, arguments...)
		if err == nil && fmt.Sprintf("%#v", got) == fmt.Sprintf("%#v", want) {
			return
		}
		if time.Since(start) > patience {
			b.tb.Fatalf("%s %v\n got %#v, %v\nwant %#v\n  at %s", expression, arguments, got, err, want, b.address())
		}
	}
}

func (b *tab) address() string {
	b.tb.Helper()
	return read[string](b, `location.href`)
}

// open loads a page afresh, and waits for its first view.
func (b *tab) open(address string) {
	b.tb.Helper()
	b.allow(address)
	if read[bool](b, `location.href.split("#")[0] === %s.split("#")[0]`, address) {
		read[bool](b, `(history.replaceState(null, "", %s), true)`, address) // to navigate there would load nothing
		b.reload()
		return
	}
	b.do(chromedp.Navigate(address))
	expect(b, true, `"view" in one("main").dataset`)
}

func (b *tab) reload() {
	b.tb.Helper()
	b.do(chromedp.Reload())
	expect(b, true, `"view" in one("main").dataset`)
}

// visit goes to another address within the page, and waits until it is drawn.
func (b *tab) visit(hash string) {
	b.tb.Helper()
	read[bool](b, `new Promise((drawn) => {
		new MutationObserver(() => drawn(true)).observe(one("main"), { childList: true });
		location.hash = %s;
	})`, hash)
}

func (b *tab) back() {
	b.tb.Helper()
	read[bool](b, `(history.back(), true)`)
}

// click uses the mouse, so it fails on an element that something else covers.
func (b *tab) click(selector string) {
	b.tb.Helper()
	const middle = `[one(%s).getClientRects()[0]].flatMap((box) => [box.x + box.width / 2, box.y + box.height / 2])`
	expect(b, true, `(one(%s).scrollIntoView({ block: "center" }), true)`, selector)
	expect(b, true, `new Promise(requestAnimationFrame).then(() => one(%s).contains(document.elementFromPoint(...`+middle+`)))`, selector, selector)
	point := read[[2]float64](b, middle, selector)
	b.do(chromedp.MouseClickXY(point[0], point[1]))
}

func (b *tab) press(keys string) {
	b.tb.Helper()
	for _, key := range keys {
		events := kb.Encode(key)
		down, up := events[0], events[len(events)-1]
		down.Text = events[1].Text // sent apart, as chromedp.KeyEvent does, it would be typed even where the page takes the key
		for _, event := range []*input.DispatchKeyEventParams{down, up} {
			must(chromedp.Call(b.ctx, input.DispatchKeyEvent, *event))(b.tb)
		}
	}
}

// choose picks the option of a menu that has a text.
func (b *tab) choose(menu, text string) {
	b.tb.Helper()
	expect(b, true, `all("select").filter((menu) => menu.name === %s).some((menu) => {
		menu.value = [...menu.options].find((option) => option.textContent === %s).value;
		return menu.dispatchEvent(new Event("change"));
	})`, menu, text)
}

func (b *tab) expectView(name string) {
	b.tb.Helper()
	expect(b, name, `one("main").dataset.view`)
}

func (b *tab) expectText(selector, want string) {
	b.tb.Helper()
	expect(b, want, `one(%s).textContent`, selector)
}

func (b *tab) expectFixture(id string) {
	b.tb.Helper()
	b.expectText("[data-view=fixture] h1", id)
}

// expectList waits for a list that is short enough to be drawn whole.
func (b *tab) expectList(ids []string) {
	b.tb.Helper()
	b.expectView("fixtures")
	expect(b, strings.Join(slices.Sorted(slices.Values(ids)), "\n"), `texts(".list .id").sort().join("\n")`)
}

func TestTheBrowserTestsHearEveryComplaint(t *testing.T) {
	b := newTab(t)
	server := serve(t, demoSite(t).folder)
	b.open(server + "/")
	for kind, expression := range map[string]string{
		"console":   `console.info("hello")`,
		"exception": `setTimeout(() => drawWords(null))`,
		"security":  `document.body.setAttribute("style", "color: red")`,
		"request":   `new Image().src = "badges/rust.svg"`,
	} {
		read[bool](b, "("+expression+", true)")
		var heard []string
		for start := time.Now(); !slices.ContainsFunc(heard, func(c string) bool { return strings.HasPrefix(c, kind) }); {
			if time.Since(start) > patience {
				t.Fatalf("%s gives %q, want a complaint of the kind %s", expression, heard, kind)
			}
			heard = append(heard, b.takeComplaints()...)
		}
	}
	b.do(chromedp.Navigate("about:blank"))
	b.takeComplaints() // a blocked request makes several
}
