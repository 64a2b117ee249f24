// Whose turn it is or how the game ended, and what can be done about it.
import { byId, h } from '../../../common/web/page/dom.js';
import { confirmed } from './dialogs.js';
import { describeEnding } from './ending.js';
import { newGameDialog } from './new_game.js';
import { describePractice, practiceActions } from './practice.js';
import { startReview } from './review.js';
import { act, contents, state } from './session.js';
import { pen, takePen } from './table.js';
import { button, iconButton, redraw } from './widgets.js';
import { sentences, sideName, t } from './words.js';

/** @typedef {{ headline: string, detail: string, kind: string }} Status `kind` is a class */

const isLookingBack = () => state.playing && !(state.atEnd && state.onMainLine);
/** The end of a match stays in sight wherever the user goes in its moves. */
const ending = () => (state.match && state.outcome) || state.ending;

/** @returns {Status} */
function describe() {
  const { failure, problem, practice, engine, task, hint, match } = state;
  const over = ending();
  if (failure) return { headline: t('The engine has stopped'), detail: failure, kind: 'lost' };
  if (problem) return { headline: t('This position can only be viewed'), detail: problem, kind: '' };
  if (practice) return describePractice(practice);
  if (pen) return { headline: t('Drawing'), detail: t('Drag for an arrow, and tap for a circle.'), kind: '' };
  const advice = [task === 'hint' && t('{} is thinking…', engine.name), hint && t('Try {}.', hint.text)];
  if (over) {
    const { detail, ...rest } = describeEnding(over);
    return { ...rest, detail: sentences(detail, ...advice) };
  }
  const detail = sentences(state.check && t('Check!'), state.drawDeclined && t('{} declines the draw.', engine.name), ...advice);
  const toMove = t('{} to move', sideName(state.game, state.turn));
  if (!state.playing) return { headline: toMove, detail, kind: 'studying' };
  if (match?.paused) return { headline: t('The clock is stopped'), detail: toMove, kind: '' };
  const headline = isLookingBack() ? t('An earlier position')
    : task === 'draw' ? t('{} is considering your offer…', engine.name)
      : task === 'move' ? t('{} is thinking…', engine.name)
        : match?.human === null ? toMove : t('Your move');
  return { headline, detail, kind: '' };
}

async function resign() {
  const question = state.match?.human === null ? t('Does {} resign?', sideName(state.game, state.match.turn)) : t('Resign this game?');
  if (await confirmed(question, null, t('Resign'))) act('resign');
}

async function draw() {
  if (state.match?.human !== null || (await confirmed(t('Do both players agree to a draw?'), null, t('Agree to a draw')))) act('draw');
}

/** Each is a label, an icon, the work, and whether it is off, the main one, or shown as its icon alone. */
/** @typedef {[string, import('../../../common/web/page/icons.js').Icon, () => unknown, ('' | 'off' | 'primary')?, boolean?]} Action */

/** @returns {Action[]} */
function actions() {
  const { match, playing, practice, moves } = state;
  const when = (/** @type {unknown} */ possible) => (possible ? '' : 'off');
  if (state.failure) return [[t('Start it again'), 'again', () => act('retry'), 'primary']];
  if (practice) return practiceActions(practice);
  if (pen) return [[t('Done'), 'check', () => takePen(''), 'primary']];
  if (playing && match?.paused) return [[t('Continue the game'), 'play', () => act('continue'), 'primary'], [t('Resign'), 'flag', resign]];
  if (isLookingBack()) return [[t('Back to the game'), 'last', () => act('goto-end'), 'primary']];
  const undoLabel = state.undo === 'move' || playing ? t('Take back') : t('Undo');
  if (playing) {
    return [[undoLabel, 'undo', () => act('undo'), when(state.undo)], [t('Hint'), 'hint', () => act('hint'), when(moves.length)],
      [t('Offer draw'), 'equal', draw, when(moves.length)], [t('Resign'), 'flag', resign]];
  }
  /** @type {Action[]} */
  const edits = [[undoLabel, 'undo', () => act('undo'), when(state.undo), true], [t('Redo'), 'redo', () => act('redo'), when(state.mayRedo), true]];
  if (match && state.outcome && state.ending) {
    const reviewed = contents()?.review?.complete || state.task === 'review' || state.ply === 0;
    return [...edits, [t('Rematch'), 'again', () => act('rematch')], [t('Review the game'), 'chart', startReview, reviewed ? 'off' : 'primary']];
  }
  const ruledOver = !['', 'resignation', 'time', 'timeAndMaterial', 'agreement'].includes(state.ending?.reason ?? '');
  return [...edits, [t('Hint'), 'hint', () => act('hint'), when(moves.length), true],
    [t('Play from here'), 'play', () => newGameDialog({ fromHere: true }), when(!state.problem && !ruledOver)]];
}

export function showStatus() {
  const { headline, detail, kind } = describe();
  byId('status-panel').className = `panel ${kind}`;
  redraw('status', [headline, detail], () => [h('h2', {}, headline), detail ? h('p', {}, detail) : null]);
  const offered = actions();
  redraw('actions', offered, () => offered.map(([label, icon, work, look, bare]) => (bare
    ? iconButton(icon, label, () => work(), { disabled: look === 'off' })
    : button(label, () => work(), { icon, disabled: look === 'off', class: look === 'primary' ? look : null }))));
}
