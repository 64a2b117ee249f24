// After a review, the user tries each mistake again until the better move is found.
import { act, state } from './session.js';
import { scrollToTop } from './widgets.js';
import { sideName, t } from './words.js';

/** @typedef {import('./protocol.js').Practice} Practice */

/**
 * @param {0 | 1} side
 * @param {number} index
 */
export function practise(side, index) {
  act('practise', { side, index });
  scrollToTop();
}

/**
 * @param {Practice} practice
 * @returns {import('./status.js').Status}
 */
export function describePractice({ status, index, count, side, played, tried }) {
  const headline = {
    asking: t('Find a better move for {}', sideName(state.game, side)),
    judging: t('Checking {}…', tried?.text ?? ''),
    wrong: t('{} is not it. Try again.', tried?.text ?? ''),
    right: t('Yes! {} is a good move.', tried?.text ?? ''),
    shown: t('The better move was {}.', tried?.text ?? ''),
  }[status];
  const detail = t('Mistake {0} of {1}: the game had {2}.', index, count, played.text);
  return { headline, detail, kind: status === 'right' ? 'won' : status === 'wrong' ? 'lost' : 'asking' };
}

/**
 * @param {Practice} practice
 * @returns {import('./status.js').Action[]}
 */
export function practiceActions({ status }) {
  const stop = () => act('end-practice');
  const isLast = () => state.practice?.index === state.practice?.count;
  const next = () => state.practice && practise(state.practice.side, state.practice.index + 1);
  if (status === 'right' || status === 'shown') {
    return isLast() ? [[t('Done'), 'check', stop, 'primary']] : [[t('Stop practising'), 'close', stop], [t('Next mistake'), 'next', next, 'primary']];
  }
  return [[t('Stop practising'), 'close', stop, '', true], [t('Show the answer'), 'hint', () => act('show-solution')],
    [t('Skip'), 'next', next, isLast() ? 'off' : '']];
}
