// Commands go to the server in order; the state comes back whenever it changes.
import { fetchJson } from '../../../common/web/page/dom.js';
import { notation, settings, settingsEvents } from './settings.js';
import { toast } from './widgets.js';
import { t } from './words.js';

/** @typedef {Record<string, string | number | boolean>} Parameters */

/**
 * @param {string} route
 * @param {Parameters} parameters
 */
export function address(route, parameters) {
  const all = Object.entries({ notation: notation(), language: settings.language, ...parameters });
  return `/api/${route}?${all.map(([name, value]) => `${name}=${encodeURIComponent(value)}`).join('&')}`;
}

/** @type {Promise<unknown>} */
let queue = Promise.resolve();

/**
 * Sends an action. If it is refused, the result has the reason as its `error`.
 * @param {string} action
 * @param {Parameters} [parameters]
 * @param {Blob} [body]
 * @returns {Promise<import('./state.js').ActionResult>}
 */
export function attempt(action, parameters = {}, body = new Blob()) {
  const path = address('act', { action, ...parameters });
  const result = queue.then(() => fetchJson(path, body)).catch((error) => ({ error: error.message, warnings: [], games: 0, move: '' }));
  queue = result;
  return result;
}

/**
 * Sends an action. If it is refused, this shows the reason and returns null.
 * @param {string} action
 * @param {Parameters} [parameters]
 * @param {Blob} [body]
 */
export async function act(action, parameters, body) {
  const result = await attempt(action, parameters, body);
  if (result.error) toast(t(action === 'read-move' ? 'badMove' : 'refused', result.error));
  return result.error ? null : result;
}

/**
 * Polls the server for each new state. It never returns.
 * @param {(state: import('./state.js').State) => void} onState
 * @param {() => void} onOffline
 */
export async function watch(onState, onOffline) {
  let version = 0;
  let asked = notation();
  let request = new AbortController();
  const askAgain = () => request.abort();
  settingsEvents.addEventListener('change', () => asked !== notation() && askAgain());
  document.addEventListener('visibilitychange', askAgain);
  for (;;) {
    // A browser has few connections to one server, so a hidden page holds none.
    if (document.hidden && version !== 0) await new Promise((resolve) => setTimeout(resolve, 1000));
    request = new AbortController();
    asked = notation();
    let state;
    try {
      const after = document.hidden ? 0 : version;
      state = await (await fetch(address('state', { after }), { signal: request.signal })).json();
    } catch {
      version = 0;
      if (request.signal.aborted) continue;
      onOffline();
      await new Promise((resolve) => setTimeout(resolve, 1500));
      continue;
    }
    version = state.version;
    onState(state);
  }
}
