// The engine's lines and the book's moves.
import { byId, h } from '../../../common/web/page/dom.js';
import { act } from './server.js';
import { change, settings } from './settings.js';
import { playMove } from './status.js';
import { checkbox, redraw, select } from './widgets.js';
import { t } from './words.js';

/** @typedef {import('./state.js').State} State */

/** @param {import('./state.js').Score} score */
const signed = ({ text, centipawns }) => (centipawns > 0 && !text.startsWith('#') ? `+${text}` : text);

/** @param {State} state */
export const toggleAnalysis = (state) => act('analyse', { lines: state.analysis.wanted > 0 ? 0 : settings.lines });

/** @param {State} state */
function lineRows(state) {
  return state.analysis.lines.map(({ score, moves }, rank) => h('div', { class: 'engine-line' },
    h('strong', { class: `score side-${score.centipawns < 0 ? 1 : 0}` }, signed(score)),
    h('div', {}, moves.map(({ move, text }, index) => {
      const way = moves.slice(0, index + 1).map((step) => step.move).join(' ');
      const go = () => (index === 0 ? playMove(state, move) : act('follow', { ply: state.ply, at: state.ply, moves: way }));
      // A redraw between press and release would lose a click, so the mouse acts on the press.
      return h('button', {
        'data-key': `${rank} ${index}`, tabindex: index === 0 ? 0 : -1, disabled: state.moves.length === 0 || (state.playing && index > 0),
        onmousedown: (event) => event.button === 0 && !event.target.disabled && go(), onclick: (event) => event.detail === 0 && go(),
      }, text);
    }))));
}

/** @param {State} state */
export function showAnalysis(state) {
  const { wanted, lines } = state.analysis;
  const setLines = (/** @type {number} */ count) => {
    change({ lines: count });
    if (wanted > 0) act('analyse', { lines: count });
  };
  const fresh = redraw('tool', ['analysis', wanted], () => [
    h('div', { class: 'row' }, checkbox(t('analyse'), wanted > 0, { 'data-key': 'analyse', onchange: () => toggleAnalysis(state) }),
      h('span', { class: 'muted grows', id: 'depth' }),
      h('label', { class: 'muted' }, t('lines'), ' ', select([1, 2, 3, 4, 5].map((count) => [count, count]), wanted || settings.lines,
        { 'data-key': 'lines', onchange: (event) => setLines(Number(event.target.value)) }))),
    h('div', { id: 'lines' }, wanted === 0 && h('p', { class: 'muted' }, t('analysisOff')))]);
  byId('depth').textContent = lines.length > 0 ? t('depth', lines[0].depth) : '';
  if (wanted > 0) redraw('lines', [fresh && performance.now(), lines, state.ply, state.moves, state.playing], () => lineRows(state));
}

/** @param {State} state */
export function showBook(state) {
  const total = state.book.reduce((sum, { weight }) => sum + weight, 0) || 1;
  redraw('tool', ['book', state.book, state.moves, state.ply, state.forfeits], () => (state.book.length === 0
    ? h('p', { class: 'muted' }, t('noBook'))
    : state.book.map(({ move, text, weight }) =>
      h('button', { class: 'book-move', disabled: !state.moves.includes(move), onclick: () => playMove(state, move) },
        h('span', {}, text), h('progress', { value: weight, max: total, 'aria-hidden': true }),
        h('span', { class: 'number muted' }, `${((100 * weight) / total).toFixed(1)}%`)))));
}

/**
 * The bar keeps its place until the next score comes, so that it glides.
 * @param {State} state
 */
export function showScoreBar(state) {
  const bar = byId('score-bar');
  const reviewed = state.ply <= state.mainPlies ? state.review?.scores[state.ply] : null;
  const score = state.analysis.lines[0]?.score ?? reviewed;
  const chance = score?.chance ?? (state.ending && { '1-0': 1, '0-1': 0, '1/2-1/2': 0.5 }[state.ending.result]);
  const shown = (state.analysis.wanted > 0 || Boolean(reviewed)) && !settings.draft;
  bar.className = `${state.game} ${settings.flipped ? 'flipped' : ''} ${shown ? 'shown' : ''}`;
  bar.title = score ? signed(score) : '';
  if (typeof chance === 'number') bar.style.setProperty('--share', `${100 * chance}%`);
}

/**
 * A hint; or the engine's moves, thinner as they get worse; or what a review found wrong with the last move.
 * @param {State} state
 * @returns {import('../../../common/web/page/board.js').Arrow[]}
 */
export function arrowsOf({ hint, analysis, review, ply, mainPlies }) {
  if (hint) return [{ move: hint.move }];
  if (analysis.wanted > 0) {
    return analysis.lines.map(({ moves, score }, rank) => {
      const behind = Math.abs(score.chance - analysis.lines[0].score.chance);
      return /** @type {const} */ ({ move: moves[0].move, kind: rank === 0 ? 'best' : 'other', weight: rank === 0 ? 1 : Math.max(0, 0.6 - 5 * behind) });
    }).reverse();
  }
  const fault = ply <= mainPlies && review?.faults.find((found) => found.ply === ply);
  return fault ? [{ move: fault.played.move, kind: 'bad', weight: 0.5 }, { move: fault.better.move }] : [];
}
