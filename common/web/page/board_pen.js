// Arrows and circles are drawn with the right button, or by any pointer while the board has a `pen`.
import { fill, svg } from './dom.js';

export class BoardPen {
  #board;
  #layer = svg('g');
  /** The colour and first square of the shape being drawn. */
  #begun = '';

  /** @param {import('./board.js').Board} board */
  constructor(board) {
    this.#board = board;
    const { element } = board;
    element.append(this.#layer);
    element.addEventListener('contextmenu', (event) => event.preventDefault());
    element.addEventListener('pointerdown', (event) => this.#onDown(event));
    element.addEventListener('pointermove', (event) => this.#preview(event));
    element.addEventListener('pointerup', (event) => this.#onUp(event));
    element.addEventListener('pointercancel', () => this.#end());
  }

  /** @param {PointerEvent} event */
  #onDown(event) {
    const { pen } = this.#board.options;
    const { square } = this.#board.locate(event);
    if (!square || !event.isPrimary || !(event.button === 2 || (event.button === 0 && pen))) return;
    const held = Number(event.shiftKey || event.ctrlKey) + 2 * Number(event.altKey || event.metaKey);
    this.#begun = ((held === 0 && pen) || 'GRBY'[held]) + square;
    this.#board.element.setPointerCapture(event.pointerId);
    this.#preview(event);
  }

  /** @param {PointerEvent} event */
  #shapeAt(event) {
    if (!this.#begun || !event.isPrimary) return '';
    const { square } = this.#board.locate(event);
    return square && (this.#begun.endsWith(square) ? this.#begun : this.#begun + square);
  }

  /** @param {PointerEvent} event */
  #preview(event) {
    const shape = this.#shapeAt(event);
    if (this.#begun) fill(this.#layer, shape && this.#board.shape(shape));
  }

  /** @param {PointerEvent} event */
  #onUp(event) {
    const shape = this.#shapeAt(event);
    this.#end();
    if (shape) this.#board.options.onShape?.(shape);
  }

  #end() {
    this.#begun = '';
    fill(this.#layer);
  }
}
