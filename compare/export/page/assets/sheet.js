// A typed tree with its columns side by side.

/**
 * @param {Sheet} sheet
 * @param {string} command Prints what the sheet leaves out.
 * @returns {HTMLElement}
 */
function drawSheet(sheet, command) {
  const head = sheet.head && box("thead", box("tr", box("td"), sheet.head.map((words) => tag("th", { scope: "col" }, drawWords(words)))));
  const rows = sheet.rows.flatMap((row) => drawSheetRow(row, sheet.head));
  return box(
    "div.sheet",
    drawPage(sheet.above),
    box("div.scrolls", box(sheet.head ? "table.tree" : "table.tree.outline", head, box("tbody", rows))),
    sheet.leftOut && box("p.caveat", `Too big to include: ${sheet.leftOut}. To see it all, run: `, box("code", command)),
  );
}

/**
 * @param {SheetRow} row
 * @param {Words[]} [head]
 * @returns {HTMLElement[]} The row, and any that explains it.
 */
function drawSheetRow(row, head = [[]]) {
  const label = tag("th", { scope: "row" }, drawWords(row.label));
  label.style.setProperty("--depth", String(row.depth ?? 0));
  if (!row.cells) return [drawFoldedRow(row, label, head)];
  const cells = row.cells.map((words, column) => {
    const name = drawWords(head[column]).textContent;
    return tag(row.differing?.includes(column) ? "td.differs" : "td", { "data-column": name }, breakLines(drawWords(words)));
  });
  if (cells.length < head.length) cells[0].setAttribute("colspan", String(head.length));
  if (!row.explanation) return [box(cells.length > 1 ? "tr.uneven" : "tr", label, cells)];
  const explanation = tag("td", { colspan: String(head.length + 1) }, box("div", drawPage(row.explanation)));
  explanation.style.setProperty("--depth", String(row.depth ?? 0));
  return [tag("tr.uneven.difference", { tabindex: "-1" }, label, cells), box("tr.explanation", explanation)];
}

/**
 * @param {SheetRow} row
 * @param {HTMLElement} label
 * @param {Words[]} head
 * @returns {HTMLElement}
 */
function drawFoldedRow(row, label, head) {
  const line = box("tr.folded", label);
  label.setAttribute("colspan", String(head.length + 1));
  const folded = row.folded;
  if (folded) {
    const button = tag("button", { "aria-expanded": "false" }, drawWords(row.label));
    button.addEventListener("click", () => {
      const rows = folded.flatMap((each) => drawSheetRow(each, head));
      line.replaceWith(...rows);
      rows[0].tabIndex = -1;
      rows[0].focus();
    });
    label.replaceChildren(button);
  }
  return line;
}

/**
 * Starts a new line after each \n of a quoted value, which stays to be seen.
 * @param {HTMLElement} words
 * @returns {HTMLElement}
 */
function breakLines(words) {
  for (const span of words.children) {
    span.textContent = span.textContent.replace(/\\.(?!"$)/g, (sequence) => (sequence === "\\n" ? "\\n\n" : sequence));
  }
  return words;
}
