// A game's moves, variations and comments, to be read like a book.
import { h } from './dom.js';
import { RowWindow } from './row_window.js';
import { layOut, LinkedTree } from './tree_rows.js';

/** @typedef {import('./tree.js').Tree} Tree */
/** @typedef {import('./tree.js').Note} Note */
/** @typedef {import('./tree_rows.js').Row} Row */
/**
 * @typedef {object} MoveTreeOptions
 * @property {(node: number) => void} onSelect
 * @property {(node: number, event: MouseEvent) => void} [onMenu] for a right click or a long press
 * @property {(verdict: NonNullable<Note['verdict']>) => string} [verdictText] without it, verdicts are not shown
 */

/** The classes of PGN's glyphs 1 to 6: ! ? !! ?? !? ?! */
const GLYPH_KINDS = ['', 'good', 'mistake', 'good', 'blunder', 'interesting', 'inaccuracy'];
/** A variation deeper than this is indented no further, and shows its depth as a number. */
const DEEPEST_INDENT = 6;
const LONG_PRESS_MS = 500;
/** How far a finger may stray in a long press, in pixels. */
const STEADY = 10;

/**
 * The class that colours a move; empty if nothing judges it.
 * @param {Note | undefined} note
 */
export function kindOfMove(note) {
  return note?.glyphs?.map((glyph) => GLYPH_KINDS[glyph]).find(Boolean) ?? note?.verdict?.grade ?? '';
}

/** @param {Event} event */
function nodeOf({ target }) {
  const node = target instanceof Element ? target.closest('[data-node]')?.getAttribute('data-node') : null;
  return node ? Number(node) : null;
}

/** Its element scrolls, and needs a limit on its height. It needs base.css and move_tree.css. */
export class MoveTree {
  #element;
  #options;
  #window;
  #linked = new LinkedTree({ firstNumber: 1, firstSide: 0, parents: [-1], moves: [''], texts: [''], notes: {} });
  #layout = layOut(this.#linked, () => false);
  #selected = 0;
  /** False while the reader has scrolled away from the selected move. */
  #following = true;

  /**
   * @param {HTMLElement} element
   * @param {MoveTreeOptions} options
   */
  constructor(element, options) {
    this.#element = element;
    this.#options = options;
    element.classList.add('move-tree');
    this.#window = new RowWindow(element, (row) => this.#drawRow(this.#layout.rows[row]));
    element.addEventListener('scroll', () => {
      if (element.clientHeight > 0) this.#following = this.#showsSelected();
    }, { passive: true });
    new ResizeObserver(() => requestAnimationFrame(() => (this.#following ? this.#reveal() : this.#window.draw())))
      .observe(element);
    this.#listen();
  }

  /**
   * Replaces the tree, and keeps the scroll position.
   * @param {Tree} tree
   */
  show(tree) {
    const [earlier, earlierRows, place] = [this.#linked.tree, this.#layout.rows, this.#place()];
    this.#linked = new LinkedTree(tree);
    this.#layout = layOut(this.#linked, (node) => Boolean(tree.notes[node]?.comment || this.#verdictText(node)));
    if (this.#selected >= tree.parents.length) this.#selected = 0;
    const { rows } = this.#layout;
    const width = this.#element.clientWidth || 300;
    this.#window.reset(rows.length, (index, height) => {
      const [row, old] = [rows[index], earlierRows[index]];
      const same = old?.kind === row.kind && earlier.moves[old.nodes[0]] === tree.moves[row.nodes[0]];
      return same && height ? height : this.#guessHeight(row, width);
    });
    // This is another game, so the next `select` finds its move even if the number is the same.
    if (this.#place() !== place) this.#following = true;
  }

  /**
   * Marks a node and brings it into view. Selecting it again does not pull back a reader who has scrolled away.
   * @param {number} node
   */
  select(node) {
    if (node !== this.#selected) this.#following = true;
    this.#selectedElement()?.removeAttribute('aria-current');
    this.#selected = node < this.#layout.rowOf.length ? node : 0;
    this.#selectedElement()?.setAttribute('aria-current', 'true');
    if (this.#following) this.#reveal();
  }

  /** What stands at the top of the window. */
  #place() {
    const { tree } = this.#linked;
    const nodes = this.#layout.rows[this.#window.anchor.row]?.nodes ?? [];
    return `${tree.moves[nodes[0]]} ${tree.notes[0]?.comment}`;
  }

  #selectedElement() {
    return this.#element.querySelector(`[data-node="${this.#selected}"]`);
  }

  #showsSelected() {
    if (this.#selected === 0) return this.#element.scrollTop < 1;
    const [view, move] = [this.#element.getBoundingClientRect(), this.#selectedElement()?.getBoundingClientRect()];
    return move !== undefined && move.bottom > view.top && move.top < view.bottom;
  }

  #reveal() {
    const height = this.#element.clientHeight;
    if (this.#selected === 0) {
      this.#window.draw({ row: 0, offset: 0 });
      return;
    }
    const row = this.#layout.rowOf[this.#selected];
    this.#window.draw(this.#window.isDrawn(row) ? undefined : { row, offset: -height / 3 });
    const move = this.#selectedElement();
    if (!move || height === 0) return;
    const origin = this.#element.getBoundingClientRect().top + this.#element.clientTop;
    const box = move.getBoundingClientRect();
    const comment = this.#element.querySelector(`[data-about="${this.#selected}"]`)?.getBoundingClientRect() ?? box;
    const room = Math.max(0, Math.min(36, (height - box.height) / 3));
    // The comment comes into view too, as far as that leaves the move in it.
    const shift = Math.min(box.top - origin - room, Math.max(0, comment.bottom - origin + room - height));
    if (Math.abs(shift) < 1) return;
    this.#element.scrollTop += shift;
    this.#window.draw();
  }

  #listen() {
    const element = this.#element;
    const { onSelect, onMenu } = this.#options;
    /** @type {{ timer: number, event: PointerEvent } | null} */
    let press = null;
    let pressedLong = false;
    const release = () => {
      window.clearTimeout(press?.timer);
      press = null;
    };
    element.addEventListener('click', (event) => {
      const node = nodeOf(event);
      if (node !== null && !pressedLong) onSelect(node);
      pressedLong = false;
    });
    if (!onMenu) return;
    // Android reports a long press as `contextmenu` too, and iOS does not.
    element.addEventListener('contextmenu', (event) => {
      const node = nodeOf(event);
      if (node === null) return;
      event.preventDefault();
      release();
      if (!pressedLong) onMenu(node, event);
    });
    element.addEventListener('pointerdown', (event) => {
      const node = nodeOf(event);
      release();
      pressedLong = false;
      if (node === null || event.pointerType === 'mouse') return;
      const timer = window.setTimeout(() => {
        pressedLong = true;
        onMenu(node, event);
      }, LONG_PRESS_MS);
      press = { timer, event };
    });
    element.addEventListener('pointermove', ({ x, y }) => {
      if (press && Math.hypot(x - press.event.x, y - press.event.y) > STEADY) release();
    });
    element.addEventListener('pointerup', release);
    element.addEventListener('pointercancel', release);
    // Otherwise lifting the finger clicks on the menu that has opened under it.
    element.addEventListener('touchend', (event) => {
      if (pressedLong && event.cancelable) event.preventDefault();
    });
  }

  /** @param {number} node */
  #verdictText(node) {
    const verdict = this.#linked.tree.notes[node]?.verdict;
    return verdict && this.#options.verdictText?.(verdict);
  }

  /**
   * @param {Row} row
   * @param {number} width
   */
  #guessHeight({ kind, nodes }, width) {
    if (kind === 'pair') return 30;
    let length = 0;
    for (const node of nodes) length += 70 + 10 * (this.#linked.tree.notes[node]?.comment?.length ?? 0);
    // A guess that is too high would leave the window's margin empty.
    return 4 + 24 * Math.min(Math.ceil(length / width), 20);
  }

  /** @param {Row} row */
  #drawRow({ kind, nodes, depth, opens }) {
    const { tree, plies } = this.#linked;
    const [first] = nodes;
    if (kind === 'preface') return h('div', { class: 'remark' }, tree.notes[first]?.preface);
    if (kind === 'comment') {
      const attributes = first === 0 ? { class: 'remark introduction', ...this.#nodeAttributes(0) } : { class: 'remark' };
      return h('div', attributes, this.#drawComment(first));
    }
    if (kind === 'pair') {
      const moves = nodes.map((node) => this.#drawMove(node));
      const gap = h('span', { class: 'gap' }, '…');
      const second = plies[first] % 2 === 1;
      return h('div', { class: 'pair' }, h('span', { class: 'move-number' }, (plies[first] >> 1) + 1), second && gap, moves,
        !second && nodes.length === 1 && this.#linked.firstChild[first] > 0 && gap);
    }
    let numbered = true;
    const words = nodes.flatMap((node) => {
      const preface = tree.notes[node]?.preface;
      const dots = plies[node] % 2 === 0 ? '.' : (numbered || preface) && '…';
      const comment = this.#drawComment(node);
      numbered = comment !== null;
      return [preface && h('span', { class: 'comment' }, preface),
        this.#drawMove(node, dots && h('span', { class: 'move-number' }, (plies[node] >> 1) + 1, dots)), ' ', comment];
    });
    return h('div', { class: opens ? 'variation opens' : 'variation', style: { '--depth': Math.min(depth, DEEPEST_INDENT) } },
      depth > DEEPEST_INDENT && h('span', { class: 'depth' }, depth), words);
  }

  /** @param {number} node */
  #nodeAttributes(node) {
    return { 'data-node': node, 'aria-current': node === this.#selected || null };
  }

  /**
   * @param {number} node
   * @param {import('./dom.js').Leaf} [number]
   */
  #drawMove(node, number) {
    const { texts, notes } = this.#linked.tree;
    const note = notes[node];
    return h('span', { class: `move ${kindOfMove(note)}`, role: 'button', ...this.#nodeAttributes(node) }, number, texts[node],
      note?.signs && h('span', { class: 'signs' }, note.signs));
  }

  /** @param {number} node */
  #drawComment(node) {
    const note = this.#linked.tree.notes[node];
    const verdict = this.#verdictText(node);
    if (!note?.comment && !verdict) return null;
    return h('span', { class: 'comment', 'data-about': node },
      verdict && h('span', { class: `verdict ${note?.verdict?.grade}` }, verdict, ' '), note?.comment);
  }
}
