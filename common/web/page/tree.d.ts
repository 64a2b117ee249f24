// What common/web/tree_json.cpp writes. Side 0 is Red or White.

export type Side = 0 | 1;
export type Grade = 'inaccuracy' | 'mistake' | 'blunder';

/** What was added to a move, or to the start. No text has a `[%command]` in it. */
export interface Note {
  comment?: string;
  /** A comment before the move. */
  preface?: string;
  /** PGN's numbers, and their signs, such as `!?`. */
  glyphs?: number[];
  signs?: string;
  /** Arrows and circles, such as `Gh2e2` and `Re4`. */
  shapes?: string[];
  /** What a review found. The chances are in per cent, for the mover, and `better` is in the tree's notation. */
  verdict?: { grade: Grade; before: number; after: number; better: string };
}

/**
 * A record's moves, by node. Node 0 is the start, whose parent is -1. A node comes after its parent, and a node's
 * first child goes on with its line.
 */
export interface Tree {
  /** The number and the mover of the first move. */
  firstNumber: number;
  firstSide: Side;
  parents: number[];
  /** In coordinates, and in the chosen notation. */
  moves: string[];
  texts: string[];
  notes: Record<number, Note | undefined>;
}
