// The names of things in the user's language. The page's texts are written in English, which is their key in po/.
import { msg, t } from '../../../common/web/page/translation.js';

export * from '../../../common/web/page/translation.js';

/** @param {number} number */
export const count = (number) => number.toLocaleString(document.documentElement.lang);

/** @param {string} result */
export const resultText = (result) => (result === '*' ? '' : result.replaceAll('1/2', '½').replace('-', '–'));

/**
 * @param {string} game
 * @param {number} side
 */
export function sideName(game, side) {
  return side === 1 ? t('Black') : game === 'chess' ? t('White') : t('Red');
}

/** @param {string} game */
export const gameName = (game) => (game === 'chess' ? t('Chess') : t('Xiangqi'));

/** By FEN letter. The two sides' pieces have different names in Chinese. @type {Record<string, Record<string, string>>} */
const PIECES = {
  xiangqi: {
    K: msg('red general'), A: msg('red advisor'), B: msg('red elephant'), N: msg('red horse'), R: msg('red chariot'),
    C: msg('red cannon'), P: msg('red soldier'), k: msg('black general'), a: msg('black advisor'), b: msg('black elephant'),
    n: msg('black horse'), r: msg('black chariot'), c: msg('black cannon'), p: msg('black soldier'),
  },
  chess: {
    K: msg('white king'), Q: msg('white queen'), R: msg('white rook'), B: msg('white bishop'), N: msg('white knight'),
    P: msg('white pawn'), k: msg('black king'), q: msg('black queen'), r: msg('black rook'), b: msg('black bishop'),
    n: msg('black knight'), p: msg('black pawn'),
  },
};

/**
 * @param {string} game
 * @param {string} letter
 */
export const pieceName = (game, letter) => t(PIECES[game][letter] ?? letter);
