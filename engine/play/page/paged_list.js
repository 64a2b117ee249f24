// A list of any length. It fetches its items a page at a time, and has elements only for the rows in sight.
import { h } from '../../../common/web/page/dom.js';
import { coalesced } from './session.js';

const PAGE = 100;
/** In pixels. */
const ROW = 52;
const SPARE_ROWS = 6;

/** @template Item */
export class PagedList {
  #body = h('div');
  element = h('div', { class: 'paged', onscroll: () => this.#draw() }, this.#body);
  #total = 0;
  /** @type {Map<number, Item[]>} */
  #pages = new Map();
  /** @type {Map<number, HTMLElement>} */
  #rows = new Map();
  /** Counts the calls of `reload`, and the last of them whose answer is shown. */
  #wanted = 0;
  #shown = 0;
  #source;

  /**
   * @param {object} source
   * @param {(from: number, count: number) => Promise<{ total: number, items: Item[] } | null>} source.fetch
   * @param {(item: Item) => HTMLElement} source.row
   * @param {(total: number) => void} source.onTotal
   */
  constructor(source) {
    this.#source = source;
    this.element.style.setProperty('--row', `${ROW}px`);
    new ResizeObserver(() => this.#draw()).observe(this.element);
  }

  /** The old rows stay until the new ones have come. */
  reload() {
    this.#wanted += 1;
    return this.#load();
  }

  /** @param {number} index */
  reveal(index) {
    const { scrollTop, clientHeight } = this.element;
    if (index * ROW < scrollTop || (index + 1) * ROW > scrollTop + clientHeight) this.element.scrollTop = (index + 0.5) * ROW - clientHeight / 2;
  }

  /** The first row in sight, and the one after the last. */
  #range() {
    const { scrollTop, clientHeight } = this.element;
    return [Math.max(0, Math.floor(scrollTop / ROW) - SPARE_ROWS), Math.min(this.#total, Math.ceil((scrollTop + clientHeight) / ROW) + SPARE_ROWS)];
  }

  #load = coalesced(async () => {
    const wanted = this.#wanted;
    const [first, end] = this.#range();
    const pages = [first, Math.max(first, end - 1)].map((index) => Math.floor(index / PAGE));
    const page = wanted === this.#shown ? pages.find((number) => !this.#pages.has(number)) : pages[0];
    if (page === undefined) return;
    const answer = await this.#source.fetch(page * PAGE, PAGE);
    if (!answer) return;
    if (wanted !== this.#shown) {
      this.#shown = wanted;
      this.#pages.clear();
      this.#rows.clear();
      this.#body.replaceChildren();
    }
    this.#pages.set(page, answer.items);
    this.#total = answer.total;
    this.#body.style.setProperty('height', `${ROW * answer.total}px`);
    this.#source.onTotal(answer.total);
    this.#draw();
  });

  #draw() {
    const [first, end] = this.#range();
    for (const [index, row] of this.#rows) {
      if (index >= first && index < end) continue;
      row.remove();
      this.#rows.delete(index);
    }
    /** @type {HTMLElement | undefined} */
    let previous;
    let missing = false;
    for (let index = first; index < end; index += 1) {
      const page = this.#pages.get(Math.floor(index / PAGE));
      missing ||= !page;
      if (page?.[index % PAGE] && !this.#rows.has(index)) {
        const row = this.#source.row(page[index % PAGE]);
        row.style.setProperty('top', `${ROW * index}px`);
        this.#rows.set(index, row);
        if (previous) previous.after(row);
        else this.#body.prepend(row);
      }
      previous = this.#rows.get(index) ?? previous;
    }
    if (missing) this.#load();
  }
}
