// Who won and why, in words.
import { state } from './session.js';
import { msg, sideName, t } from './words.js';

/** `{0}` is the side that lost, or was to move in a draw; `{1}` lists the offending moves. */
const REASONS = {
  '': '',
  checkmate: msg('{0} is checkmated.'),
  stalemate: msg('{0} has no legal move.'),
  repetition: msg('The position was repeated, and neither side is at fault.'),
  perpetualCheck: msg('{0} gave perpetual check, which is forbidden: {1}'),
  perpetualChase: msg('{0} chased a piece perpetually, which is forbidden: {1}'),
  moveLimit: msg('Too many moves went by without a capture.'),
  material: msg('Neither side has the pieces to win.'),
  resignation: msg('{0} resigned.'),
  time: msg('{0} ran out of time.'),
  timeAndMaterial: msg('{0} ran out of time, but the other side has no pieces to win with.'),
  agreement: msg('The players agreed to a draw.'),
};

/**
 * `kind` is a class: how it went for the user, or else who won.
 * @param {import('./protocol.js').Ending} ending
 */
export function describeEnding({ result, reason, turn, offences }) {
  const { game, match } = state;
  const winner = ['1-0', '0-1'].indexOf(result);
  if (winner < 0) {
    const why = reason.startsWith('perpetual') ? t('Both sides checked or chased perpetually.')
      : reason === 'moveLimit' && game === 'chess' ? t('Fifty moves went by without a capture or a pawn move.')
        : t(REASONS[reason], sideName(game, turn), '');
    return { headline: t('The game is drawn'), detail: why, kind: 'drawn' };
  }
  const detail = t(REASONS[reason], sideName(game, 1 - winner), offences.map(({ text }) => text).join(', '));
  if (match?.human === winner) return { headline: t('You win!'), detail, kind: 'won' };
  return { headline: t('{} wins', sideName(game, winner)), detail, kind: match?.human === 1 - winner ? 'lost' : `winner-${winner}` };
}
