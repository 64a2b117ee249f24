// Sets a tree of moves as the rows of a book: the main line in pairs, comments, and variations as paragraphs.

/** @typedef {import('./tree.js').Tree} Tree */
/**
 * @typedef {object} Row
 * @property {'pair' | 'comment' | 'preface' | 'variation'} kind
 * @property {number[]} nodes
 * @property {number} depth how many variations it lies within
 * @property {boolean} opens whether a variation starts here
 */

/** A longer line goes on in the next paragraph, so that no row is slow to draw. */
const LONGEST_PARAGRAPH = 60;

/** A tree with the links that walking it needs. Node 0 is no one's child, so 0 stands for none. */
export class LinkedTree {
  /** @param {Tree} tree */
  constructor(tree) {
    const { parents } = tree;
    this.tree = tree;
    this.firstChild = new Int32Array(parents.length);
    this.nextSibling = new Int32Array(parents.length);
    /** From 0 for the first side's move 1. */
    this.plies = new Int32Array(parents.length);
    for (let node = parents.length - 1; node > 0; node--) {
      this.nextSibling[node] = this.firstChild[parents[node]];
      this.firstChild[parents[node]] = node;
    }
    this.plies[0] = 2 * (tree.firstNumber - 1) + tree.firstSide - 1;
    for (let node = 1; node < parents.length; node++) this.plies[node] = this.plies[parents[node]] + 1;
  }

  /** @param {number} node */
  children(node) {
    const children = [];
    for (let child = this.firstChild[node]; child; child = this.nextSibling[child]) children.push(child);
    return children;
  }
}

/**
 * @param {LinkedTree} linked
 * @param {(node: number) => boolean} hasComment
 * @returns {{ rows: Row[], rowOf: Int32Array }}
 */
export function layOut({ tree, firstChild, nextSibling, plies }, hasComment) {
  /** @type {Row[]} */
  const rows = [];
  const rowOf = new Int32Array(tree.parents.length);
  if (hasComment(0)) rows.push({ kind: 'comment', nodes: [0], depth: 0, opens: false });
  const waiting = [{ node: firstChild[0], depth: 0, opens: false }];
  for (let line = waiting.pop(); line; line = waiting.pop()) {
    const { depth } = line;
    let { node, opens } = line;
    if (opens && nextSibling[node]) waiting.push({ node: nextSibling[node], depth, opens });
    /** @type {Row | null} */
    let row = null;
    for (; node; node = firstChild[node], opens = false) {
      if (depth === 0 && tree.notes[node]?.preface) {
        rows.push({ kind: 'preface', nodes: [node], depth, opens });
        row = null;
      }
      if (!row || (depth === 0 ? plies[node] % 2 === 0 : row.nodes.length === LONGEST_PARAGRAPH)) {
        row = { kind: depth === 0 ? 'pair' : 'variation', nodes: [], depth, opens };
        rows.push(row);
      }
      row.nodes.push(node);
      rowOf[node] = rows.length - 1;
      if (depth === 0 && hasComment(node)) {
        rows.push({ kind: 'comment', nodes: [node], depth, opens });
        row = null;
      }
      if (!opens && nextSibling[node]) {
        waiting.push({ node: firstChild[node], depth, opens }, { node: nextSibling[node], depth: depth + 1, opens: true });
        break;
      }
    }
  }
  return { rows, rowOf };
}
