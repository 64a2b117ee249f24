// The moves that the book has in the position shown, or that the games of the database or the library played.
import { h } from '../../../common/web/page/dom.js';
import { icon } from '../../../common/web/page/icons.js';
import { databaseDialog } from './game_lists.js';
import { refresh } from './refresh.js';
import { attempt, coalesced, state } from './session.js';
import { change, changeView, settings, view } from './settings.js';
import { playMove } from './table.js';
import { button, changed, redraw, revealBoard, segments } from './widgets.js';
import { count, sideName, t } from './words.js';

/** @typedef {import('./protocol.js').ExploredMove} ExploredMove */

/** The match in which the user has asked to see the book. In any other it would be an unasked hint. */
let consulted = '';
/** The last answer to `explore`, and the position that was shown when it was asked for. */
let explored = { fen: '', error: '', moves: /** @type {ExploredMove[]} */ ([]) };

/** @param {number} share */
export const percent = (share) => (share < 0.5 ? '<1%' : `${share.toFixed(0)}%`);

function sources() {
  /** @type {[string, string][]} */
  const all = [['book', t('Opening book')], ['database', t('Database')], ['library', t('Chapters')]];
  return all.filter(([name]) => (name !== 'database' || state.database) && (name !== 'library' || state.library.chapters > 1));
}

const source = () => sources().find(([name]) => name === view.source)?.[0] ?? 'book';

const fetchMoves = coalesced(async () => {
  const [from, { fen }] = [source(), state];
  if (from !== 'database' && from !== 'library') return;
  const { error, moves = [] } = await attempt('explore', { source: from, text: view.search, side: view.side });
  explored = { fen, error, moves };
  refresh();
});

/** @param {number[]} results */
function resultsBar(results) {
  const sum = results.reduce((a, b) => a + b);
  const title = t('Wins of {0}: {1}. Draws: {2}. Wins of {3}: {4}.', sideName(state.game, 0), count(results[0]), count(results[1]), sideName(state.game, 1), count(results[2]));
  return h('span', { class: `results ${state.game}`, role: 'img', 'aria-label': title, title }, results.map((games) => {
    const part = h('span', {}, games >= 0.2 * sum && games > 0 && percent((100 * games) / sum));
    part.style.setProperty('flex-grow', String(games));
    return part;
  }));
}

/**
 * @param {ExploredMove} row
 * @param {boolean} current whether it belongs to the position shown
 */
function moveRow({ move, text, share, games, results, opening }, current) {
  const onclick = () => {
    playMove(move);
    revealBoard();
  };
  return h('button', { class: 'book-move', title: opening, disabled: !current || !state.moves.includes(move), onclick }, h('span', {}, text),
    games > 0 ? resultsBar(results) : h('progress', { value: share, max: 100, 'aria-hidden': true }),
    h('span', { class: 'number muted' }, games > 0 ? count(games) : percent(share)));
}

export function showExplorer() {
  const { playing, match, fen, library } = state;
  const open = playing ? consulted === match?.id : settings.book;
  const toggle = () => {
    if (!playing) return change({ book: !open });
    consulted = open ? '' : match?.id ?? '';
    return refresh();
  };
  const from = source();
  if (changed('explored', open && [from, fen, state.treeVersion, library.version, view.search, view.side]) && open) fetchMoves();
  // The last rows stay until the next have come, so that the panel does not jump.
  const shown = from === 'book' ? { fen, error: '', moves: state.book } : explored;
  const none = shown.error || (from === 'book' ? t('No book move here') : t('No game goes on from here'));
  const choices = sources();
  redraw('book', [open, playing, match?.id, choices, from, view.search, open && [shown, fen, state.moves.length]], () => [
    h('button', { class: 'heading', 'data-key': 'book', 'aria-expanded': open, onclick: toggle }, icon('book'),
      h('strong', {}, choices.length > 1 ? t('Opening explorer') : t('Opening book')),
      h('span', { class: 'muted' }, open && shown.moves.length === 0 ? none : from === 'database' && view.search), icon('next')),
    open && choices.length > 1 && h('div', { class: 'sources' },
      segments('source', t('Opening explorer'), choices, from, (name) => changeView({ source: name })),
      from === 'database' && button(t('Games'), () => databaseDialog(true), { icon: 'search' })),
    open && shown.moves.length > 0 && h('div', { class: 'scrolls' }, shown.moves.map((row) => moveRow(row, shown.fen === fen)))]);
}
