// The causes and the decisions.

/**
 * @param {Settings} settings
 * @returns {Promise<Child[]>}
 */
async function drawCauses({ id }) {
  if (!id) return [drawAsNeeded(box("div.stack"), contents.causes, drawCause)];
  const trail = box("div.trail", tag("a", { href: address("causes"), "aria-keyshortcuts": "Escape" }, "← Causes"));
  const cause = contents.causes.find((each) => each.id === id);
  if (!cause) return [trail, drawEmpty(`This page has no cause ${id}.`)];
  const dossier = await dossierAt(examplePosition(cause));
  const example = dossier && drawChapter({ ...dossier.chapters[0], name: `${dossier.chapters[0].name} of ${cause.example}` }, dossier.command);
  return [trail, drawCause(cause), example];
}

/**
 * @param {Cause} cause
 * @returns {HTMLElement}
 */
function drawCause(cause) {
  /** @type {(term: string, ...description: (Child | Child[])[]) => HTMLElement} */
  const entry = (term, ...description) => box("div", box("dt", term), box("dd", ...description));
  const example = tag("a.code", { href: fixtureAddress(examplePosition(cause), { in: cause.fixtures.selection }) }, cause.example);
  const parts = cause.parts?.map((each) => box("li", drawLink(each)));
  return box(
    "article.card.cause",
    box("div.heading", box("h2", drawHeadline(cause)), drawCauseCounts(cause)),
    box(
      "dl",
      entry("Example", example, cause.why && drawNotes(cause.why)),
      cause.since && entry("Since", drawNotes(cause.since)),
      entry("Decision", cause.rulings?.map((ruled) => drawRuling(ruled)), cause.undecided && box("span.dim", cause.undecided)),
      parts && entry("Parts", box("ul.notes.code", parts)),
      entry("Rule", cause.rule, box("span.dim", ` · cause ${cause.id}`)),
    ),
  );
}

/**
 * @param {Cause} cause
 * @returns {number} Its example's place in the list.
 */
function examplePosition(cause) {
  const own = positionsOf(selectionNamed(cause.fixtures.selection ?? "")?.steps ?? []);
  return own.filter((position) => contents.fixtures.ids[position] === cause.example)[0];
}

/**
 * @param {Cause[]} causes
 * @returns {HTMLElement}
 */
function drawCauseLinks(causes) {
  return box("ol.causes", causes.map((cause) => box("li", drawHeadline(cause), drawCauseCounts(cause))));
}

/**
 * @param {Cause} cause
 * @returns {HTMLElement}
 */
function drawHeadline(cause) {
  return tag("a", { href: address("causes", { id: cause.id }) }, drawWords(cause.headline));
}

/**
 * @param {Cause} cause
 * @returns {HTMLElement}
 */
function drawCauseCounts(cause) {
  const regressed = cause.regressed && drawLink({ text: cause.regressed, selection: cause.fixtures.selection, label: "regressed" });
  return box("div.chips", regressed, drawLink(cause.fixtures));
}

/** @returns {Child[]} */
function drawDecisions() {
  const decisions = drawAsNeeded(box("div.stack"), contents.decisions, (decision) => box("article.card", drawRuling(decision, drawLink(decision.fixtures))));
  return [box("p.count", drawWords(contents.progress)), decisions];
}
