// The trends, and the runs that changed something.

/** @returns {Child[]} */
function drawHistory() {
  const heads = ["date", "implementation", "run", "what changed", "", "commits"].map((text) => tag("th", { scope: "col" }, text));
  const runs = drawAsNeeded(box("tbody"), contents.runs, drawRun);
  return [
    box("div.trends", contents.trends.map(drawTrend)),
    box("section.card", box("h2", "Runs that changed something"), box("div.scrolls", box("table.plain.runs", box("thead", box("tr", heads)), runs))),
  ];
}

/**
 * @param {Run} run
 * @returns {HTMLElement}
 */
function drawRun(run) {
  const own = { of: run.implementation };
  return box(
    "tr",
    box("td.dim", run.date),
    box("td", run.implementation),
    box("td.code", run.name),
    box("td", drawLink(run.changes, own)),
    box("td", run.unfixed && drawLink(run.unfixed, own)),
    box("td.code", drawWords(run.blame)),
  );
}

/**
 * @param {Trend} trend
 * @returns {HTMLElement}
 */
function drawTrend(trend) {
  const last = trend.passing.length - 1;
  const low = trend.passing.reduce((a, b) => Math.min(a, b));
  const high = trend.passing.reduce((a, b) => Math.max(a, b));
  /** @type {(run: number) => [x: number, y: number]} */
  const point = (run) => [(100 * run) / Math.max(last, 1), high === low ? 50 : (100 * (high - trend.passing[run])) / (high - low)];
  const line = trend.passing.map((_, run) => point(run).join(",")).join(" ");
  const picture = svgTag("svg", { viewBox: "0 0 100 100", preserveAspectRatio: "none", "aria-hidden": "true" });
  picture.append(svgTag("polygon", { points: `0,100 ${line} ${point(last)[0]},100` }), svgTag("polyline", { points: line }));

  const dot = box("span.dot");
  const caption = box("p.dim");
  const slider = { tabindex: "0", role: "slider", "aria-label": `Runs of ${trend.implementation}`, "aria-valuemax": String(last) };
  const chart = tag("div.chart", slider, picture, dot);
  let chosen = last;
  /** @param {number} run */
  function choose(run) {
    chosen = Math.max(0, Math.min(run, last));
    [dot.style.left, dot.style.top] = point(chosen).map((percent) => `${percent}%`);
    caption.textContent = trend.captions[chosen];
    chart.setAttribute("aria-valuenow", String(chosen));
    chart.setAttribute("aria-valuetext", trend.captions[chosen]);
  }
  choose(last);
  chart.addEventListener("pointermove", (event) => choose(Math.round((event.offsetX / chart.clientWidth) * last)));
  chart.addEventListener("pointerleave", () => choose(last));
  chart.addEventListener("keydown", (event) => choose(chosen + Number(event.key === "ArrowRight") - Number(event.key === "ArrowLeft")));

  const scale = box("div.scale", box("span", high.toLocaleString("en")), high > low && box("span", low.toLocaleString("en")));
  return box("section.card.trend", box("div.heading", box("h2", trend.implementation), drawWords(trend.gain)), box("div.plot", scale, chart), caption);
}

/**
 * @param {string} name
 * @param {Record<string, string>} attributes
 * @returns {SVGElement}
 */
function svgTag(name, attributes) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", name);
  for (const [attribute, value] of Object.entries(attributes)) element.setAttribute(attribute, value);
  return element;
}
