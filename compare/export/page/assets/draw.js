// Makes elements. A string only ever becomes a text node, so nothing from a file can turn into markup.

/** @typedef {Node | string | false | undefined | 0} Child */

/**
 * @param {string} kind A tag and its classes, as in "div.card".
 * @param {Record<string, string>} attributes
 * @param {...(Child | Child[])} children Those that are empty are left out.
 * @returns {HTMLElement}
 */
function tag(kind, attributes, ...children) {
  const [name, ...classes] = kind.split(".");
  const element = document.createElement(name);
  element.classList.add(...classes);
  for (const [attribute, value] of Object.entries(attributes)) element.setAttribute(attribute, value);
  for (const child of children.flat()) {
    if (child) element.append(child);
  }
  return element;
}

/**
 * @param {string} kind
 * @param {...(Child | Child[])} children
 * @returns {HTMLElement}
 */
function box(kind, ...children) {
  return tag(kind, {}, ...children);
}

/**
 * @param {string} selector
 * @returns {HTMLElement} An element that the template has.
 */
function part(selector) {
  return /** @type {HTMLElement} */ (document.querySelector(selector));
}

/**
 * @param {Words} [words]
 * @returns {HTMLElement}
 */
function drawWords(words = []) {
  const spans = words.map(([text, look]) => tag(look.endsWith("marked") ? "mark" : "span", { class: look }, text));
  return box("span.words", spans);
}

/**
 * @param {Link} link
 * @param {Settings} [settings] What else narrows the list.
 * @returns {HTMLElement}
 */
function drawLink(link, settings = {}) {
  if (!link.label && !link.selection) return drawWords(link.text);
  const href = address("fixtures", { in: link.selection, is: link.label ?? "all", ...settings });
  return tag("a", { href }, drawWords(link.text));
}

/**
 * @param {Note[]} notes
 * @returns {HTMLElement}
 */
function drawNotes(notes) {
  const items = notes.map((note) =>
    box("li", note.mark && box("span.sign", drawWords(note.mark)), box("div", drawWords(note.text), note.detail && box("div.detail", drawWords(note.detail)))),
  );
  return box("ul.notes", items);
}

/**
 * @param {Table} table
 * @returns {HTMLElement}
 */
function drawTable(table) {
  const head = table.head && box("thead", box("tr", table.head.map((words) => tag("th", { scope: "col" }, drawWords(words)))));
  const rows = table.rows.map((row) => box("tr", row.map(drawCell)));
  return box("div.scrolls", box("table.plain", head, box("tbody", rows)));
}

/**
 * @param {Words} words
 * @returns {HTMLElement} A cell that wraps only if it is long, and then between its phrases, so that a sign stays with its count.
 */
function drawCell(words) {
  const text = drawWords(words);
  return text.textContent.length < 20 ? box("td.short", text) : box("td.phrases", phrasesOf(words).map(drawWords));
}

/**
 * @param {Words} words
 * @returns {Words[]} The words, cut after each gap of two spaces.
 */
function phrasesOf(words) {
  /** @type {Words[]} */
  const phrases = [[]];
  for (const [text, look] of words) {
    for (const piece of text.split(/(?<= {2})(?! )/)) {
      phrases[phrases.length - 1].push([piece, look]);
      if (piece.endsWith("  ")) phrases.push([]);
    }
  }
  return phrases;
}

/**
 * @param {Section} section
 * @returns {Child[]}
 */
function drawSectionBody(section) {
  return [section.table && drawTable(section.table), section.notes && drawNotes(section.notes)];
}

/**
 * Draws sections that are a part of something else.
 * @param {Section[]} [page]
 * @returns {Child[]}
 */
function drawPage(page = []) {
  return page.flatMap((section) => [section.title && box("h3", section.title), ...drawSectionBody(section)]);
}

/**
 * Draws sections that fill a view.
 * @param {Section[]} page
 * @returns {HTMLElement[]}
 */
function drawCards(page) {
  return page.map((section) => box("section.card", section.title && box("h2", section.title), drawSectionBody(section)));
}

/**
 * @param {Ruled} ruled
 * @param {Child} [subject]
 * @returns {HTMLElement}
 */
function drawRuling(ruled, subject) {
  const link = ruled.isWebLink ? tag("a", { href: ruled.link ?? "", rel: "noopener noreferrer" }, ruled.link) : ruled.link;
  return box(
    "div.ruling",
    box("div.line", box("b", drawWords(ruled.ruling)), ruled.whose && box("bdi", ruled.whose), box("bdi.dim", ruled.by)),
    ruled.note && box("blockquote", ruled.note),
    link && box("div", link),
    subject && box("div.code", subject),
  );
}

/**
 * @param {string} label
 * @param {[value: string, text: string][]} choices
 * @param {string} chosen
 * @param {(value: string) => void} choose
 * @returns {HTMLElement}
 */
function drawChoice(label, choices, chosen, choose) {
  const select = document.createElement("select");
  select.name = label.toLowerCase();
  select.append(...choices.map(([value, text]) => new Option(text, value, false, value === chosen)));
  select.addEventListener("change", () => choose(select.value));
  return box("label.choice", box("span", label), select);
}

/**
 * @param {string} message
 * @returns {HTMLElement}
 */
function drawEmpty(message) {
  return box("p.empty", message);
}
