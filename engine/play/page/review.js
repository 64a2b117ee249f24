// The review of the game: a graph, each player's marks, and the moves to learn from.
import { h } from '../../../common/web/page/dom.js';
import { ScoreGraph } from '../../../common/web/page/score_graph.js';
import { act } from './server.js';
import { change } from './settings.js';
import { button, redraw } from './widgets.js';
import { sideName, t } from './words.js';

/** @typedef {import('./state.js').State} State */

const GRADES = /** @type {const} */ (['inaccuracy', 'mistake', 'blunder']);
const SIGNS = { inaccuracy: '?!', mistake: '?', blunder: '??' };

const graphBox = h('div');
const graph = new ScoreGraph(graphBox, { onSelect: (ply) => act('goto-main', { ply }) });
const progress = h('progress', { max: 100, class: 'grows' });

export function startReview() {
  change({ tab: 'review' });
  act('review');
}

/**
 * @param {string} game
 * @param {import('./state.js').Review} review
 */
function findings(game, { players, faults }) {
  graph.element.setAttribute('aria-label', t('scores'));
  return [graphBox,
    h('table', {}, h('thead', {}, h('tr', {}, h('td'), players.map((_, side) => h('th', { class: 'number' }, sideName(game, side))))),
      h('tbody', {},
        h('tr', {}, h('th', {}, t('accuracy')),
          players.map(({ accuracy }) => h('td', { class: 'number' }, accuracy === null ? '–' : `${accuracy.toFixed(0)}%`))),
        GRADES.map((grade) => h('tr', {}, h('th', {}, t(grade), ' ', h('span', { class: grade }, SIGNS[grade])),
          players.map((player) => h('td', { class: `number ${player[grade] > 0 ? grade : 'muted'}` }, player[grade])))))),
    faults.length > 0 && h('h3', {}, t('lessons')),
    faults.map(({ ply, number, side, grade, played, better }) =>
      h('button', { class: 'listed', onclick: () => act('goto-main', { ply }) },
        h('span', { class: grade }, `${number}${side === 0 ? '.' : '…'} ${played.text}${SIGNS[grade]}`),
        h('span', { class: 'muted' }, t('better', better.text))))];
}

/** @param {State} state */
export function showReview({ review, task, playing, problem, line, ply, mainPlies, game, progress: percent }) {
  const working = task === 'review';
  const possible = !playing && !problem && line.length > 0;
  progress.value = percent;
  redraw('tool', ['review', working, playing, possible, review], () => {
    if (working) return h('div', { class: 'row' }, t('reviewing'), progress, button('cancel', () => act('cancel-review')));
    if (review) return findings(game, review);
    return [h('p', { class: 'muted' }, t(playing ? 'reviewLater' : 'reviewAbout')), button('reviewGame', startReview, { disabled: !possible })];
  });
  if (!review) return;
  graph.show({
    series: [review.scores.map((score) => score?.centipawns ?? null)],
    current: Math.min(ply, mainPlies, review.scores.length - 1),
    marks: review.faults.map((fault) => ({ index: fault.ply, kind: fault.grade })),
  });
}
