// Long lists, of which only the part that shows is drawn.

/** Fills in the rows that have come into sight, once the view has been laid out, scrolled or resized. */
const sightChanged = "sightchanged";

/** Rows of one height, which the style sheet gives as --row. */
class Rows {
  element = tag("div.rows", { role: "rowgroup" });
  /** @type {Map<number, HTMLElement>} */
  #drawn = new Map();
  #count = 0;
  #drawRow;

  /** @param {(index: number) => HTMLElement} drawRow */
  constructor(drawRow) {
    this.#drawRow = drawRow;
    this.element.addEventListener(sightChanged, () => this.#fill());
    this.element.addEventListener("keydown", (event) => this.#move(event));
  }

  /** @param {number} count */
  reset(count) {
    this.#count = count;
    this.#drawn.clear();
    this.element.replaceChildren();
    this.element.style.height = `calc(var(--row) * ${count})`;
    this.#fill();
  }

  /** @param {number} index */
  focus(index) {
    const row = this.#row(Math.max(0, Math.min(index, this.#count - 1)));
    row.querySelector("button, a")?.scrollIntoView({ block: "nearest" });
    /** @type {HTMLElement | null} */ (row.querySelector("button, a"))?.focus();
  }

  #fill() {
    const spareRows = 8;
    const bounds = this.element.getBoundingClientRect();
    if (bounds.height === 0) return;
    const height = bounds.height / this.#count;
    const first = Math.max(Math.floor(-bounds.top / height) - spareRows, 0);
    const end = Math.min(first + Math.ceil(innerHeight / height) + 2 * spareRows, this.#count);
    for (const [index, row] of this.#drawn) {
      if ((index < first || index >= end) && !row.contains(document.activeElement)) {
        row.remove();
        this.#drawn.delete(index);
      }
    }
    for (let index = first; index < end; index++) this.#row(index);
  }

  /**
   * Returns a row, which it draws if need be. Rows stay in order, so that Tab goes through them.
   * @param {number} index
   * @returns {HTMLElement}
   */
  #row(index) {
    let row = this.#drawn.get(index);
    if (!row) {
      row = this.#drawRow(index);
      row.setAttribute("aria-rowindex", String(index + 2));
      row.style.top = `calc(var(--row) * ${index})`;
      const next = Math.min(...[...this.#drawn.keys()].filter((other) => other > index));
      this.element.insertBefore(row, this.#drawn.get(next) ?? null);
      this.#drawn.set(index, row);
    }
    return row;
  }

  /** @param {KeyboardEvent} event */
  #move(event) {
    const [at] = [...this.#drawn].find(([, row]) => row.contains(document.activeElement)) ?? [0];
    /** @type {Record<string, number | undefined>} */
    const targets = { ArrowDown: at + 1, j: at + 1, ArrowUp: at - 1, k: at - 1, PageDown: at + 15, PageUp: at - 15, Home: 0, End: this.#count - 1 };
    const target = targets[event.key];
    if (target === undefined || isShortcut(event)) return;
    event.preventDefault();
    this.focus(target);
  }
}

/**
 * Draws items of any height, a few more each time that their end comes near.
 * @template T
 * @param {HTMLElement} holder
 * @param {T[]} items
 * @param {(item: T) => HTMLElement} drawItem
 * @returns {HTMLElement} The holder.
 */
function drawAsNeeded(holder, items, drawItem) {
  const batch = 20;
  let drawn = 0;
  holder.classList.add("grows");
  holder.addEventListener(sightChanged, () => {
    while (drawn < items.length && holder.getBoundingClientRect().bottom < 2 * innerHeight) {
      holder.append(...items.slice(drawn, drawn + batch).map(drawItem));
      drawn += batch;
    }
  });
  return holder;
}

function fillWhatShows() {
  for (const list of document.querySelectorAll(".rows, .grows")) list.dispatchEvent(new Event(sightChanged));
}
