// Which saved entry each tab has on its board. A tab holds a lock for its entry, which the browser frees however the
// tab ends. There are no locks on plain HTTP from another machine; there, tabs do not know of each other.

const PREFIX = 'chuhe-entry ';

let held = '';
let release = () => {};

/** This tab's entry, which outlasts a reload. */
export function ownEntry() {
  try {
    return held || (sessionStorage.getItem(PREFIX) ?? '');
  } catch {
    return '';
  }
}

/** @param {string} entry */
export function holdEntry(entry) {
  if (entry === held) return;
  held = entry;
  release();
  const released = new Promise((resolve) => { release = () => resolve(undefined); });
  // A browser that refuses storage refuses these too, and the state says so.
  if (entry) navigator.locks?.request(PREFIX + entry, { mode: 'shared' }, () => released).catch(() => {});
  try {
    sessionStorage.setItem(PREFIX, entry);
  } catch {
    // A reload then goes on with the latest entry.
  }
}

/** The entries of the other tabs, separated by spaces. */
export async function busyEntries() {
  const locks = await navigator.locks?.query().catch(() => undefined);
  const entries = (locks?.held ?? []).flatMap(({ name }) => (name?.startsWith(PREFIX) ? [name.slice(PREFIX.length)] : []));
  return entries.filter((entry) => entry !== held).join(' ');
}
