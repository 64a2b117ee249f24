// A long list of which only the rows near the window are in the document. A row's height is a guess until it is drawn.
import { h } from './dom.js';

/** How far beyond the window rows are drawn, in pixels. */
const MARGIN = 600;

/** @typedef {{ row: number, offset: number }} Anchor the window's top is `offset` pixels below this row's */

export class RowWindow {
  #scroller;
  #drawRow;
  #list = h('div');
  #heights = new Float64Array(0);
  /** Where each row starts, and where the last one ends. */
  #tops = new Float64Array(1);
  /** @type {Map<number, HTMLElement>} */
  #drawn = new Map();

  /**
   * @param {HTMLElement} scroller
   * @param {(row: number) => HTMLElement} drawRow a row has no margin above or below
   */
  constructor(scroller, drawRow) {
    this.#scroller = scroller;
    this.#drawRow = drawRow;
    scroller.replaceChildren(this.#list);
    scroller.addEventListener('scroll', () => this.draw(), { passive: true });
  }

  /** @returns {Anchor} */
  get anchor() {
    const top = this.#scroller.scrollTop;
    const row = this.#rowAt(top);
    return { row, offset: top - this.#tops[row] };
  }

  /**
   * Replaces all rows. The row at the window's top keeps its number and its place.
   * @param {number} count
   * @param {(row: number, earlier: number | undefined) => number} guessHeight
   */
  reset(count, guessHeight) {
    const { row, offset } = this.anchor;
    const earlier = this.#heights;
    this.#heights = new Float64Array(count).map((_, index) => guessHeight(index, earlier[index]));
    this.#tops = new Float64Array(count + 1);
    this.#addUp();
    this.#drawn.clear();
    this.draw({ row: Math.max(0, Math.min(row, count - 1)), offset });
  }

  /** @param {number} row */
  isDrawn(row) {
    return this.#drawn.has(row);
  }

  /**
   * Draws the rows around the anchor, which stays in place while guesses give way to real heights.
   * @param {Anchor} [anchor]
   */
  draw(anchor = this.anchor) {
    const top = () => this.#tops[anchor.row] + anchor.offset;
    const height = this.#scroller.clientHeight;
    // Rows that prove lower than their guess leave room for more.
    for (let pass = 0; pass < 4; pass++) {
      const first = this.#rowAt(top() - MARGIN);
      const end = Math.min(this.#rowAt(top() + height + MARGIN) + 1, this.#heights.length);
      this.#fill(first, end);
      if (height === 0 || !this.#measure()) break;
      this.#pad(first, end);
    }
    if (Math.abs(this.#scroller.scrollTop - top()) >= 1) this.#scroller.scrollTop = top();
  }

  /** @param {number} y */
  #rowAt(y) {
    let [low, high] = [0, this.#heights.length - 1];
    while (low < high) {
      const middle = (low + high + 1) >> 1;
      if (this.#tops[middle] <= y) low = middle;
      else high = middle - 1;
    }
    return low;
  }

  #addUp() {
    for (let row = 0; row < this.#heights.length; row++) this.#tops[row + 1] = this.#tops[row] + this.#heights[row];
  }

  /**
   * Rows that stay are left alone, since a finger or a selection may be on them.
   * @param {number} first
   * @param {number} end
   */
  #fill(first, end) {
    for (const [row, element] of this.#drawn) {
      if (row >= first && row < end) continue;
      element.remove();
      this.#drawn.delete(row);
    }
    if (this.#drawn.size === 0) this.#list.replaceChildren();
    for (let row = end - 1; row >= first; row--) {
      if (this.#drawn.has(row)) continue;
      this.#drawn.set(row, this.#list.insertBefore(this.#drawRow(row), this.#drawn.get(row + 1) ?? null));
    }
    this.#pad(first, end);
  }

  /**
   * @param {number} first
   * @param {number} end
   */
  #pad(first, end) {
    this.#list.style.padding = `${this.#tops[first]}px 0 ${this.#tops[this.#heights.length] - this.#tops[end]}px`;
  }

  /** Returns whether any height has changed. */
  #measure() {
    let changed = false;
    for (const [row, element] of this.#drawn) {
      const { height } = element.getBoundingClientRect();
      // Far down a list, the browser's coordinates are coarse.
      if (Math.abs(height - this.#heights[row]) < 0.3) continue;
      this.#heights[row] = height;
      changed = true;
    }
    if (changed) this.#addUp();
    return changed;
  }
}
