// Where the games come from: the server, or the files of a saved report.
import { fetchJson, h } from '../../common/web/page/dom.js';
import { t } from '../../common/web/page/translation.js';
import { queryOf } from './address.js';
import { matcher } from './filter.js';

/** @typedef {import('./types.js').Game} Game */
/** @typedef {import('./types.js').Summary} Summary */
/**
 * @typedef {object} Source
 * @property {(filter: import('./filter.js').Filter, skip: number, count: number) => Promise<{ total: number, games: Summary[] }>} list
 * @property {(number: number) => Promise<Game>} game
 */

/** @type {Source} */
export const serverSource = {
  list: (filter, skip, count) => fetchJson(`/api/games?${queryOf({ ...filter, skip, count })}`),
  game: (number) => fetchJson(`/api/game?number=${number}`),
};

/**
 * @param {string} address
 * @returns {Promise<Game[]>}
 */
function loadGames(address) {
  return new Promise((resolve, reject) => {
    const onerror = () => reject(new Error(t('The file {} is missing from this report.', address.split('?')[0])));
    const script = h('script', { src: address, onerror, onload: (event) => resolve(event.target.leagueGames ?? []) });
    document.head.append(script);
    script.remove();
  });
}

/**
 * @param {import('./types.js').Saved} saved
 * @returns {Source}
 */
export function savedSource(saved) {
  /** @type {Summary[]} */
  const all = saved.index.map(([number, round, red, black, result, termination, plies, opening]) =>
    ({ number, round, players: [red, black], result, termination, plies, opening_number: opening }));
  const files = new Map([[0, saved.games]]);
  return {
    async list(filter, skip, count) {
      const games = all.filter(matcher(filter, saved.report));
      return { total: games.length, games: games.slice(skip, skip + count) };
    },
    async game(number) {
      const file = Math.floor(all.findIndex((game) => game.number === number) / saved.games_per_file);
      if (file >= 0 && !files.has(file)) files.set(file, await loadGames(saved.files[file - 1]));
      const game = files.get(file)?.find((other) => other.number === number);
      if (!game) throw new Error(t('Game {} is not in this report.', number));
      return game;
    },
  };
}
