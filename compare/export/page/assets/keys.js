// The keys. Each only presses or focuses something that is on the page, so the pointer can do the same.

/** @type {Table} */
const keyTable = {
  rows: [
    ["1 to 7", "go to a view"],
    ["/", "filter the fixtures"],
    ["j k", "next and previous row; the arrows too, within a list"],
    ["] [", "next and previous fixture"],
    ["n N", "next and previous difference"],
    ["Esc", "leave the filter, or go back to the list"],
  ].map(([keys, meaning]) => [[[keys, "strong"]], [[meaning, ""]]]),
};

/**
 * @param {KeyboardEvent} event
 * @returns {boolean} Whether it is the browser's own. AltGr, which types brackets, counts as Ctrl and Alt on Windows.
 */
function isShortcut(event) {
  return event.metaKey || (event.ctrlKey && !event.altKey) || (event.altKey && !"[]".includes(event.key));
}

/** @param {KeyboardEvent} event */
function pressKey(event) {
  if (event.defaultPrevented || isShortcut(event) || event.target instanceof HTMLSelectElement) return;
  const isTyping = event.target instanceof HTMLInputElement;
  if (isTyping && !["Enter", "ArrowDown", "Escape"].includes(event.key)) return;
  const link = document.querySelector(`[aria-keyshortcuts="${CSS.escape(event.key)}"]`);
  if (link instanceof HTMLElement) {
    link.click();
  } else if (isTyping && event.key === "Escape") {
    part("main").focus({ preventScroll: true });
  } else if (event.key === "/") {
    void focusSearch();
  } else if (isTyping || event.key === "j" || event.key === "k") {
    focusNext(".rows .name > :is(button, a), .cause h2 a", event.key === "k" ? -1 : 1);
  } else if (event.key === "n" || event.key === "N") {
    focusNext(".difference", event.key === "n" ? 1 : -1);
  } else {
    return;
  }
  event.preventDefault();
}

async function focusSearch() {
  if (currentAddress().view !== "fixtures") {
    history.pushState(null, "", address("fixtures"));
    await showView();
  }
  part("input[type=search]").focus();
}

/**
 * @param {string} selector
 * @param {number} direction 1 or -1. It wraps around.
 */
function focusNext(selector, direction) {
  const all = [...document.querySelectorAll(selector)];
  const at = all.findIndex((element) => element === document.activeElement);
  const next = all.at(at < 0 ? Math.min(direction, 0) : (at + direction) % all.length);
  if (!(next instanceof HTMLElement)) return;
  next.focus({ preventScroll: true });
  next.scrollIntoView({ block: "nearest" });
}
