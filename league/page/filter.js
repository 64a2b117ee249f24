// Which games are wanted. The words are those of `league games`, whose league/results/game_filter.cpp is the twin of
// `matcher`: a saved page has no program to ask.

/** @typedef {import('./types.js').Report} Report */
/** @typedef {{ engine?: string, opponent?: string, side?: string, outcome?: string, ending?: string }} Filter */

export const FILTER_KEYS = /** @type {const} */ (['engine', 'opponent', 'side', 'outcome', 'ending']);

/** How a filter names each engine: by its name, or by its place if names repeat. @param {Report} report */
export function engineKeys({ engines }) {
  const names = engines.map(({ name }) => name);
  return new Set(names).size === names.length ? names : names.map((_, index) => String(index + 1));
}

/**
 * @param {Filter} filter
 * @param {Report} report
 * @returns {(game: import('./types.js').Summary) => boolean}
 */
export function matcher(filter, report) {
  const [engine, opponent] = [filter.engine, filter.opponent].map((key) => engineKeys(report).indexOf(key ?? ''));
  const endings = filter.ending === 'fault' ? Object.keys(report.engines[0].faults) : [filter.ending];
  return ({ players, result, termination }) => {
    const side = players.indexOf(engine);
    const winner = ['1-0', '0-1'].indexOf(result);
    const outcomes = winner < 0 ? ['draw'] : ['decisive', result, winner === side ? 'win' : 'loss'];
    return (engine < 0 || side >= 0) && (opponent < 0 || players.includes(opponent))
      && (!filter.side || filter.side === ['red', 'black'][side]) && (!filter.outcome || outcomes.includes(filter.outcome))
      && (!filter.ending || endings.includes(termination));
  };
}
