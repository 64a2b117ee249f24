// Where the pieces stand, and where squares are drawn. A square is 100 units wide.

/**
 * @typedef {object} Shape
 * @property {'xiangqi' | 'chess'} game
 * @property {number} files
 * @property {number} ranks
 * @property {number} firstRank the number of the first side's back rank
 */
/** @typedef {{ shape: Shape, pieces: Map<string, string> }} Placement FEN letters by square, such as "e0" */

/** @type {Shape} */
const XIANGQI = { game: 'xiangqi', files: 9, ranks: 10, firstRank: 0 };
/** @type {Shape} */
const CHESS = { game: 'chess', files: 8, ranks: 8, firstRank: 1 };
const FILES = 'abcdefghi';

/**
 * Reads the first field of a FEN. Eight ranks are chess, and anything else is Xiangqi.
 * @param {string} fen
 * @returns {Placement}
 */
export function readPlacement(fen) {
  const rows = fen.trim().split(/\s/)[0].split('/');
  const shape = rows.length === CHESS.ranks ? CHESS : XIANGQI;
  const pieces = new Map();
  rows.slice(0, shape.ranks).forEach((row, y) => {
    let x = 0;
    for (const letter of row) {
      if (/\d/.test(letter)) x += Number(letter);
      else if (x < shape.files) pieces.set(squareAt(shape, false, x++, y), letter);
    }
  });
  return { shape, pieces };
}

/**
 * The first field of a FEN.
 * @param {Placement} placement
 */
export function writePlacement({ shape, pieces }) {
  const row = (/** @type {number} */ y) =>
    Array.from({ length: shape.files }, (_, x) => pieces.get(squareAt(shape, false, x, y)) ?? '.').join('');
  return Array.from({ length: shape.ranks }, (_, y) => row(y)).join('/').replace(/\.+/g, (run) => `${run.length}`);
}

/**
 * The square in a column and row of the picture, counted from its top left; empty if that is off the board.
 * @param {Shape} shape
 * @param {boolean} flipped
 * @param {number} column
 * @param {number} row
 */
export function squareAt(shape, flipped, column, row) {
  if (column < 0 || column >= shape.files || row < 0 || row >= shape.ranks) return '';
  return FILES[flipped ? shape.files - 1 - column : column] + (shape.firstRank + (flipped ? row : shape.ranks - 1 - row));
}

/**
 * The middle of a square in the picture. The top left one is at the origin.
 * @param {Shape} shape
 * @param {boolean} flipped
 * @param {string} square
 */
export function pointOf(shape, flipped, square) {
  const file = FILES.indexOf(square[0]);
  const rank = Number(square[1]) - shape.firstRank;
  return { x: 100 * (flipped ? shape.files - 1 - file : file), y: 100 * (flipped ? rank : shape.ranks - 1 - rank) };
}

/**
 * The two squares of a move such as "h2e2" or "e7e8q".
 * @param {string} move
 */
export function endsOf(move) {
  return [move.slice(0, 2), move.slice(2, 4)];
}
