// Whose turn it is or why the game ended, and what can be done about it.
import { h } from '../../../common/web/page/dom.js';
import { newGameDialog } from './dialogs.js';
import { startReview } from './review.js';
import { act } from './server.js';
import { change, settings } from './settings.js';
import { button, redraw, showDialog } from './widgets.js';
import { sideName, t } from './words.js';

/** @typedef {import('./state.js').State} State */

/**
 * @param {State} state
 * @param {NonNullable<State['ending']>} ending
 */
function describeEnding(state, { result, reason, offences }) {
  const winner = ['1-0', '0-1'].indexOf(result);
  if (winner < 0) {
    const why = reason === 'perpetualCheck' || reason === 'perpetualChase' ? 'bothOffend'
      : reason === 'moveLimit' && state.game === 'chess' ? 'fiftyMoves' : reason;
    return [t('draw'), why && t(why, sideName(state.game, state.turn))];
  }
  return [state.match?.human === winner ? t('youWin') : t('wins', sideName(state.game, winner)),
    reason && t(reason, sideName(state.game, 1 - winner), offences.map(({ text }) => text).join(', '))];
}

/**
 * A headline, and a line below it.
 * @param {State} state
 */
function describe(state) {
  if (state.failure) return [t('engineFailed'), state.failure];
  if (state.problem) return [t('unplayable'), state.problem];
  if (state.ending) return describeEnding(state, state.ending);
  const notes = [state.check && t('check'), state.drawDeclined && t('drawDeclined', state.engine.name),
    state.task === 'hint' && t('thinking', state.engine.name), state.hint && t('hintIs', state.hint.text)]
    .filter(Boolean).join(' ');
  if (!state.playing) return [t('toMove', sideName(state.game, state.turn)), notes];
  if (state.ply < state.line.length) return [t('lookingBack'), notes];
  if (state.task === 'draw') return [t('weighingDraw', state.engine.name), notes];
  return [state.task === 'move' ? t('thinking', state.engine.name) : t('yourMove'), notes];
}

export const flip = () => change({ flipped: !settings.flipped });

async function resign() {
  if (await showDialog(t('askResign'), null, t('resign'))) act('resign');
}

/**
 * Outside a game, undoing deletes the move. That is asked first if it has a comment, or ends a finished record.
 * @param {State} state
 */
export async function undo({ mayUndo, match, playing, result, line, ply, mainPlies }) {
  const last = line[ply - 1];
  const valued = mayUndo && !playing && !match && last && (last.comment || (result !== '*' && ply <= mainPlies));
  if (!valued) act('undo');
  else if (await showDialog(t('askRemove', last.text), null, t('ok'))) act('undo', { at: ply });
}

/**
 * @param {State} state
 * @param {() => unknown} onUndo
 */
export function showStatus(state, onUndo) {
  const [headline, detail] = describe(state);
  const away = state.playing && state.ply < state.line.length;
  const over = Boolean(state.ending) && !state.failure;
  const reviewable = over && !state.review && state.task !== 'review' && state.line.length > 0;
  redraw('status', [headline, detail, away, over, reviewable, state.line.length], () => [
    h('div', { class: over ? 'over' : '' }, h('h2', {}, headline), h('p', { class: state.failure ? 'error' : 'muted' }, detail)),
    state.failure ? button('retry', () => act('retry'), { class: 'primary' })
      : away ? button('backToGame', () => act('goto', { ply: state.line.length }), { class: 'primary' })
        : reviewable && button('reviewGame', startReview, { class: 'primary' })]);

  const mayMove = state.moves.length > 0;
  const ruledOver = !['', 'resignation', 'time', 'agreement'].includes(state.ending?.reason ?? '');
  const mayPlayOn = mayMove && !ruledOver && state.engine.games.includes(state.game);
  redraw('actions', [state.playing, state.mayUndo, mayMove, mayPlayOn], () => [
    button('undo', onUndo, { disabled: !state.mayUndo }),
    button('hint', () => act('hint'), { disabled: !mayMove }),
    button('flip', flip),
    state.playing && button('offerDraw', () => act('draw'), { disabled: !mayMove }),
    state.playing ? button('resign', resign)
      : button('playOn', () => newGameDialog(state, true), { disabled: !mayPlayOn })]);
}

export function showOffline() {
  redraw('status', 'offline', () => h('h2', { class: 'error' }, t('offline')));
}

/**
 * Makes a move, after a warning if the rules would punish it.
 * @param {State} state
 * @param {string} move
 */
export async function playMove(state, move) {
  const offence = state.forfeits[move];
  const warning = h('p', {}, t(offence === 'perpetualCheck' ? 'forfeitCheck' : 'forfeitChase'));
  if (offence && !(await showDialog(t('forfeitTitle'), warning, t('playAnyway')))) return;
  await act('move', { move, at: state.ply });
}
