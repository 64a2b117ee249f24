// The tree as a list of rows that open. A node's children are fetched when it is first opened.
import { fetchJson, fill, h } from '../../common/web/page/dom.js';
import { t } from '../../common/web/page/translation.js';

/**
 * A node as the server and `treeview export` give it.
 * @typedef {object} TreeNode
 * @property {number | null} id null for a move that was not searched
 * @property {string | null} move
 * @property {string | null} best
 * @property {string} fen
 * @property {number} nodes
 * @property {boolean} has_children
 * @property {'pv' | 'beta' | 'alpha' | 'leaf' | 'none'} kind
 * @property {Record<'title' | 'label' | 'window' | 'static' | 'notes' | 'ending', string>} text
 * @property {{ ending: string, number: number }} [trace]
 */

let rowCount = 0;

export class Row {
  /** @type {Row[]} */
  children = [];
  /** @type {Promise<void> | undefined} */
  #loading;
  #list = h('ul', { role: 'group', hidden: true });

  /**
   * @param {TreeNode} node
   * @param {Row | null} parent
   * @param {(row: Row) => void} onClick
   */
  constructor(node, parent, onClick) {
    this.node = node;
    this.parent = parent;
    this.onClick = onClick;
    /** @type {Row[]} from the top down to this row */
    this.path = [...(parent?.path ?? []), this];
    const { title, label, notes } = node.text;
    const share = Math.min(node.nodes / Math.max((parent?.node ?? node).nodes, 1), 1);
    const id = `row-${++rowCount}`;
    this.line = h('div', { id: `${id}-text`, class: `columns ${node.kind}`, onclick: () => onClick(this) },
      h('span', { class: 'name', style: { '--level': this.path.length - 1 } },
        h('span', { class: 'twist', 'aria-hidden': true }), h('span', { class: 'title' }, title), ' ',
        h('span', { class: 'label' }, label)),
      h('span', { class: 'notes muted', title: notes }, notes),
      h('span', { class: 'number' }, node.id !== null && node.nodes.toLocaleString('en')),
      h('span', { class: 'bar', title: t('{}% of its parent', (100 * share).toFixed(1)) },
        h('span', { style: { width: `${100 * share}%` } })));
    this.element = h('li', {
      id, role: 'treeitem', 'aria-labelledby': `${id}-text`, 'aria-selected': false,
      'aria-expanded': node.has_children ? false : null, 'data-move': node.move,
    }, this.line, this.#list);
  }

  /** A move that was pruned has no number, and is named by its node and itself. */
  get address() {
    return this.node.id === null ? `#${this.parent?.node.id}/${this.node.move}` : `#${this.node.id}`;
  }

  get isOpen() {
    return !this.#list.hidden;
  }

  async load() {
    if (!this.node.has_children) return;
    this.#loading ??= fetchJson(`/api/node?id=${this.node.id}`).then((/** @type {{ children: TreeNode[] }} */ answer) => {
      this.children = answer.children.map((child) => new Row(child, this, this.onClick));
      fill(this.#list, this.children.map((child) => child.element));
    }, (error) => {
      this.#loading = undefined;
      throw error;
    });
    await this.#loading;
  }

  /** @param {boolean} open */
  async setOpen(open) {
    if (!this.node.has_children) return;
    if (open) await this.load();
    this.#list.hidden = !open;
    this.element.setAttribute('aria-expanded', String(open));
  }

  /** @returns {Row} the lowest row that shows, of this one and those below it */
  get lastShown() {
    return (this.isOpen && this.children.at(-1)?.lastShown) || this;
  }

  /** @returns {Row | null} */
  get above() {
    return this.#sibling(-1)?.lastShown ?? this.parent;
  }

  /** @returns {Row | undefined} */
  get below() {
    if (this.isOpen && this.children[0]) return this.children[0];
    return this.path.map((row) => row.#sibling(1)).filter((row) => row).at(-1);
  }

  /** The last search of the best move. The children must be loaded. */
  get bestChild() {
    return this.children.filter((child) => this.node.best !== null && child.node.move === this.node.best).at(-1);
  }

  /**
   * @param {number} step
   * @returns {Row | undefined}
   */
  #sibling(step) {
    return this.parent?.children[this.parent.children.indexOf(this) + step];
  }
}

/**
 * The row of a node, with all above it loaded.
 * @param {Row} top
 * @param {number} id
 * @param {string | null} [skipped] a move that was pruned there, whose row is wanted
 */
export async function findRow(top, id, skipped) {
  /** @type {{ path: number[] }} */
  const { path } = await fetchJson(`/api/node?id=${id}`);
  let row = top;
  for (const step of path.slice(1)) {
    await row.load();
    row = row.children.find((child) => child.node.id === step) ?? row;
  }
  if (skipped) await row.load();
  return row.children.find(({ node }) => node.id === null && node.move === skipped) ?? row;
}
