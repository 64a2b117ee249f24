// The state of the C++ behind the page, and the actions that change it. See protocol.d.ts.
import { h } from '../../../common/web/page/dom.js';
import { LinkedTree } from '../../../common/web/page/tree_rows.js';
import { bullets, confirmed, showDialog, toast } from './dialogs.js';
import { refresh } from './refresh.js';
import { language, notation } from './settings.js';
import { connect } from './transport.js';
import { setWords, t } from './words.js';

/** @typedef {import('./protocol.js').State} State */
/** @typedef {import('./protocol.js').Actions} Actions */
/**
 * @template {keyof Actions} Name
 * @typedef {import('./protocol.js').Reply & { unreachable?: boolean } & (Actions[Name][1] extends Record<string, never> ? unknown : Actions[Name][1])} Answer
 */

/** The callers of these actions show their warnings. */
const LISTS_WARNINGS = ['export', 'make-book', 'open-saved', 'chapter'];

/** Set once `start` has returned. @type {State} */
export let state;
/** When the state came, by `performance.now`. */
export let received = 0;
export let offline = false;
/** The last answer to `tree`, which may lag behind the state. @type {(Actions['tree'][1] & { linked: LinkedTree }) | undefined} */
let fetched;
/** @type {import('./protocol.js').Transport} */
let transport;
/** Sends what the user has typed but not sent yet. */
let flush = () => {};

/** @param {() => void} sendPending */
export function beforeEachAction(sendPending) {
  flush = sendPending;
}

/** The tree and its review, unless they are still those of another record. */
export const contents = () => (fetched?.record === state.record ? fetched : undefined);
export const isTreeBehind = () => contents()?.treeVersion !== state.treeVersion;
export const noteAt = (node = state.node) => contents()?.tree.notes[node];
export const here = () => ({ record: state.record, node: state.node });

/**
 * Sends an action. If it is refused, the answer has the reason as its `error`.
 * @template {keyof Actions} Name
 * @param {Name} action
 * @param {Actions[Name][0]} [parameters]
 * @param {Blob} [body]
 * @returns {Promise<Answer<Name>>}
 */
export async function attempt(action, parameters, body) {
  if (action !== 'tree') flush();
  try {
    return JSON.parse(await (await transport.send(action, { ...parameters }, body)).text());
  } catch {
    return /** @type {Answer<Name>} */ ({ error: t('Chuhe does not answer.'), warnings: /** @type {string[]} */ ([]), confirm: '', unreachable: true });
  }
}

/**
 * Likewise, but asks the user before a game is left that needs it. Null if the user stays.
 * @template {keyof Actions} Name
 * @param {Name} action
 * @param {Actions[Name][0]} [parameters]
 * @param {Blob} [body]
 */
export async function attemptOrStay(action, parameters, body) {
  const answer = await attempt(action, parameters, body);
  if (!answer.confirm) return answer;
  const why = answer.confirm === 'clock' ? t('Its clock is running. The clock will stop, and you can continue the game from My games.')
    : t('Its changes could not be saved, and will be lost.');
  if (!(await confirmed(t('Leave this game?'), h('p', {}, why), t('Leave the game')))) return null;
  return attempt(action, /** @type {Actions[Name][0]} */ ({ ...parameters, leave: true }), body);
}

/**
 * Likewise, but shows the reason for a refusal. Null unless the action was done.
 * @template {keyof Actions} Name
 * @param {Name} action
 * @param {Actions[Name][0]} [parameters]
 * @param {Blob} [body]
 */
export async function act(action, parameters, body) {
  const answer = await attemptOrStay(action, parameters, body);
  if (answer?.error) toast(t('Not done: {}', answer.error));
  else if (answer?.warnings.length && !LISTS_WARNINGS.includes(action)) toast(answer.warnings.join(' '));
  return answer?.error ? null : answer;
}

/** The bytes that `export` or `make-book` has prepared. */
export const preparedFile = () => transport.send('file', {});

/**
 * Makes a function that runs `work`, one run at a time. Calls during a run cause one more.
 * @param {() => Promise<unknown>} work
 */
export function coalesced(work) {
  let [running, again] = [false, false];
  return async () => {
    again = true;
    if (running) return;
    running = true;
    try {
      while (again) {
        again = false;
        await work();
      }
    } finally {
      running = false;
    }
  };
}

const fetchTree = coalesced(async () => {
  if (!isTreeBehind()) return;
  const answer = await attempt('tree');
  if (answer.error) return;
  fetched = { ...answer, linked: new LinkedTree(answer.tree) };
  refresh();
});

/** Call it when the language or the notation has changed. */
export async function fetchWords() {
  const answer = await attempt('words');
  if (!answer.error) setWords(answer.words);
  refresh();
}

/**
 * Connects, and returns when there is a state to draw.
 * @param {(before: State) => void} onChange is called for each later state, before the page is drawn
 */
export async function start(onChange) {
  /** @type {string[]} */
  const notices = [];
  let started = false;
  let arrived = () => {};
  const firstState = new Promise((resolve) => (arrived = () => resolve(null)));
  const showNotices = () => started && notices.length > 0 && showDialog(t('My games'), bullets(notices.splice(0)));
  transport = await connect({
    preferences: () => ({ language: language(), notation: notation() }),
    onState(next) {
      const before = state;
      // What was changed in the tree while offline has not arrived.
      if (offline && fetched) fetched = { ...fetched, treeVersion: 0 };
      [state, received, offline] = [next, performance.now(), false];
      arrived();
      if (!started) return;
      fetchTree();
      onChange(before);
      refresh();
    },
    onNotice(text) {
      notices.push(text);
      showNotices();
    },
    onOffline() {
      offline = true;
      refresh();
    },
  });
  await Promise.all([fetchWords(), firstState]);
  started = true;
  fetchTree();
  showNotices();
}
