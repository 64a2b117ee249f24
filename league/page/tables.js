// The results: warnings, a match's figures, its SPRT, the standings and the crosstable. Each count links to its games.
import { byId, fill, h } from '../../common/web/page/dom.js';
import { t } from '../../common/web/page/translation.js';
import { addressOf } from './address.js';
import { Chart } from './chart.js';
import { engineKeys } from './filter.js';
import { count, optionalCell, percent, sideNames } from './words.js';

/** @typedef {import('./filter.js').Filter} Filter */
/** @typedef {import('./types.js').Overview} Overview */
/** @typedef {import('./types.js').Report} Report */
/** @typedef {import('./types.js').Engine} Engine */
/** @typedef {import('./types.js').Results} Results */
/** @typedef {import('../../common/web/page/dom.js').Leaf} Leaf */

/** @param {number} value @param {number} digits */
const withSign = (value, digits) => `${value < 0 ? '−' : '+'}${Math.abs(value).toFixed(digits)}`;
/** @param {number | null} elo @param {string} [infinite] */
const signed = (elo, infinite = '') => (elo === null ? infinite : withSign(elo, 1));
/** @param {...Leaf} content */
const numberCell = (...content) => h('td', { class: 'number' }, content);
/** @param {Report} report */
const ranked = (report) => [...report.engines].sort((a, b) => a.rank - b.rank);
/** @param {Report} report @param {Engine} engine */
const keyOf = (report, engine) => engineKeys(report)[report.engines.indexOf(engine)];
/** @param {Filter} filter @param {string | number} text @param {string} [title] */
const link = (filter, text, title) => h('a', { class: 'to-games', href: addressOf(filter), title }, text);
/** @param {Leaf[]} items @param {string} separator */
const joined = (items, separator) => items.flatMap((item, index) => (index > 0 ? [separator, item] : [item]));

/** @param {Omit<Results, 'pairs'>} results @param {Filter} filter @param {string[]} [outcomes] */
function wdl({ wins, draws, losses }, filter, outcomes = ['win', 'draw', 'loss']) {
  const titles = [t('Wins'), t('Draws'), t('Losses')];
  return joined([wins, draws, losses].map((number, index) => (number > 0 ? link({ ...filter, outcome: outcomes[index] }, number, titles[index]) : 0)), '-');
}

/** @param {Overview} overview @param {Record<string, number>} counts @param {Filter} filter */
const endingLinks = ({ notes }, counts, filter) => joined(Object.entries(counts).filter(([, number]) => number > 0)
  .map(([ending, number]) => link({ ...filter, ending }, `${notes.endings[ending]} ${number}`)), ', ');

/** @param {Report} report @param {Engine} engine */
function nameCell(report, engine) {
  const { name, limits, url } = engine;
  return h('td', { class: 'name' }, link({ engine: keyOf(report, engine) }, name, limits),
    /^https?:\/\//i.test(url ?? '') && [' ', h('a', { href: url, rel: 'noreferrer', title: t('Home page') }, '↗')]);
}

/** @param {Overview} overview */
function showStandings(overview) {
  const { report } = overview;
  const isLeague = report.engines[0].league_elo !== undefined;
  // Ratings around a mean of zero would give each engine of a match half of the difference that stands above.
  const isRated = isLeague || report.engines.length > 2;
  const heads = [isRated && h('th', { class: 'number' }, 'Elo'), optionalCell('th', t('Games')), h('th', { class: 'number' }, t('Points')),
    optionalCell('th', '%'), h('th', { class: 'number' }, t('W-D-L'))];
  const rows = ranked(report).map((engine) => h('tr', {}, numberCell(engine.rank), nameCell(report, engine),
    isRated && numberCell(engine.league_elo ?? signed(engine.elo), !isLeague && engine.margin !== null && h('span', { class: 'muted' }, ` ±${Math.round(engine.margin)}`)),
    optionalCell('td', engine.games), numberCell(engine.points), optionalCell('td', engine.games > 0 && ((100 * engine.points) / engine.games).toFixed(1)),
    numberCell(...wdl(engine, { engine: keyOf(report, engine) }))));
  const fact = (/** @type {string} */ name, /** @type {Leaf[]} */ content, kind = '') =>
    content.length > 0 && h('div', { class: kind }, h('dt', {}, name), h('dd', {}, content));
  fill(byId('standings'), h('h2', {}, t('Standings')),
    h('div', { class: 'scrolls' }, h('table', {}, h('thead', {}, h('tr', {}, h('td'), h('th', {}, t('Engine')), heads)), h('tbody', {}, rows))),
    isRated && !isLeague && h('p', { class: 'muted caption' }, t('Ratings have a mean of zero; ± is the 95 % interval.')),
    report.played > 0 && h('dl', {},
      report.engines.map((engine) => fact(t('Faults of {}', engine.name), endingLinks(overview, engine.faults, { engine: keyOf(report, engine), outcome: 'loss' }), 'error')),
      fact(sideNames(report)[0], [...wdl(report.first_side, {}, ['1-0', 'draw', '0-1']), `, ${percent(report.first_side.points / report.played)}`]),
      fact(t('Length'), [t('{} plies on average', Math.round(report.mean_plies))]),
      fact(t('Endings'), endingLinks(overview, report.endings, {}))));
}

/** @param {Overview} overview */
function showCrosstable({ report }) {
  byId('crosstable').hidden = report.engines.length === 2;
  const order = ranked(report);
  const keys = engineKeys(report);
  const cell = (/** @type {number} */ engine, /** @type {number} */ opponent) => {
    const { games, wins, draws, losses } = report.engines[engine].against[opponent];
    return games === 0 ? h('td', { class: 'cell muted' }, '·') : h('td', { class: `cell ${wins > losses ? 'ahead' : wins < losses ? 'behind' : ''}` },
      link({ engine: keys[engine], opponent: keys[opponent] }, `${wins}-${draws}-${losses}`, t('{} against {}', report.engines[engine].name, report.engines[opponent].name)));
  };
  const places = order.map((engine) => report.engines.indexOf(engine));
  const rows = order.map((engine, row) => h('tr', {}, numberCell(engine.rank), nameCell(report, engine), places.map((other) => cell(places[row], other))));
  fill(byId('crosstable'), h('h2', {}, t('Crosstable')), h('div', { class: 'scrolls' }, h('table', {},
    h('thead', {}, h('tr', {}, h('td'), h('th', {}, t('W-D-L')), order.map(({ rank, name }) => h('th', { class: 'cell', title: name }, rank)))),
    h('tbody', {}, rows))));
}

/** @param {string} label @param {string | Leaf[]} value @param {Leaf[]} note @param {string} [title] */
const figure = (label, value, note, title) =>
  h('div', { class: 'figure', title }, h('span', { class: 'muted' }, label), h('strong', {}, value), h('span', { class: 'muted caption' }, note));

/** @param {Overview} overview */
function showMatch({ report }) {
  const { match, engines: [first, second] } = report;
  byId('match').hidden = !match;
  if (!match) return;
  const interval = (/** @type {number | null} */ low, /** @type {number | null} */ high) => [t('{} to {}', signed(low, '−∞'), signed(high, '+∞'))];
  const { nelo, nelo_margin: margin } = match;
  const most = Math.max(...first.pairs);
  fill(byId('match'), h('h2', {}, t('{} against {}', first.name, second.name)),
    h('div', { class: 'figures' },
      figure('Elo', signed(match.elo, first.wins > 0 ? '+∞' : '−∞'), interval(match.low, match.high), t('The difference, and its 95 % interval')),
      nelo !== null && margin !== null && figure('nElo', signed(nelo), interval(nelo - margin, nelo + margin), t('Normalised Elo, and its 95 % interval')),
      figure(t('W-D-L'), wdl(first, { engine: keyOf(report, first) }), [percent(first.points / first.games)])),
    h('div', { class: 'row pentanomial', title: t('The pairs of games, by the points of the first engine') },
      h('div', { class: 'pairs', 'aria-hidden': true }, first.pairs.map((number, index) => h('div', {},
        h('div', { class: 'bar', style: { height: `${(28 * number) / most}px` } }), h('span', { class: 'muted caption' }, ['0', '½', '1', '1½', '2'][index])))),
      h('div', {}, h('p', { title: t('The likelihood of superiority') }, `LOS: ${percent(match.los)}`), h('p', {}, `Ptnml(0-2): [${first.pairs.join(', ')}]`))));
}

/** @param {Overview} overview */
function showSprt({ report: { sprt }, notes }) {
  byId('sprt').hidden = !sprt;
  if (!sprt) return;
  const points = [[0, 0], ...sprt.course.map((llr, index) => [(index + 1) * sprt.stride, llr]), [sprt.pairs, sprt.llr]];
  const reach = 1.15 * Math.max(sprt.upper, -sprt.lower, ...points.map(([, llr]) => Math.abs(llr)));
  const chart = new Chart(t('The LLR by pairs of games'));
  chart.show({
    lines: [{ kind: 'course', points }],
    levels: [{ value: sprt.upper, text: withSign(sprt.upper, 2), kind: 'pass' }, { value: 0, text: '0', kind: 'zero' },
      { value: sprt.lower, text: withSign(sprt.lower, 2), kind: 'fail' }],
    placeOf: (llr) => 50 - (50 * llr) / reach,
    last: sprt.pairs,
  });
  fill(byId('sprt'), h('h2', {}, `SPRT [${sprt.elo0}, ${sprt.elo1}] ${sprt.model === 'normalized' ? 'nElo' : 'Elo'}: `,
    h('span', { class: { elo1: 'pass', elo0: 'fail', none: '' }[sprt.accepts ?? 'none'] }, notes.verdict)),
  h('p', {}, `LLR ${sprt.llr.toFixed(2)} (${sprt.lower.toFixed(2)}, ${sprt.upper.toFixed(2)})`, h('span', { class: 'muted' }, ' · ', t('Pairs: {}', count(sprt.pairs)))),
  chart.element);
}

/** @param {Overview} overview */
function showHeading({ report, notes }) {
  const { settings, played, scheduled, sprt, engines } = report;
  const format = settings.format === 'gauntlet' ? t('Gauntlet') : t('Round robin');
  document.title = settings.event ?? (engines.length === 2 ? `${engines[0].name} – ${engines[1].name}` : format);
  fill(byId('title'), document.title);
  fill(byId('about'), [settings.site, settings.game === 'chess' ? t('Chess') : t('Xiangqi'), settings.rules && t('{} rules', settings.rules),
    [...new Set(engines.map(({ limits }) => limits))].join(' / '),
    sprt ? t('Games: {}', count(played)) : t('{} of {} games', count(played), count(scheduled))].filter(Boolean).join(' · '));
  Object.assign(byId('progress'), { max: Math.max(1, scheduled), value: played, title: t('Games played'), hidden: Boolean(sprt) || played >= scheduled });
  fill(byId('warnings'), notes.warnings.map((warning) => h('p', {}, t('Warning: {}', warning)))).hidden = notes.warnings.length === 0;
}

/** @param {Overview} overview */
export function showResults(overview) {
  for (const show of [showHeading, showMatch, showSprt, showStandings, showCrosstable]) show(overview);
}
