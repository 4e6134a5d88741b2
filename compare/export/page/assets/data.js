// Unpacks what Go has put into the page.

/** @type {Contents} */
let contents;

/** @type {Map<number, Promise<Dossier[]>>} */
const openedBoxes = new Map();

/**
 * Reads an element's text, which is JSON in gzip in base64.
 * @template T
 * @param {Element} holder
 * @returns {Promise<T>}
 */
function unpack(holder) {
  const binary = atob(holder.textContent);
  const bytes = new Uint8Array(binary.length);
  for (let i = 0; i < bytes.length; i++) bytes[i] = binary.charCodeAt(i);
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"))).json();
}

/**
 * @param {number} position A fixture's place in the list.
 * @returns {Promise<Dossier | undefined>}
 */
async function dossierAt(position) {
  const { dossiers, dossiersPerBox } = contents.fixtures;
  const place = dossiers[position];
  if (place < 0) return undefined;
  const number = Math.floor(place / dossiersPerBox);
  const opened = openedBoxes.get(number) ?? unpack(document.querySelectorAll(".dossiers")[number]);
  openedBoxes.set(number, opened);
  return (await opened)[place % dossiersPerBox];
}

/**
 * Two ids read the same if one has a hidden character where the other has its escape.
 * @param {string} id
 * @returns {number[]} The places of the fixtures whose id reads so.
 */
function positionsNamed(id) {
  const { ids } = contents.fixtures;
  const positions = [];
  for (let at = ids.indexOf(id); at >= 0; at = ids.indexOf(id, at + 1)) positions.push(at);
  return positions;
}

/**
 * @param {string} key
 * @returns {FixtureSelection | undefined}
 */
function selectionNamed(key) {
  return contents.selections.find((selection) => selection.key === key);
}

/**
 * @param {number[]} steps How many to pass over and how many to take, in turn.
 * @returns {number[]} Places in the list.
 */
function positionsOf(steps) {
  const positions = [];
  let next = 0;
  for (let i = 0; i < steps.length; i += 2) {
    next += steps[i];
    for (let taken = 0; taken < steps[i + 1]; taken++) positions.push(next++);
  }
  return positions;
}
