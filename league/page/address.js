// The page's state in its address, as in #engine=new&outcome=loss&game=7&ply=40.
import { FILTER_KEYS } from './filter.js';

/** @typedef {import('./filter.js').Filter} Filter */
/** @typedef {Filter & { game?: number, ply?: number }} Place */

/** @returns {{ filter: Filter, game?: number, ply?: number }} */
export function readAddress() {
  // A bare number is a game.
  const query = new URLSearchParams(location.hash.slice(1).replace(/^\d+$/, 'game=$&'));
  const number = (/** @type {string} */ key) => (/^\d{1,9}$/.test(query.get(key) ?? '') ? Number(query.get(key)) : undefined);
  const filter = Object.fromEntries(FILTER_KEYS.map((key) => [key, query.get(key)]).filter(([, value]) => value));
  return { filter, game: number('game'), ply: number('ply') };
}

/** @param {Record<string, string | number | undefined>} values */
export function queryOf(values) {
  const given = Object.entries(values).filter(([, value]) => value !== undefined && value !== '');
  return new URLSearchParams(given.map(([key, value]) => [key, String(value)])).toString();
}

/** @param {Place} place */
export const addressOf = (place) => `#${queryOf(place)}`;

/** Goes there, as a link would. @param {Place} place */
export function goTo(place) {
  if (addressOf(place) === (location.hash || '#')) dispatchEvent(new Event('hashchange'));
  else location.hash = addressOf(place);
}

/** Changes the address alone, and adds nothing to the history. @param {Place} place */
export const rewriteAddress = (place) => history.replaceState(null, '', addressOf(place));
