// The engine's lines.
import { byId, h } from '../../../common/web/page/dom.js';
import { icon } from '../../../common/web/page/icons.js';
import { percent } from './explorer.js';
import { act, here, state } from './session.js';
import { change, settings } from './settings.js';
import { playMove } from './table.js';
import { checkbox, redraw, select } from './widgets.js';
import { t } from './words.js';

/** @param {import('./protocol.js').Score} score */
export const signed = ({ text, centipawns }) => (centipawns > 0 && !text.startsWith('#') ? `+${text}` : text);

export const toggleAnalysis = () => act('analyse', { lines: state.analysis.wanted > 0 ? 0 : settings.lines });

/** @param {number} rank */
function lineRow(rank) {
  const line = state.analysis.lines[rank];
  if (!line) return h('div', { class: 'engine-line' });
  const [seen, at] = [state, here()];
  return h('div', { class: 'engine-line' },
    h('strong', { class: `score side-${line.score.centipawns < 0 ? 1 : 0}` }, signed(line.score)),
    h('div', {}, line.moves.map(({ move, text }, index) => {
      const moves = line.moves.slice(0, index + 1).map((step) => step.move).join(' ');
      const go = () => (index === 0 ? playMove(move, seen) : act('follow', { ...at, moves }));
      // A redraw between press and release would lose a click, so the mouse acts on the press.
      return h('button', {
        'data-key': `${rank} ${index}`, tabindex: index === 0 ? 0 : -1, disabled: state.moves.length === 0 || (state.playing && index > 0),
        onmousedown: (event) => event.button === 0 && !event.target.disabled && go(), onclick: (event) => event.detail === 0 && go(),
      }, text);
    })));
}

/** Where the book's panel is out of sight, its first moves stand under the engine's lines. */
function bookRow() {
  return h('div', { class: 'book-row', role: 'group', 'aria-label': t('Opening book') }, icon('book'),
    h('div', {}, state.book.length === 0 && h('span', { class: 'muted' }, t('No book move here')), state.book.map(({ move, text, share }) =>
      h('button', { disabled: !state.moves.includes(move), onclick: () => playMove(move) }, text, ' ', h('span', { class: 'muted' }, percent(share))))));
}

export function linesChoice() {
  const choose = (/** @type {number} */ lines) => {
    change({ lines });
    if (state.analysis.wanted > 0) act('analyse', { lines });
  };
  return select([1, 2, 3, 4, 5].map((count) => [count, count]), state.analysis.wanted || settings.lines,
    { 'data-key': 'lines', onchange: (event) => choose(Number(event.target.value)) });
}

export function showEngine() {
  const { wanted, lines } = state.analysis;
  byId('engine').classList.toggle('on', wanted > 0);
  redraw('engine-head', wanted, () => [
    checkbox(t('Engine analysis'), wanted > 0, { role: 'switch', 'data-key': 'analyse', onchange: toggleAnalysis }),
    h('span', { class: 'muted', id: 'depth' }),
    wanted > 0 && h('label', { class: 'muted' }, t('Engine lines'), ' ', linesChoice())]);
  byId('depth').textContent = lines.length > 0 ? t('depth {}', lines[0].depth) : '';
  // Each line keeps its row while it is empty, so that nothing below it jumps.
  redraw('lines', [wanted, lines, here(), state.moves.length, state.playing], () => Array.from({ length: wanted }, (_, rank) => lineRow(rank)));
  const withBook = wanted > 0 && settings.book && !state.playing;
  redraw('book-line', withBook && [state.book, state.moves.length], () => withBook && bookRow());
}
