// The list of fixtures, and its filters.

/** The place of the fixture that was last opened, to which the list returns. */
let lastOpened = -1;

/**
 * @param {Settings} settings
 * @returns {number} Which of a row's aspects the list is about.
 */
function aspectIndex(settings) {
  return contents.implementations.indexOf(settings.of ?? "") + 1;
}

/**
 * @param {Settings} settings
 * @returns {number[]} The places of the fixtures that the filters let through.
 */
function matchingFixtures(settings) {
  const { ids, titles, rows, shapes, labels } = contents.fixtures;
  if (settings.of && !contents.implementations.includes(settings.of)) return [];
  const aspects = shapes.map((shape) => shape.aspects[aspectIndex(settings)]);
  const hasLabel = aspects.map((aspect) => aspect.labels.includes(settings.is ?? labels[0]));
  const wanted = (settings.text ?? "").toLowerCase().split(" ").filter(Boolean);
  /** @param {number} position */
  const hasText = (position) => {
    const text = `${ids[position]} ${titles[position]} ${aspects[rows[position]].what ?? ""}`.toLowerCase();
    return wanted.every((word) => text.includes(word));
  };
  const steps = settings.in ? (selectionNamed(settings.in)?.steps ?? []) : [0, ids.length];
  return positionsOf(steps).filter((position) => hasLabel[rows[position]] && (wanted.length === 0 || hasText(position)));
}

/**
 * @param {Settings} settings
 * @returns {Child[]}
 */
function drawList(settings) {
  const { ids, heads } = contents.fixtures;
  /** @type {number[]} */
  let positions = [];
  const rows = new Rows((index) => drawListRow(positions[index], settings));
  const count = tag("p.count", { role: "status" });
  const table = tag(contents.trends.length > 0 ? "div.card.list.dated" : "div.card.list", { role: "table", "aria-label": "Fixtures" });

  /** @param {Settings} changes */
  function change(changes) {
    settings = amendAddress(changes);
    fill();
  }

  function fill() {
    positions = matchingFixtures(settings);
    const isNarrowed = positions.length < ids.length;
    const showAll = isNarrowed && tag("a", { href: address("fixtures", { is: "all" }) }, "Show all");
    const counted = `${positions.length.toLocaleString("en")} of ${ids.length.toLocaleString("en")} fixtures `;
    count.replaceChildren(box("span", counted, showAll));
    table.hidden = positions.length === 0;
    table.setAttribute("aria-rowcount", String(positions.length + 1));
    rows.reset(positions.length);
  }

  /** @type {(kind: string, text: string) => HTMLElement} */
  const head = (kind, text) => tag(kind, { role: "columnheader", title: text }, text);
  table.style.setProperty("--columns", String(heads.length));
  const marks = heads.map((name) => head("span.mark", name));
  const columns = [head("span.name", "fixture"), ...marks, head("span.what", "what is wrong"), head("span.when", "since")];
  table.append(tag("div.row.head", { role: "row" }, columns), rows.element);
  fill();
  table.addEventListener(viewShown, () => positions.includes(lastOpened) && rows.focus(positions.indexOf(lastOpened)));
  return [drawFilters(settings, change), count, table];
}

/**
 * @param {Settings} settings
 * @param {(changes: Settings) => void} change
 * @returns {HTMLElement}
 */
function drawFilters(settings, change) {
  const search = document.createElement("input");
  Object.assign(search, { type: "search", name: "text", placeholder: "id, title or failure", value: settings.text ?? "", autocomplete: "off" });
  search.addEventListener("input", () => change({ text: search.value }));

  /** @type {(label: string, setting: string, choices: [string, string][]) => HTMLElement} */
  const filter = (label, setting, choices) => {
    const chosen = settings[setting] ?? "";
    const isGone = chosen && !choices.some(([value]) => value === chosen); // the link was made for an earlier page
    if (isGone) choices.push([chosen, `${chosen} (not on this page)`]);
    return drawChoice(label, choices, chosen, (value) => change({ [setting]: value }));
  };
  /** @type {(names: string[]) => [string, string][]} */
  const named = (names) => names.map((name) => [name, name]);
  const offered = new Set([settings.in, ...contents.causes.map((cause) => cause.fixtures.selection)]);
  /** @type {[string, string][]} */
  const selections = contents.selections.filter(({ key }) => offered.has(key)).map(({ key, title }) => [key, title]);
  return tag(
    "div.controls.filters",
    { role: "search" },
    box("label.choice.search", box("span", "Text"), search),
    filter("Class", "is", named(contents.fixtures.labels)),
    (settings.of || contents.implementations.length > 1) && filter("Implementation", "of", [["", "any"], ...named(contents.implementations)]),
    (settings.in || selections.length > 0) && filter("Cause or group", "in", [["", "any"], ...selections]),
  );
}

/**
 * @param {number} position
 * @param {Settings} settings
 * @returns {HTMLElement}
 */
function drawListRow(position, settings) {
  const { ids, titles, rows, shapes } = contents.fixtures;
  const shape = shapes[rows[position]];
  const aspect = shape.aspects[aspectIndex(settings)];
  const href = fixtureAddress(position, settings);
  const title = titles[position];
  const link = tag("a", { href, title: `${ids[position]} ${title}` }, box("span.id", box("bdi", ids[position])), title && box("bdi.title", title));
  /** @type {(kind: string, ...children: Child[]) => HTMLElement} */
  const cell = (kind, ...children) => tag(kind, { role: "cell" }, children);
  return tag(
    "div.row",
    { role: "row" },
    cell("span.name", box("span.sign", drawWords(shape.glyph)), link),
    shape.marks.map((mark) => cell("span.mark", drawWords(mark))),
    cell("span.what", shape.review && drawWords(shape.review), box("bdi", aspect.what)),
    cell("span.when", drawWords(aspect.since)),
  );
}
