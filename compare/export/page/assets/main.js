// Starts the page, and shows the view that the address names.

/** Sent to each of a view's elements once it is on the page. */
const viewShown = "viewshown";

/** @typedef {{name: string, title?: string, exists: boolean, draw: (settings: Settings) => Child[] | Promise<Child[]>}} View */

/** @returns {View[]} Those with a title get a tab. */
function views() {
  /** @type {View[]} */
  const all = [
    { name: "overview", title: "Overview", exists: true, draw: drawOverview },
    { name: "fixtures", title: "Fixtures", exists: true, draw: drawList },
    { name: "fixture", exists: true, draw: drawFixture },
    { name: "causes", title: "Causes", exists: contents.causes.length > 0, draw: drawCauses },
    { name: "history", title: "History", exists: contents.trends.length > 0, draw: drawHistory },
    { name: "decisions", title: "Decisions", exists: contents.decisions.length > 0, draw: drawDecisions },
    { name: "coverage", title: "Coverage", exists: Boolean(contents.coverage), draw: () => [box("div.stack.coverage", drawCards(contents.coverage ?? []))] },
    { name: "run", title: "Run", exists: true, draw: () => drawCards(contents.run) },
  ];
  return all.filter((view) => view.exists);
}

const pageTitle = document.title;

async function showView() {
  const hash = location.hash;
  const { view: name, settings } = currentAddress();
  const view = views().find((each) => each.name === name) ?? views()[0];
  const children = await view.draw(settings);
  if (location.hash !== hash) return; // the reader has moved on meanwhile
  const main = part("main");
  main.replaceChildren(...box("div", children).children);
  main.dataset.view = view.name;
  document.title = [settings.id ?? view.title, pageTitle].join(" · ");
  for (const tab of part("nav").children) {
    tab.setAttribute("aria-current", tab.getAttribute("href")?.startsWith(address(view.name)) ? "page" : "false");
  }
  main.focus({ preventScroll: true });
  scrollTo(0, 0);
  for (const child of main.children) child.dispatchEvent(new Event(viewShown));
  fillWhatShows();
}

async function start() {
  contents = await unpack(part("#contents"));
  const tabs = views().filter((view) => view.title);
  part("nav").append(...tabs.map((view, i) => tag("a", { href: address(view.name), "aria-keyshortcuts": String(i + 1) }, view.title)));
  part("footer").append(
    ...contents.leftOut.map((sentence) => box("p.caveat", sentence)),
    box("details", box("summary", "Signs and keys"), drawPage([...contents.legend, { title: "Keys", table: keyTable }])),
  );
  addEventListener("hashchange", showView);
  addEventListener("keydown", pressKey);
  addEventListener("resize", fillWhatShows);
  addEventListener("scroll", fillWhatShows, { capture: true, passive: true });
  await showView();
}
