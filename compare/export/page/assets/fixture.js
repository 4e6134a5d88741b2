// One fixture: who is wrong, what was decided, and its diffs.

/**
 * @param {Settings} settings
 * @returns {Promise<Child[]>}
 */
async function drawFixture({ id = "", twin = "0", ...filters }) {
  const { titles, rows, shapes } = contents.fixtures;
  const position = positionsNamed(id)[Number(twin)] ?? -1;
  if (position < 0) return [drawTrail(position, filters), drawEmpty(`This page has no fixture ${id}.`)];
  lastOpened = position;
  const dossier = await dossierAt(position);
  const shape = shapes[rows[position]];
  const title = dossier?.title ?? titles[position];
  const heading = [box("div.heading", box("h1.code", box("bdi", id)), drawCopyButton(fixtureAddress(position))), title && box("p.title", box("bdi", title))];
  if (!dossier) {
    const what = shape.aspects[0].what;
    const sentence = what
      ? `${what}. Its diff is too big to include; triptych show prints it.`
      : "Every implementation passes with the same answer, so there is no diff.";
    return [drawTrail(position, filters), box("section.card", heading, drawNotes([{ mark: shape.glyph, text: [[sentence, ""]] }]))];
  }
  const causes = contents.causes.filter((cause) => dossier.causes?.includes(cause.id));
  return [
    drawTrail(position, filters),
    box(
      "section.card",
      heading,
      box("div.chips", dossier.labels.map((label) => drawWords(label))),
      dossier.reasons && drawNotes(dossier.reasons),
      dossier.rulings?.map((ruled) => drawRuling(ruled)),
      causes.length > 0 && box("details", box("summary", `Causes (${causes.length})`), drawCauseLinks(causes)),
    ),
    ...dossier.chapters.map((chapter) => drawChapter(chapter, dossier.command)),
  ];
}

/**
 * Draws the way back to the list, and to the fixture's neighbours in it.
 * @param {number} position
 * @param {Settings} filters
 * @returns {HTMLElement}
 */
function drawTrail(position, filters) {
  const positions = matchingFixtures(filters);
  const at = positions.indexOf(position);
  /** @type {(index: number, key: string, text: string) => HTMLElement} */
  const step = (index, key, text) => {
    if (index < 0 || index >= positions.length) return box("span.faint", text);
    return tag("a", { href: fixtureAddress(positions[index], filters), "aria-keyshortcuts": key }, text);
  };
  const place = `${(at + 1).toLocaleString("en")} of ${positions.length.toLocaleString("en")}`;
  return box(
    "div.trail",
    tag("a", { href: address("fixtures", filters), "aria-keyshortcuts": "Escape" }, "← Fixtures"),
    at >= 0 && box("span.steps", step(at - 1, "[", "‹ Previous"), box("span.dim", place), step(at + 1, "]", "Next ›")),
  );
}

/**
 * @param {string} target An address within the page.
 * @returns {HTMLElement}
 */
function drawCopyButton(target) {
  const button = tag("button.copy", { "aria-live": "polite" }, "Copy link");
  button.addEventListener("click", async () => {
    try {
      await navigator.clipboard.writeText(new URL(target, location.href).href);
      button.textContent = "Copied";
    } catch {
      button.textContent = "Copy the address bar";
    }
  });
  return button;
}

/**
 * @param {Chapter} chapter
 * @param {string} command Prints what a sheet leaves out.
 * @returns {HTMLElement}
 */
function drawChapter(chapter, command) {
  const logs = chapter.logs?.map((log) => box("div", box("h3", log.implementations), box("div.log", log.lines.map((line) => box("div", drawWords(line))))));
  return box(
    "section.card.chapter",
    box("h2", chapter.name, chapter.flagged && box("small.bad", "✗ something is wrong here")),
    drawPage(chapter.page),
    chapter.sheets?.map((sheet) => drawSheet(sheet, command)),
    logs,
  );
}
