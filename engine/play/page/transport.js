// The page's way to chuhe-play: actions go out in order, and a long poll brings the state back.
import { isLocal } from './link.js';

/** The entry that this tab or browser had open, so that a reload goes on with it. */
const ENTRY = 'chuhe-entry';
const RETRY_MS = 1000;
/** The server's answer for a tab that it does not know, as after a restart. */
const GONE = 204;

/** @param {number} milliseconds */
const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

/** @type {import('./protocol.js').Connect} */
export async function connect({ preferences, onState, onNotice, onOffline }) {
  const tab = crypto.getRandomValues(new Uint32Array(4)).join('-');
  let entry = '';
  /**
   * The latest game may be someone else's, so a visitor from another device gets this browser's last.
   * @type {Record<string, string>}
   */
  const visitor = isLocal() ? {} : { last: '' };
  try {
    entry = sessionStorage.getItem(ENTRY) ?? '';
    if (!isLocal()) visitor.last = localStorage.getItem(ENTRY) ?? '';
  } catch {
    // With storage turned off, a reload goes on with the latest game.
  }

  /**
   * @param {string} route
   * @param {import('./protocol.js').Parameters} parameters
   */
  const address = (route, parameters) => `/api/${route}?${Object.entries({ ...parameters, tab })
    .map(([name, value]) => `${name}=${encodeURIComponent(value)}`).join('&')}`;

  /** @type {(action: string, parameters: import('./protocol.js').Parameters, body?: Blob) => Promise<Response>} */
  async function post(action, parameters, body = new Blob()) {
    const response = await fetch(address('act', { ...preferences(), ...parameters, action }), { method: 'POST', body });
    if (!response.ok) throw new Error(await response.text());
    return response;
  }

  /** @type {Promise<unknown>} */
  let queue = Promise.resolve();
  /** @type {<T>(step: () => Promise<T>) => Promise<T>} */
  function inTurn(step) {
    const result = queue.then(step);
    queue = result.catch(() => undefined);
    return result;
  }

  let starts = 0;
  /** The version of the state that the page has. */
  let shown = 0;
  async function start() {
    const response = await post('start', { ...visitor, entry, ...(starts > 0 && { again: true }) });
    const { error, warnings } = await response.json();
    starts += 1;
    shown = 0;
    for (const notice of [error, ...warnings].filter(Boolean)) onNotice(notice);
  }

  /** @param {import('./protocol.js').State} state */
  function take(state) {
    if (state.version <= shown) return;
    shown = state.version;
    entry = state.storage.entry;
    try {
      sessionStorage.setItem(ENTRY, entry);
      if (entry) localStorage.setItem(ENTRY, entry);
    } catch {
      // As above.
    }
    onState(state);
  }

  /** The long poll may bring an action's state later than its reply. */
  async function catchUp() {
    const seenStarts = starts;
    const state = await fetch(address('state', { after: 0 })).then((response) => response.json()).catch(() => null);
    if (state && seenStarts === starts) take(state);
  }

  let left = false;
  let request = new AbortController();
  async function watch() {
    for (let version = 0, seenStarts = starts; ;) {
      // A browser has few connections to one server, so a hidden page holds none.
      if (left || (document.hidden && version !== 0)) await pause(RETRY_MS);
      if (left) continue;
      if (seenStarts !== starts) version = 0;
      seenStarts = starts;
      request = new AbortController();
      let state;
      try {
        const response = await fetch(address('state', { after: document.hidden ? 0 : version }), { signal: request.signal });
        if (response.status !== GONE) state = await response.json();
        else if (!left) await inTurn(async () => seenStarts === starts && start());
      } catch {
        version = 0;
        if (request.signal.aborted || left) continue;
        shown = 0;
        onOffline();
        await pause(RETRY_MS);
      }
      if (!state || state.version === version) continue;
      version = state.version;
      // An error in drawing must not end the watch.
      queueMicrotask(() => take(state));
    }
  }

  await start();
  document.addEventListener('visibilitychange', () => request.abort());
  addEventListener('pageshow', () => (left = false));
  addEventListener('pagehide', () => {
    left = true;
    navigator.sendBeacon(address('close', {}));
  });
  watch();
  return {
    async send(action, parameters, body) {
      const reply = await inTurn(async () => {
        let response = await post(action, parameters, body);
        if (response.status === GONE) {
          await start();
          response = await post(action, parameters, body);
        }
        return response.blob();
      });
      await catchUp();
      return reply;
    },
  };
}
