// The review of the game: a graph, each player's marks, and the moves to learn from.
import { h } from '../../../common/web/page/dom.js';
import { ScoreGraph } from '../../../common/web/page/score_graph.js';
import { practise } from './practice.js';
import { act, contents, isTreeBehind, state } from './session.js';
import { changeView } from './settings.js';
import { button, changed, redraw, revealBoard } from './widgets.js';
import { msg, sideName, t } from './words.js';

/** @typedef {import('./protocol.js').Review} Review */

const GRADES = /** @type {const} */ (['inaccuracy', 'mistake', 'blunder']);
const SIGNS = { inaccuracy: '?!', mistake: '?', blunder: '??' };
const COUNTS = { inaccuracy: msg('Inaccuracies'), mistake: msg('Mistakes'), blunder: msg('Blunders') };

const graphBox = h('div');
const graph = new ScoreGraph(graphBox, { onSelect: (ply) => act('goto-main', { ply }) });
const progress = h('progress', { max: 100 });
let working = false;

export async function startReview() {
  changeView({ tab: 'review' });
  if (await act('review')) document.getElementById('more')?.scrollIntoView({ block: 'nearest' });
}

/** @param {Review} review */
function findings({ players, faults }) {
  const sides = /** @type {const} */ ([0, 1]);
  const visit = (/** @type {number} */ ply) => {
    act('goto-main', { ply });
    revealBoard();
  };
  graph.element.setAttribute('aria-label', t('Scores by move'));
  return [graphBox,
    h('table', {}, h('thead', {}, h('tr', {}, h('td'), sides.map((side) => h('th', { class: 'number' }, sideName(state.game, side))))),
      h('tbody', {},
        h('tr', {}, h('th', {}, t('Accuracy')),
          players.map(({ accuracy }) => h('td', { class: 'number' }, h('strong', {}, accuracy === null ? '–' : `${accuracy.toFixed(0)}%`)))),
        GRADES.map((grade) => h('tr', {}, h('th', {}, t(COUNTS[grade]), ' ', h('span', { class: grade }, SIGNS[grade])),
          players.map((player) => h('td', { class: `number ${player[grade] > 0 ? grade : 'muted'}` }, player[grade])))))),
    h('div', { class: 'buttons' }, sides.filter((side) => faults.some((fault) => fault.side === side && fault.better)).map((side) =>
      button(t('Retry {}’s mistakes', sideName(state.game, side)), () => practise(side, 1), { disabled: state.playing }))),
    h('div', { class: 'faults' }, faults.map(({ ply, number, side, grade, played, better }) =>
      h('button', { class: 'fault', onclick: () => visit(ply) },
        h('span', { class: grade }, `${number}${side === 0 ? '.' : '…'} ${played.text}${SIGNS[grade]}`),
        better && h('span', { class: 'muted' }, t('better: {}', better.text)))))];
}

export function showReview() {
  const { task, playing, problem, ply } = state;
  const { review, tree, treeVersion } = contents() ?? {};
  // The findings come with the tree, a moment after the engine has finished.
  working = task === 'review' || (working && isTreeBehind());
  const disabled = playing || Boolean(problem) || (tree?.parents.length ?? 0) < 2;
  progress.value = state.progress;
  redraw('review', [working, playing, disabled, review && [state.record, treeVersion]], () => {
    if (working) return h('div', { class: 'invitation' }, h('p', {}, t('Reviewing…')), progress, button(t('Cancel'), () => act('cancel-review')));
    if (review) {
      return [!review.complete && h('div', { class: 'note' }, h('p', {}, t('Some moves have not been reviewed.')),
        button(t('Review again'), startReview, { disabled })), ...findings(review)];
    }
    return h('div', { class: 'invitation' },
      h('p', { class: 'muted' }, playing ? t('When the game is over, see where it was won and lost.') : t('The engine scores every move, and shows better ones.')),
      !playing && button(t('Review the game'), startReview, { icon: 'chart', disabled }));
  });
  if (!review || !changed('graph', [state.record, treeVersion, ply, state.onMainLine])) return;
  graph.show({
    series: [review.scores.map((score) => score?.centipawns ?? null)],
    current: state.onMainLine ? ply : undefined,
    marks: review.faults.map((fault) => ({ index: fault.ply, kind: fault.grade })),
  });
}
