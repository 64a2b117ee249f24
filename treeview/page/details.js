// The selected node's board and details.
import { Board } from '../../common/web/page/board.js';
import { copyText, fill, h } from '../../common/web/page/dom.js';

/** @typedef {import('./outline.js').Row} Row */

/** A board under a heading, with a button that copies its FEN. */
export class Diagram {
  #button = h('button', { onclick: () => this.copy() }, 'Copy FEN');

  /**
   * @param {HTMLElement} container
   * @param {string} title
   */
  constructor(container, title) {
    container.append(h('div', { class: 'row heading' }, h('h2', {}, title), this.#button));
    this.board = new Board(container, { label: `${title} position` });
  }

  /**
   * @param {import('./outline.js').TreeNode} node
   * @param {string | null} [lastMove]
   */
  show({ fen, best }, lastMove) {
    this.#button.textContent = 'Copy FEN';
    this.board.show({ fen, lastMove: lastMove === 'pass' ? null : lastMove, arrows: best ? [{ move: best }] : [] });
  }

  async copy() {
    await copyText(this.board.view.fen);
    this.#button.textContent = 'Copied';
  }
}

/**
 * @param {HTMLElement} container
 * @param {Row} row
 * @param {{ select: (row: Row) => void, showSource: () => void }} actions
 */
export function showDetails(container, row, { select, showSource }) {
  const { id, move, nodes, text, trace } = row.node;
  const facts = [
    ['Move', move], ['Result', text.label], ['Window', text.window], ['Static eval', text.static],
    ['Nodes', id !== null && nodes.toLocaleString('en')], ['Node', id !== null && `#${id}`],
  ].filter(([, value]) => value);
  fill(container,
    h('nav', { class: 'line', 'aria-label': 'The line to this node' }, row.path.slice(row.parent ? 1 : 0).map((step) =>
      h('button', { onclick: () => select(step), 'aria-current': step === row }, step.node.text.title))),
    h('dl', {}, facts.map(([name, value]) => h('div', {}, h('dt', { class: 'muted' }, name), h('dd', {}, value)))),
    text.notes && h('p', { class: 'muted' }, text.notes),
    h('p', { id: 'ending' }, text.ending),
    trace?.ending === 'table' && h('button', { onclick: showSource }, 'Go to the search that stored the TT entry'));
}
