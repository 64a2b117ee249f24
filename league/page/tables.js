// The results: standings, crosstable, a match's figures, and its SPRT's LLR graph.
import { byId, fill, h, svg } from '../../common/web/page/dom.js';

/** @typedef {import('./types.js').Report} Report */
/** @typedef {import('./types.js').Engine} Engine */
/** @typedef {import('./types.js').Results} Results */

/** @param {number | null} elo @param {string} [infinite] */
const signed = (elo, infinite = '') => (elo === null ? infinite : `${Math.round(elo) < 0 ? '−' : '+'}${Math.abs(Math.round(elo))}`);
/** @param {number} share */
const percent = (share) => `${(100 * share).toFixed(1)} %`;
/** @param {Results} results */
const wdl = ({ wins, draws, losses }) => `${wins}-${draws}-${losses}`;
/** @param {Record<string, number>} counts */
const listCounts = (counts) => Object.entries(counts).filter(([, n]) => n > 0).map(([kind, n]) => `${kind} ${n}`).join(', ');
/** @param {string | number} text */
const numberCell = (text) => h('td', { class: 'number' }, text);
/** @param {Report} report */
const ranked = (report) => [...report.engines].sort((a, b) => a.rank - b.rank);

/** @param {Engine} engine */
function nameCell({ name, limits, url }) {
  return h('td', { class: 'name', title: limits }, /^https?:\/\//i.test(url ?? '') ? h('a', { href: url, rel: 'noreferrer' }, name) : name);
}

/** @param {Report} report */
function showStandings(report) {
  const isLeague = report.engines[0].league_elo !== undefined;
  const heads = ['Elo', 'Games', 'Points', 'Score', 'W-D-L'].map((text) => h('th', { class: 'number' }, text));
  const rows = ranked(report).map((engine) => h('tr', {}, numberCell(engine.rank), nameCell(engine),
    numberCell(engine.league_elo ?? `${signed(engine.elo)}${engine.margin === null ? '' : ` ± ${Math.round(engine.margin)}`}`),
    numberCell(engine.games), numberCell(engine.points), numberCell(engine.games > 0 ? percent(engine.points / engine.games) : ''),
    numberCell(wdl(engine))));
  fill(byId('standings'), h('h2', {}, 'Standings'),
    h('div', { class: 'scrolls' }, h('table', {},
      h('thead', {}, h('tr', {}, h('td'), h('th', {}, 'Engine'), heads)), h('tbody', {}, rows))),
    report.engines.filter(({ faults }) => listCounts(faults)).map(({ name, faults }) => h('p', { class: 'error name' }, `Faults of ${name}: ${listCounts(faults)}`)),
    h('p', { class: 'muted' }, !isLeague && 'Ratings have a mean of zero. ', report.played > 0 && `Endings: ${listCounts(report.endings)}.`));
}

/** @param {Report} report */
function showCrosstable(report) {
  const order = ranked(report);
  const cell = (/** @type {Results} */ results) => results.games === 0 ? h('td', { class: 'cell muted' }, '·')
    : h('td', { class: `cell ${results.wins > results.losses ? 'ahead' : results.wins < results.losses ? 'behind' : ''}` }, wdl(results));
  const rows = order.map((engine) => h('tr', {}, numberCell(engine.rank), nameCell(engine),
    order.map((other) => cell(engine.against[report.engines.indexOf(other)]))));
  fill(byId('crosstable'), h('h2', {}, 'Crosstable'), h('div', { class: 'scrolls' }, h('table', {},
    h('thead', {}, h('tr', {}, h('td'), h('th', {}, 'W-D-L'), order.map(({ rank, name }) => h('th', { class: 'cell', title: name }, rank)))),
    h('tbody', {}, rows))));
}

/** @param {string} label @param {string} value @param {string} [note] */
const figure = (label, value, note) =>
  h('div', { class: 'figure' }, h('span', { class: 'muted' }, label), h('strong', {}, value), h('span', { class: 'muted' }, note));

/** @param {Report} report */
function showMatch({ match, engines: [first, second] }) {
  byId('match').hidden = !match;
  if (!match) return;
  const most = Math.max(...first.pairs);
  fill(byId('match'), h('h2', {}, `${first.name} against ${second.name}`),
    h('div', { class: 'figures' },
      figure('Elo', signed(match.elo, first.wins > 0 ? '+∞' : '−∞'), `95 %: ${signed(match.low, '−∞')} to ${signed(match.high, '+∞')}`),
      figure('Score', percent(first.points / first.games), wdl(first)),
      figure('LOS', percent(match.los), 'likelihood of superiority')),
    h('div', { class: 'pairs', role: 'img', 'aria-label': `Pairs of games by points: ${first.pairs.join(', ')}` },
      first.pairs.map((count, index) => h('div', {}, count, h('div', { class: 'bar', style: { height: `${(48 * count) / most}px` } }),
        h('span', { class: 'muted' }, ['0', '½', '1', '1½', '2'][index])))),
    h('p', { class: 'muted caption' }, `Ptnml(0-2): [${first.pairs.join(', ')}], the pairs of games by the first engine’s points`));
}

/** @param {Report} report */
function showSprt({ sprt }) {
  byId('sprt').hidden = !sprt;
  if (!sprt) return;
  const points = [[0, 0], ...sprt.course.map((llr, index) => [(index + 1) * sprt.stride, llr]), [sprt.pairs, sprt.llr]];
  const reach = 1.15 * Math.max(sprt.upper, -sprt.lower, ...points.map(([, llr]) => Math.abs(llr)));
  const y = (/** @type {number} */ llr) => (50 - (50 * llr) / reach).toFixed(2);
  const level = (/** @type {number} */ llr, /** @type {string} */ kind) => svg('path', { class: kind, d: `M0 ${y(llr)}H1000` });
  const verdict = { elo1: 'H1 accepted', elo0: 'H0 accepted', none: 'undecided' }[sprt.accepts ?? 'none'];
  fill(byId('sprt'), h('h2', {}, `SPRT [${sprt.elo0}, ${sprt.elo1}]: ${verdict}`),
    h('p', {}, `LLR ${sprt.llr.toFixed(2)} after ${sprt.pairs} pairs; the bounds are ${sprt.lower.toFixed(2)} and ${sprt.upper.toFixed(2)}.`),
    svg('svg', { class: 'score-graph course', role: 'img', 'aria-label': 'The LLR by pairs', viewBox: '0 0 1000 100', preserveAspectRatio: 'none' },
      level(0, 'axis'), level(sprt.upper, 'bound pass'), level(sprt.lower, 'bound fail'),
      svg('path', { class: 'line', d: `M${points.map(([pairs, llr]) => `${(1000 * pairs) / Math.max(1, sprt.pairs)} ${y(llr)}`).join('L')}` })));
}

/** @param {Report} report */
export function showResults(report) {
  const { settings, played, scheduled, sprt, engines } = report;
  document.title = settings.event ?? (engines.length === 2 ? `${engines[0].name} – ${engines[1].name}` : `League ${settings.format}`);
  fill(byId('title'), document.title);
  fill(byId('about'), [settings.site, settings.game, settings.rules && `${settings.rules} rules`,
    [...new Set(engines.map(({ limits }) => limits))].join(' / '), settings.shard && `shard ${settings.shard}`,
    sprt ? `${played} games` : `${played} of ${scheduled} games`].filter(Boolean).join(' · '));
  Object.assign(byId('progress'), { max: Math.max(1, scheduled), value: played, hidden: Boolean(sprt) || played >= scheduled });
  for (const show of [showMatch, showSprt, showStandings, showCrosstable]) show(report);
}
