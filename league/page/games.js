// The list of finished games, a few at a time, under its filter.
import { fill, h } from '../../common/web/page/dom.js';
import { icon } from '../../common/web/page/icons.js';
import { t } from '../../common/web/page/translation.js';
import { addressOf, goTo } from './address.js';
import { engineKeys, FILTER_KEYS } from './filter.js';
import { count, optionalCell, resultText, sideNames } from './words.js';

/** @typedef {import('./filter.js').Filter} Filter */
/** @typedef {import('./types.js').Overview} Overview */
/** @typedef {import('./types.js').Summary} Summary */

const ROWS = 20;

/**
 * For each key its label, and its values with their texts. Some make sense only for one engine.
 * @param {Overview} overview @param {string | undefined} engine
 * @returns {Record<keyof Filter, { label: string, values: string[][] }>}
 */
function choices({ report, notes }, engine) {
  const engines = engineKeys(report).map((key, index) => [key, report.engines[index].name]);
  const [first, second] = sideNames(report);
  return {
    engine: { label: t('Engine'), values: engines },
    opponent: { label: t('Opponent'), values: engines.filter(([key]) => key !== engine) },
    side: { label: t('Side'), values: engine ? [['red', first], ['black', second]] : [] },
    outcome: {
      label: t('Outcome'),
      values: [...(engine ? [['win', t('Wins')], ['loss', t('Losses')]] : []), ['draw', t('Draws')], ['decisive', t('Decisive')], ['1-0', '1-0'], ['0-1', '0-1']],
    },
    ending: { label: t('Ending'), values: [['fault', t('Any fault')], ...Object.entries(notes.endings)] },
  };
}

/**
 * Leaves out what this event does not have.
 * @param {Filter} filter @param {Overview} overview
 * @returns {Filter}
 */
export function possibleFilter(filter, overview) {
  const all = choices(overview, engineKeys(overview.report).find((key) => key === filter.engine));
  return Object.fromEntries(FILTER_KEYS.filter((key) => all[key].values.some(([value]) => value === filter[key])).map((key) => [key, filter[key]]));
}

export class GameList {
  /** @type {Filter} */
  filter = {};
  /** @type {Summary[]} those on show */
  games = [];
  #filters = h('div', { class: 'filters' });
  #body = h('tbody');
  #pager = h('div', { class: 'row pager' });
  #found = h('span', { class: 'muted found', role: 'status' });
  #total = 0;
  #page = 0;
  #requests = 0;
  /** @type {number | undefined} */
  #marked;

  /**
   * @param {HTMLElement} panel @param {import('./source.js').Source} source @param {Overview} overview
   * @param {{ open: (number: number) => void, attempt: (action: () => unknown) => unknown }} actions
   */
  constructor(panel, source, overview, actions) {
    this.source = source;
    this.overview = overview;
    this.actions = actions;
    const wanted = h('input', { type: 'number', min: 1, max: 100_000_000, required: true, 'aria-label': t('Game number'), placeholder: t('Number') });
    const submit = (/** @type {Event} */ event) => {
      event.preventDefault();
      wanted.blur(); // so that the keys step through the game
      actions.open(wanted.valueAsNumber);
    };
    const [first, second] = sideNames(overview.report);
    const heads = [...[t('Game'), first, t('Result'), second].map((text) => h('th', {}, text)), optionalCell('th', t('Plies')), h('th', {}, t('Ending'))];
    fill(panel, h('div', { class: 'row head' }, h('h2', {}, t('Games')), this.#found, h('form', { class: 'row', onsubmit: submit }, wanted, h('button', {}, t('Show')))),
      this.#filters, h('div', { class: 'scrolls' }, h('table', {}, h('thead', {}, h('tr', {}, heads)), this.#body)), this.#pager);
  }

  get #lastPage() {
    return Math.max(0, Math.ceil(this.#total / ROWS) - 1);
  }

  /** @param {Filter} filter */
  async setFilter(filter) {
    this.filter = filter;
    const all = choices(this.overview, filter.engine);
    const focused = this.#filters.querySelector('select:focus')?.getAttribute('name');
    const keys = FILTER_KEYS.filter((key) => key !== 'opponent' || this.overview.report.engines.length > 2);
    fill(this.#filters, keys.map((key) => {
      const onchange = (/** @type {any} */ event) => goTo(possibleFilter({ ...filter, [key]: event.target.value }, this.overview));
      const { label, values } = all[key];
      return h('label', {}, h('span', { class: 'muted' }, label), h('select', { name: key, 'aria-label': label, disabled: values.length === 0, onchange },
        [['', t('All')], ...values].map(([value, text]) => h('option', { value, selected: value === (filter[key] ?? '') }, text))));
    }));
    /** @type {HTMLElement | null} */ (this.#filters.querySelector(`[name="${focused}"]`))?.focus();
    await this.#turnTo(0);
  }

  /** Shows the games that have been added. The last page stays the last. @param {Overview} overview */
  async update(overview) {
    const wasLast = this.#page === this.#lastPage;
    this.overview = overview;
    await this.#turnTo(this.#page);
    if (wasLast && this.#page < this.#lastPage) await this.#turnTo(this.#lastPage);
  }

  /** @param {number | undefined} number the game on the board */
  mark(number) {
    this.#marked = number;
    this.games.forEach((game, index) => this.#body.children[index].setAttribute('aria-current', String(game.number === number)));
  }

  /** Opens the game after or before the marked one. @param {1 | -1} by */
  async step(by) {
    const index = this.games.findIndex(({ number }) => number === this.#marked);
    let game = /** @type {Summary | undefined} */ (this.games[index < 0 ? 0 : index + by]);
    if (!game && this.#page + by >= 0 && this.#page + by <= this.#lastPage) {
      await this.#turnTo(this.#page + by);
      game = this.games.at(by > 0 ? 0 : -1);
    }
    if (game) this.actions.open(game.number);
  }

  /** @param {number} page */
  async #turnTo(page) {
    const request = ++this.#requests;
    this.#page = page;
    const { total, games } = await this.source.list(this.filter, page * ROWS, ROWS);
    if (request !== this.#requests) return;
    this.#total = total;
    const isFiltered = Object.keys(this.filter).length > 0;
    fill(this.#found, isFiltered && [t('{} of {} games match', count(total), count(this.overview.report.played)), ' ', h('a', { href: '#' }, t('Show all'))]);
    this.#showPager();
    // Rows that have not changed stay, so that no click is lost while games are added.
    const keyOf = (/** @type {Summary} */ { number }) => addressOf({ ...this.filter, game: number });
    const rows = new Map([...this.#body.rows].map((row) => [row.querySelector('a')?.getAttribute('href'), row]));
    const wanted = games.map((game) => rows.get(keyOf(game)) ?? this.#row(game, keyOf(game)));
    for (const row of rows.values()) if (!wanted.includes(row)) row.remove();
    wanted.forEach((row, index) => this.#body.rows[index] !== row && this.#body.insertBefore(row, this.#body.rows[index] ?? null));
    this.games = games;
    this.mark(this.#marked);
  }

  #showPager() {
    const [page, last] = [this.#page, this.#lastPage];
    const place = `${page + 1} / ${last + 1}`;
    if (this.#pager.textContent === place) return;
    const turn = (/** @type {import('../../common/web/page/icons.js').Icon} */ picture, /** @type {string} */ label, /** @type {number} */ target) =>
      h('button', { title: label, 'aria-label': label, disabled: target === page || target < 0 || target > last, onclick: () => this.actions.attempt(() => this.#turnTo(target)) }, icon(picture));
    fill(this.#pager, last > 0 && [turn('first', t('First page'), 0), turn('previous', t('Previous page'), page - 1), h('span', { class: 'muted' }, place),
      turn('next', t('Next page'), page + 1), turn('last', t('Last page'), last)]);
  }

  /** @param {Summary} game @param {string} href */
  #row({ number, players, result, plies, termination }, href) {
    const { report, notes } = this.overview;
    const name = (/** @type {number} */ side) => h('td', { class: result === ['1-0', '0-1'][side] ? 'name winner' : 'name' }, report.engines[players[side]].name);
    const onclick = (/** @type {MouseEvent} */ event) => {
      if (event.ctrlKey || event.metaKey || event.shiftKey) return;
      event.preventDefault();
      this.actions.open(number);
    };
    return h('tr', { onclick }, h('td', {}, h('a', { href, 'aria-label': t('Game {}', number) }, number)), name(0), h('td', {}, resultText(result)), name(1),
      optionalCell('td', plies), h('td', { class: termination in report.engines[0].faults ? 'error' : null }, notes.endings[termination]));
  }
}
