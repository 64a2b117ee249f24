// What can be done with a move: mark it, comment on it, promote it or delete it.
import { h } from '../../../common/web/page/dom.js';
import { commentOn } from './comment.js';
import { showMenu, toast } from './dialogs.js';
import { act, contents, noteAt, state } from './session.js';
import { button } from './widgets.js';
import { msg, t } from './words.js';

/** PGN's numbers, from the best move to the worst. @type {[number, string, string][]} */
const GLYPHS = [[3, '!!', msg('Brilliant move')], [1, '!', msg('Good move')], [5, '!?', msg('Interesting move')],
  [6, '?!', msg('Doubtful move')], [2, '?', msg('Bad move')], [4, '??', msg('Very bad move')]];

/**
 * The node at which the line through a node leaves the main line; -1 if it is on the main line.
 * @param {number} node
 */
export function forkOf(node) {
  const linked = contents()?.linked;
  let fork = -1;
  for (; linked && node > 0; node = linked.tree.parents[node]) {
    const parent = linked.tree.parents[node];
    if (linked.firstChild[parent] !== node) fork = parent;
  }
  return fork;
}

/** @param {number} node */
export async function removeMove(node) {
  const text = contents()?.tree.texts[node];
  if (!text || !(await act('remove', { record: state.record, node }))) return;
  const { treeVersion } = state;
  toast(t('{} and what followed it are deleted.', text), [t('Undo'), () => act('undo'), () => state.treeVersion === treeVersion]);
}

/**
 * @param {number} node
 * @param {Event} event
 */
export function moveMenu(node, event) {
  event.preventDefault();
  const at = { record: state.record, node };
  const glyphs = noteAt(node)?.glyphs ?? [];
  const aside = forkOf(node) >= 0;
  const linked = contents()?.linked;
  const opensVariation = node > 0 && linked?.firstChild[linked.tree.parents[node]] !== node;
  const marks = h('div', { class: 'glyphs' }, GLYPHS.map(([glyph, sign, name]) =>
    button(sign, () => act('glyph', { ...at, glyph: glyphs.includes(glyph) ? 0 : glyph }),
      { title: t(name), 'aria-label': t(name), 'aria-pressed': glyphs.includes(glyph) })));
  showMenu(contents()?.tree.texts[node] || t('Start position'), [
    node > 0 && marks,
    button(t('Write a comment'), () => commentOn(node, false), { icon: 'comment' }),
    opensVariation && button(t('Comment before the move'), () => commentOn(node, true), { icon: 'comment' }),
    aside && button(t('Promote the variation'), () => act('promote', { ...at, main: false }), { icon: 'up', disabled: state.playing }),
    aside && button(t('Make it the main line'), () => act('promote', { ...at, main: true }), { icon: 'top', disabled: state.playing }),
    node > 0 && button(t('Delete from here'), () => removeMove(node), { icon: 'trash', disabled: state.playing })], event);
}
