// The selected node's board and details.
import { Board } from '../../common/web/page/board.js';
import { copyText, fill, h } from '../../common/web/page/dom.js';
import { t } from '../../common/web/page/translation.js';

/** @typedef {import('./outline.js').Row} Row */

/** A board under a heading, with a button that copies its FEN. */
export class Diagram {
  #button = h('button', { onclick: () => this.copy() }, t('Copy FEN'));

  /**
   * @param {HTMLElement} container
   * @param {string} title
   */
  constructor(container, title) {
    container.append(h('div', { class: 'row heading' }, h('h2', {}, title), this.#button));
    this.board = new Board(container, { label: title });
  }

  /**
   * @param {import('./outline.js').TreeNode} node
   * @param {string | null} [lastMove]
   */
  show({ fen, best }, lastMove) {
    this.#button.textContent = t('Copy FEN');
    this.board.show({ fen, lastMove: lastMove === 'pass' ? null : lastMove, arrows: best ? [{ move: best }] : [] });
  }

  async copy() {
    await copyText(this.board.view.fen);
    this.#button.textContent = t('Copied');
  }
}

/** Makes each node number in a sentence a link. @param {string} text */
const withLinks = (text) => text.split(/(#\d+)/).map((part, index) => (index % 2 === 1 ? h('a', { href: part }, part) : part));

/**
 * @param {HTMLElement} container
 * @param {Row} row
 * @param {{ select: (row: Row) => void, showSource: () => void, explain: () => void }} actions
 */
export function showDetails(container, row, { select, showSource, explain }) {
  const { id, move, nodes, text, trace } = row.node;
  // Mates and wins by rule are no centipawns.
  const inUnit = (/** @type {string} */ score) => (trace && /(^|[^MR\d])\d+\)?$/.test(score) ? `${score} cp` : score);
  const facts = [
    [t('Move'), move], [t('Depth and score'), inUnit(text.label)], [t('Window'), inUnit(text.window)], [t('Static eval'), inUnit(text.static)],
    [t('Nodes'), id !== null && nodes.toLocaleString('en')], [t('Node'), h('a', { href: row.address }, row.address)],
  ].filter(([, value]) => value);
  fill(container,
    h('nav', { class: 'line', 'aria-label': t('The line to this node') }, row.path.slice(row.parent ? 1 : 0).map((step) =>
      h('button', { onclick: () => select(step), 'aria-current': step === row }, step.node.text.title))),
    h('dl', {}, facts.map(([name, value]) => h('div', {}, h('dt', { class: 'muted' }, name), h('dd', {}, value)))),
    text.notes && h('p', { class: 'muted' }, withLinks(text.notes)),
    h('p', { id: 'ending' }, text.ending),
    h('p', { class: 'row' }, h('button', { class: 'primary', onclick: explain }, move ? t('Why this move?') : t('Why this result?')),
      trace?.ending === 'table' && h('button', { onclick: showSource }, t('Go to the search that stored the TT entry'))));
}

/** @typedef {{ place: string, verdict: string, paragraphs: string[], reached: number, skipped: string | null }} Explanation */

/**
 * @param {HTMLElement} container
 * @param {string} subject
 * @param {Explanation} explanation
 */
export function showAnswer(container, subject, { place, verdict, paragraphs }) {
  fill(container,
    h('div', { class: 'row heading' }, h('h2', {}, t('Why {}?', subject)), h('button', { onclick: () => { container.hidden = true; } }, t('Close'))),
    h('p', { class: 'verdict' }, withLinks(verdict)),
    h('p', { class: 'muted place' }, withLinks(place)),
    paragraphs.map((paragraph) => h('p', {}, withLinks(paragraph)))).hidden = false;
  container.scrollIntoView({ block: 'nearest' });
}
