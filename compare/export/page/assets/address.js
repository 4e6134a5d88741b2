// The address holds the view, as in #fixtures?of=rust&is=failed.

/** @typedef {Record<string, string | undefined>} Settings */

/** @returns {{view: string, settings: Settings}} */
function currentAddress() {
  const [view, ...query] = location.hash.slice(1).split("?");
  return { view: view || "overview", settings: Object.fromEntries(new URLSearchParams(query.join("?"))) };
}

/**
 * @param {string} view
 * @param {Settings} [settings] Those that are empty are left out.
 * @returns {string}
 */
function address(view, settings = {}) {
  const query = new URLSearchParams();
  for (const [name, value] of Object.entries(settings)) {
    if (value) query.set(name, value);
  }
  const text = query.toString().replaceAll("%2F", "/").replaceAll("%3A", ":");
  return text ? `#${view}?${text}` : `#${view}`;
}

/**
 * @param {number} position A fixture's place in the list.
 * @param {Settings} [filters]
 * @returns {string}
 */
function fixtureAddress(position, filters = {}) {
  const id = contents.fixtures.ids[position];
  const twin = positionsNamed(id).indexOf(position);
  return address("fixture", { ...filters, id, twin: twin > 0 ? String(twin) : undefined });
}

/**
 * Changes some settings of the address, with no new step in the browser's history.
 * @param {Settings} changes
 * @returns {Settings} All the settings.
 */
function amendAddress(changes) {
  const { view, settings } = currentAddress();
  Object.assign(settings, changes);
  history.replaceState(null, "", address(view, settings));
  return settings;
}
