// Comments on their way to the session. One that cannot be sent is kept, and sent when the connection is back.
import { h } from '../../../common/web/page/dom.js';
import { showDialog } from './dialogs.js';
import { refresh } from './refresh.js';
import { attempt, contents, offline, state } from './session.js';
import { t } from './words.js';

const RETRY_MS = 1000;

/**
 * A move's comment or preface. A program that is started again numbers the nodes anew, so it has the moves too.
 * @typedef {{ record: number, node: number, preface: boolean, game: string, moves: string[] }} Subject
 */

/** The last text for each subject, until it has arrived. @type {Map<string, { subject: Subject, text: string, waits: boolean }>} */
const unsent = new Map();
addEventListener('beforeunload', (event) => [...unsent.values()].some(({ waits }) => waits) && event.preventDefault());

const gameShown = () => `${state.storage.entry} ${state.library.chapter}`;

/**
 * @param {number} node
 * @param {boolean} preface
 * @returns {Subject}
 */
export function subjectAt(node, preface) {
  const tree = contents()?.tree;
  const moves = [];
  for (let above = node; tree && above > 0; above = tree.parents[above]) moves.push(tree.moves[above]);
  return { record: state.record, node, preface, game: gameShown(), moves: moves.reverse() };
}

/**
 * Shows the text, so that it can be copied.
 * @param {string} text
 * @param {string} [reason]
 */
function giveBack(text, reason) {
  showDialog(t('This comment could not be saved'), [reason && h('p', { class: 'error' }, reason), h('textarea', { rows: 5, readonly: true }, text)]);
}

/**
 * @param {Subject} subject
 * @param {string} text
 */
export async function sendComment(subject, text) {
  const { record, node, preface, game, moves } = subject;
  // Until the new tree comes, the old one must not bring the old text back.
  const notes = record === state.record && contents()?.tree.notes;
  if (notes) notes[node] = { ...notes[node], [preface ? 'preface' : 'comment']: text };
  const [key, letter] = [`${game} ${moves} ${preface}`, { subject, text, waits: false }];
  unsent.set(key, letter);
  const { error, unreachable } = await attempt('comment', { record, node, preface }, new Blob([text]));
  if (unsent.get(key) !== letter) return;
  if (unreachable || (error && record !== state.record)) {
    letter.waits = true;
    setTimeout(refresh, RETRY_MS);
    return;
  }
  unsent.delete(key);
  if (error) giveBack(text, error);
}

export function sendWaitingComments() {
  const linked = contents()?.linked;
  if (offline || !linked) return;
  for (const [key, { subject, text, waits }] of [...unsent]) {
    if (!waits) continue;
    unsent.delete(key);
    let node = subject.record === state.record || subject.game === gameShown() ? 0 : -1;
    for (const move of subject.moves) node = node < 0 ? node : linked.children(node).find((child) => linked.tree.moves[child] === move) ?? -1;
    if (node < 0) giveBack(text);
    else sendComment(subjectAt(node, subject.preface), text);
  }
}
