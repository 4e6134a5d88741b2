// Folders or tags by implementations, shaded by the share that passes.

/** @typedef {{group: Group, depth: number, isOpen: boolean}} MatrixLine */

/**
 * @param {Settings} settings
 * @returns {HTMLElement}
 */
function drawMatrix(settings) {
  /** @type {MatrixLine[]} */
  let lines = [];
  const table = tag(hasManyImplementations() ? "div.matrix.many" : "div.matrix", { role: "table", "aria-label": "What each implementation passes" });
  const rows = new Rows((index) => drawMatrixRow(lines[index], () => toggle(index)));
  const corner = tag("span.name", { role: "columnheader" });

  /** @param {Settings} changes */
  function change(changes) {
    settings = amendAddress(changes);
    fill();
  }

  function fill() {
    const matrix = contents.matrices.find(({ name }) => name === settings.by) ?? contents.matrices[0];
    const order = Math.max(contents.orders.indexOf(settings.order ?? ""), 0);
    lines = matrixLines(matrix.groups, 0, order, toggledGroups(settings));
    corner.textContent = matrix.name;
    table.setAttribute("aria-rowcount", String(lines.length + 1));
    rows.reset(lines.length);
  }

  /** @param {number} index */
  function toggle(index) {
    const toggled = toggledGroups(settings);
    const key = lines[index].group.selection;
    if (!toggled.delete(key)) toggled.add(key);
    change({ toggled: [...toggled].join("\n") });
    rows.focus(index);
  }

  const heads = contents.implementations.map((name) => tag("span.implementation", { role: "columnheader", title: name }, box("bdi", name)));
  table.style.setProperty("--columns", String(heads.length));
  table.append(tag("div.row.head", { role: "row" }, corner, heads, tag("span.faults", { role: "columnheader" }, "what does not pass")), rows.element);
  fill();

  const names = contents.matrices.map(({ name }) => name);
  const controls = box(
    "div.controls",
    names.length > 1 && drawChoice("Rows", names.map((name) => [name, name]), settings.by ?? "", (by) => change({ by })),
    drawChoice("Order", contents.orders.map((name) => [name, name]), settings.order ?? "", (order) => change({ order })),
  );
  const width = hasManyImplementations() && box("small.dim", `${heads.length} implementations, from left to right`);
  return box("section.card", box("div.heading", box("h2", "What passes where", width), controls), table);
}

/**
 * @param {Settings} settings
 * @returns {Set<string>} The keys of the groups that the reader has opened or folded.
 */
function toggledGroups(settings) {
  return new Set(settings.toggled ? settings.toggled.split("\n") : []);
}

/**
 * @param {Group[]} groups
 * @param {number} depth
 * @param {number} order
 * @param {Set<string>} toggled
 * @returns {MatrixLine[]}
 */
function matrixLines(groups, depth, order, toggled) {
  const sorted = [...groups].sort((a, b) => a.ranks[order] - b.ranks[order]);
  return sorted.flatMap((group) => {
    const isOpen = Boolean(group.isOpen) !== toggled.has(group.selection);
    const inner = isOpen ? matrixLines(group.groups ?? [], depth + 1, order, toggled) : [];
    return [{ group, depth, isOpen }, ...inner];
  });
}

/**
 * @param {MatrixLine} line
 * @param {() => void} toggle
 * @returns {HTMLElement}
 */
function drawMatrixRow({ group, depth, isOpen }, toggle) {
  const title = drawWords(group.title);
  let fold = box("span.fold");
  if (group.groups) {
    fold = tag("button.fold", { "aria-expanded": String(isOpen), "aria-label": `Folders in ${title.textContent}` });
    fold.addEventListener("click", toggle);
  }
  const href = address("fixtures", { in: group.selection, is: group.faults ? undefined : "all" });
  const name = tag("span.name", { role: "rowheader" }, fold, tag("a", { href, title: title.textContent }, title), box("small.dim", group.size));
  name.style.setProperty("--depth", String(depth));
  const cells = group.scores.map((score, column) => drawMatrixCell(group, score, contents.implementations[column]));
  return tag("div.row", { role: "row" }, name, cells, tag("span.faults", { role: "cell" }, drawWords(group.faults)));
}

/**
 * @param {Group} group
 * @param {Score} score
 * @param {string} implementation
 * @returns {HTMLElement}
 */
function drawMatrixCell(group, score, implementation) {
  const isWhole = score.level === 100;
  const href = address("fixtures", { in: group.selection, of: implementation, is: isWhole ? "all" : undefined });
  const text = isWhole ? "✓" : [box("span.percent", score.percent), box("span.share", score.share)];
  const description = `${implementation}: ${score.share} pass`;
  const link = tag(isWhole ? "a.heat.whole" : "a.heat", { href, title: description, "aria-label": description }, text);
  link.style.setProperty("--level", String(score.level));
  return tag("span.cell", { role: "cell" }, link);
}
