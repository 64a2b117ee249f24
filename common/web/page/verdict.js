import { msg, sentences, t } from './translation.js';

const VERDICTS = {
  inaccuracy: msg('Inaccuracy: the chances fall from {0}% to {1}%.'),
  mistake: msg('Mistake: the chances fall from {0}% to {1}%.'),
  blunder: msg('Blunder: the chances fall from {0}% to {1}%.'),
};

/**
 * What a review found, in the reader's language.
 * @param {NonNullable<import('./tree.js').Note['verdict']>} verdict
 */
export function verdictText({ grade, before, after, better }) {
  return sentences(t(VERDICTS[grade], Math.round(before), Math.round(after)), better && t('Better was {}.', better));
}
