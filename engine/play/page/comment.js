// The boxes under the moves: the comment, which is saved as it is typed, and the typed move.
import { byId, h } from '../../../common/web/page/dom.js';
import { toast } from './dialogs.js';
import { sendComment, sendWaitingComments, subjectAt } from './outbox.js';
import { refresh } from './refresh.js';
import { act, attempt, beforeEachAction, contents, noteAt, state } from './session.js';
import { playMove } from './table.js';
import { t } from './words.js';

const PAUSE_MS = 250;

/**
 * What the box is about. It stays so while the user types, whatever happens on the board.
 * @type {import('./outbox.js').Subject}
 */
let subject = { record: -1, node: 0, preface: false, game: '', moves: [] };
/** The user has typed since the box got the focus. */
let typing = false;
/** Set while there is text to send. */
let timer = 0;

const box = h('textarea', {
  id: 'comment', rows: 1,
  oninput() {
    if (!typing) subject = subjectAt(subject.node, subject.preface);
    typing = true;
    timer ||= window.setTimeout(flush, PAUSE_MS);
  },
  onblur() {
    flush();
    typing = false;
    subject.preface = false;
    // Drawing now could replace the button that is being pressed.
    showComment();
  },
  onkeydown: (event) => event.key === 'Escape' && !event.isComposing && event.target.blur(),
});

const typed = h('input', {
  id: 'typed', autocomplete: 'off', autocapitalize: 'off', spellcheck: 'false', maxlength: 20, enterkeyhint: 'go',
  onkeydown(event) {
    if (event.key === 'Escape') event.target.blur();
    if (event.key !== 'Enter' || event.isComposing || !event.target.value.trim()) return;
    event.preventDefault();
    playTyped(event.target.value.trim());
    event.target.value = '';
  },
});
byId('entry').append(box, typed);

/** @param {string} text */
async function playTyped(text) {
  const seen = state;
  const { error, move } = await attempt('read-move', { move: text });
  if (error) toast(t('No such move: {}', error));
  else playMove(move, seen);
}

function flush() {
  if (!timer) return;
  clearTimeout(timer);
  timer = 0;
  sendComment({ ...subject }, box.value.replaceAll('\t', ' '));
}
beforeEachAction(flush);
for (const leaving of ['beforeunload', 'pagehide']) addEventListener(leaving, flush);
document.addEventListener('visibilitychange', flush);

/**
 * @param {number} node
 * @param {boolean} preface
 */
export function commentOn(node, preface) {
  if (node !== state.node) act('goto', { record: state.record, node });
  box.focus();
  subject = subjectAt(node, preface);
  refresh();
}

export function showComment() {
  if (document.activeElement !== box || subject.record !== state.record) {
    flush();
    subject = subjectAt(state.node, false);
    typing = false;
  }
  sendWaitingComments();
  const { node, preface } = subject;
  const move = contents()?.tree.texts[node];
  const label = !move ? t('Write a comment') : preface ? t('Comment before {}', move) : t('Comment on {}', move);
  const text = noteAt(node)?.[preface ? 'preface' : 'comment'] ?? '';
  if (!typing && box.value !== text) box.value = text;
  // Without the tree, typing would replace a comment that the user has not seen.
  box.readOnly = !contents();
  box.ariaLabel = box.placeholder = label;
  typed.ariaLabel = typed.placeholder = t('Type a move');
}
