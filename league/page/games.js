// The list of finished games, a few at a time.
import { fill, h } from '../../common/web/page/dom.js';

/** @typedef {import('./types.js').Summary} Summary */
/**
 * @typedef {object} Source
 * @property {(skip: number, count: number) => Promise<Summary[]>} list
 * @property {(number: number) => Promise<import('./types.js').Game>} game
 * @property {string} [earlier] the file that has the games before these
 * @property {string} [later]
 */

const ROWS = 20;

export class GameList {
  #body = h('tbody');
  #pager = h('span', { class: 'row' });
  #total = -1;
  #page = 0;
  /** @type {string[]} */
  #names = [];

  /** @param {HTMLElement} panel @param {Source} source @param {(number: number) => void} open @param {string} firstSide */
  constructor(panel, source, open, firstSide) {
    this.source = source;
    this.open = open;
    const wanted = h('input', { type: 'number', min: 1, required: true, 'aria-label': 'Game number', placeholder: 'Number' });
    const submit = (/** @type {Event} */ event) => {
      event.preventDefault();
      open(wanted.valueAsNumber);
    };
    fill(panel, h('div', { class: 'row head' }, h('h2', {}, 'Games'), this.#pager, h('form', { class: 'row', onsubmit: submit }, wanted, h('button', {}, 'Show'))),
      h('div', { class: 'scrolls' }, h('table', {},
        h('thead', {}, h('tr', {}, ['Game', 'Round', firstSide, 'Result', 'Black', 'Plies', 'Ending'].map((text) => h('th', {}, text)))), this.#body)));
  }

  /**
   * While games are being added, the last page stays the last.
   * @param {number} total @param {string[]} names @param {boolean} follows
   */
  async show(total, names, follows) {
    if (total === this.#total) return;
    const wasLast = (this.#page + 1) * ROWS >= this.#total;
    this.#total = total;
    this.#names = names;
    await this.#turnTo(follows && wasLast ? Infinity : this.#page);
  }

  /** @param {number} wanted */
  async #turnTo(wanted) {
    const last = Math.max(0, Math.ceil(this.#total / ROWS) - 1);
    const page = (this.#page = Math.max(0, Math.min(wanted, last)));
    const games = await this.source.list(page * ROWS, ROWS);
    if (page !== this.#page) return;
    const turn = (/** @type {string} */ text, /** @type {number} */ target) =>
      h('button', { disabled: target === page || target < 0 || target > last, onclick: () => this.#turnTo(target) }, text);
    const { earlier, later } = this.source;
    fill(this.#pager, earlier && h('a', { href: earlier }, 'Earlier games'),
      last > 0 && [turn('First', 0), turn('Previous', page - 1), h('span', { class: 'muted' }, `${page + 1} / ${last + 1}`), turn('Next', page + 1), turn('Last', last)],
      later && h('a', { href: later }, 'Later games'));
    fill(this.#body, games.map(({ number, round, players, result, plies, termination, reason }) => h('tr', { onclick: () => this.open(number) },
      h('td', {}, h('button', { class: 'link', 'aria-label': `Game ${number}` }, number)), h('td', {}, round),
      h('td', { class: 'name' }, this.#names[players[0]]), h('td', {}, result.replace('1/2-1/2', '½-½')),
      h('td', { class: 'name' }, this.#names[players[1]]), h('td', {}, plies), h('td', { title: reason }, termination))));
  }
}
