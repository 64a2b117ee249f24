// What a record shows on the board at one of its nodes.
import { kindOfMove } from './move_tree.js';
import { endsOf } from './placement.js';

/**
 * The author's drawings and the move's sign. Where the line forks and nothing is drawn, thin arrows show the ways on.
 * @param {import('./tree_rows.js').LinkedTree} linked
 * @param {number} node
 * @returns {Pick<import('./board.js').View, 'shapes' | 'arrows' | 'badge'>}
 */
export function marksAt(linked, node) {
  const { moves, notes } = linked.tree;
  const note = notes[node];
  const sign = node > 0 && note?.signs?.split(' ')[0];
  const choices = note?.shapes?.length ? [] : linked.children(node);
  return {
    shapes: note?.shapes,
    arrows: choices.length < 2 ? [] : choices.map((choice) => ({ move: moves[choice], kind: 'other', weight: 0 })),
    badge: sign ? { square: endsOf(moves[node])[1], text: sign, kind: kindOfMove(note) } : null,
  };
}
