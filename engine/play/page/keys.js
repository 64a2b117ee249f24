// The keyboard's shortcuts.
import { byId } from '../../../common/web/page/dom.js';
import { toggleAnalysis } from './analysis.js';
import { commentOn } from './comment.js';
import { savedGamesDialog, stepChapter } from './game_lists.js';
import { gotoStart } from './move_list.js';
import { removeMove } from './move_menu.js';
import { newGameDialog } from './new_game.js';
import { openDialog } from './open.js';
import { saveDialog } from './save.js';
import { act, state } from './session.js';
import { flip, view } from './settings.js';
import { settingsDialog } from './settings_dialog.js';
import { board } from './table.js';
import { msg } from './words.js';

const [undo, redo] = [() => act('undo'), () => act('redo')];

/** @type {{ label: string, purpose: string, keys: Record<string, () => unknown> }[]} */
export const KEYS = [
  { label: '← →', purpose: msg('Step through the game'), keys: { arrowleft: () => act('step', { by: -1 }), arrowright: () => act('step', { by: 1 }) } },
  { label: 'Home End', purpose: msg('First and last position'), keys: { home: () => gotoStart(), end: () => act('goto-end') } },
  { label: '↑ ↓', purpose: msg('Another variation'), keys: { arrowup: () => act('sidestep', { by: -1 }), arrowdown: () => act('sidestep', { by: 1 }) } },
  { label: '[ ]', purpose: msg('Previous and next chapter'), keys: { '[': () => stepChapter(-1), ']': () => stepChapter(1) } },
  { label: 'B', purpose: msg('Move a piece: Enter, arrow keys, Enter'), keys: { b: () => board.element.focus() } },
  { label: 'M', purpose: msg('Type a move'), keys: { m: () => byId('typed').focus() } },
  { label: 'C', purpose: msg('Write a comment'), keys: { c: () => commentOn(state.node, false) } },
  { label: 'Delete', purpose: msg('Delete from here'), keys: { delete: () => removeMove(state.node) } },
  { label: 'U, Ctrl+Z', purpose: msg('Undo'), keys: { u: undo, 'ctrl+z': undo } },
  { label: 'R, Ctrl+Y', purpose: msg('Redo'), keys: { r: redo, 'ctrl+y': redo, 'ctrl+shift+z': redo } },
  { label: 'H', purpose: msg('Hint'), keys: { h: () => act('hint') } },
  { label: 'F', purpose: msg('Flip the board'), keys: { f: flip } },
  { label: 'A', purpose: msg('Engine analysis'), keys: { a: () => toggleAnalysis() } },
  { label: 'N', purpose: msg('New game'), keys: { n: () => newGameDialog() } },
  { label: 'G', purpose: msg('My games'), keys: { g: savedGamesDialog } },
  { label: 'O', purpose: msg('Open'), keys: { o: openDialog } },
  { label: 'S', purpose: msg('Save'), keys: { s: () => saveDialog() } },
  { label: '?', purpose: msg('Settings'), keys: { '?': settingsDialog } },
];

/**
 * Whether a key or a paste is meant for the page as a whole, and not for a control or a dialog.
 * @param {Event} event
 */
export function isForPage({ target }) {
  const typing = target instanceof Element && target.matches('textarea, select, input:not([type=checkbox])');
  return !typing && !view.draft && !document.querySelector('dialog[open]');
}

export function listenToKeys() {
  const commands = new Map(KEYS.flatMap(({ keys }) => Object.entries(keys)));
  document.addEventListener('keydown', (event) => {
    if (!isForPage(event) || event.altKey) return;
    const held = event.ctrlKey || event.metaKey ? `ctrl+${event.shiftKey ? 'shift+' : ''}` : '';
    const command = commands.get(held + event.key.toLowerCase());
    if (!command) return;
    event.preventDefault();
    command();
  });
}
