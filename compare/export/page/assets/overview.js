// The first view: the verdict, each implementation, the matrix and the main causes.

/** The template's own words, which are there before the script runs. */
const verdict = part("#verdict");

/**
 * @param {Settings} settings
 * @returns {Child[]}
 */
function drawOverview(settings) {
  const scorecards = box(hasManyImplementations() ? "div.scorecards.many" : "div.scorecards", contents.scorecards.map(drawScorecard));
  const matrix = contents.matrices.length > 0 && drawMatrix(settings);
  const causes = contents.causes.length > 0 && drawMainCauses();
  const since = box("span.since", "Since ", box("bdi", contents.baseline ?? "the baseline"));
  return [
    box(
      "div.card.summary",
      verdict,
      box("div.chips", contents.totals.map((total) => drawLink(total))),
      contents.changes && box("div.chips", since, contents.changes.map((change) => drawLink(change))),
    ),
    ...(hasManyImplementations() ? [matrix, causes, scorecards] : [scorecards, matrix, causes]),
    contents.findings && box("section.card", box("h2", "Findings about the run"), drawNotes(contents.findings)),
  ];
}

/** @returns {boolean} */
function hasManyImplementations() {
  return contents.fixtures.heads.length < contents.implementations.length;
}

/**
 * @param {Scorecard} card
 * @returns {HTMLElement}
 */
function drawScorecard(card) {
  const bar = tag("div.bar", { "aria-hidden": "true" });
  bar.style.setProperty("--level", String(card.level));
  const href = address("fixtures", { of: card.name, is: card.level === 100 ? "all" : undefined });
  return box(
    "section.card.scorecard",
    box("h2", tag("a", { href }, card.name), card.version && box("bdi.dim", card.version)),
    box("p.score", box("b", card.percent), box("span.dim", `${card.share} pass`)),
    bar,
    box("p.facts", card.facts.map((fact) => drawLink(fact, { of: card.name }))),
  );
}

/** @returns {HTMLElement} */
function drawMainCauses() {
  const shown = 6;
  const all = tag("a", { href: address("causes") }, `All causes (${contents.causes.length.toLocaleString("en")})`);
  return box("section.card", box("div.heading", box("h2", "Main causes"), all), drawCauseLinks(contents.causes.slice(0, shown)));
}
