// The drawings of boards, pieces and arrows. Their colours are in base.css.
import { svg } from './dom.js';
import { GLYPHS } from './glyphs.js';
import { squareAt } from './placement.js';

/** @typedef {import('./placement.js').Shape} Shape */
/** @typedef {'letters' | 'files' | 'digits' | 'none'} Coordinates */
/** @typedef {{ x: number, y: number }} Point */

/** The first side's character, the second's, and the name. @type {Record<string, Record<string, string[]>>} */
const PIECES = {
  xiangqi: {
    k: ['帥', '將', 'king'], a: ['仕', '士', 'advisor'], b: ['相', '象', 'elephant'], e: ['相', '象', 'elephant'],
    n: ['傌', '馬', 'horse'], h: ['傌', '馬', 'horse'], r: ['俥', '車', 'chariot'], c: ['炮', '砲', 'cannon'],
    p: ['兵', '卒', 'soldier'],
  },
  chess: {
    k: ['♔', '♚', 'king'], q: ['♕', '♛', 'queen'], r: ['♖', '♜', 'rook'], b: ['♗', '♝', 'bishop'],
    n: ['♘', '♞', 'knight'], p: ['♙', '♟', 'pawn'],
  },
};

/** @type {Record<string, Coordinates | undefined>} */
const COORDINATES = { chinese: 'files', traditional: 'files', wxf: 'digits', vietnamese: 'digits' };

/**
 * The labels that a notation needs on a Xiangqi board.
 * @param {string} notation
 */
export const coordinatesFor = (notation) => COORDINATES[notation] ?? 'letters';

/** @param {string} letter */
const isFirstSide = (letter) => letter !== letter.toLowerCase();
/** @param {number} count */
const upTo = (count) => Array.from({ length: count }, (_, i) => i);

/**
 * @param {string} character
 * @param {number} size
 * @param {string} kind
 */
function glyph(character, size, kind, x = 0, y = 0) {
  return svg('path', { class: kind, d: GLYPHS[character], transform: `translate(${x} ${y}) scale(${size / 1000})` });
}

/**
 * Such as "red horse", for screen readers.
 * @param {Shape['game']} game
 * @param {string} letter
 */
export function pieceName(game, letter) {
  const side = isFirstSide(letter) ? { xiangqi: 'red', chess: 'white' }[game] : 'black';
  return `${side} ${PIECES[game][letter.toLowerCase()]?.[2] ?? letter}`;
}

/**
 * A piece around the origin, within 50 units of it.
 * @param {Shape['game']} game
 * @param {string} letter as in a FEN
 */
export function drawPiece(game, letter) {
  const first = isFirstSide(letter);
  const piece = svg('g', { class: `piece ${game} ${first ? 'first' : 'second'}`, 'data-piece': letter });
  const character = PIECES[game][letter.toLowerCase()]?.[first ? 0 : 1];
  if (!character) return piece;
  if (game === 'chess') {
    // A font's piece has holes. Its contours, each filled alone, make the body behind them.
    const body = GLYPHS[character].split(/(?=M)/).map((d) => svg('path', { d }));
    piece.append(svg('g', { class: 'body', transform: 'scale(0.108)' }, body), glyph(character, 108, 'ink'));
  } else {
    piece.append(svg('circle', { class: 'shadow', r: 46, cx: 1.5, cy: 6 }), svg('circle', { class: 'edge', r: 45, cy: 2.5 }),
      svg('circle', { class: 'face', r: 44.5, cy: -1 }), svg('circle', { class: 'ring', r: 37.5, cy: -1 }),
      glyph(character, 58, 'ink character', 0, -1),
      glyph(letter.toUpperCase().replace('E', 'B').replace('H', 'N'), 60, 'ink letter', 0, -1));
  }
  return piece;
}

/** The lines, the palaces, and the corner marks where cannons and soldiers start. */
function xiangqiLines() {
  const starts = [[1, 2], [7, 2], [1, 7], [7, 7], ...[0, 2, 4, 6, 8].flatMap((x) => [[x, 3], [x, 6]])];
  const corners = starts.flatMap(([x, y]) => [-1, 1].filter((dx) => x + dx >= 0 && x + dx <= 8)
    .flatMap((dx) => [-1, 1].map((dy) => `M${100 * x + 22 * dx} ${100 * y + 8 * dy}h${-14 * dx}v${14 * dy}`)));
  const lines = [...upTo(10).map((y) => `M0 ${100 * y}H800`), ...upTo(9).map((x) => `M${100 * x} 0V400m0 100V900`),
    'M0 400v100M800 400v100M300 0l200 200m0-200L300 200M300 700l200 200m0-200L300 900', ...corners];
  return [
    svg('rect', { class: 'river', y: 400, width: 800, height: 100 }),
    svg('path', { class: 'lines', d: lines.join('') }),
    svg('rect', { class: 'lines border', x: -9, y: -9, width: 818, height: 918 }),
    ...[...'楚河漢界'].map((character, i) => glyph(character, 60, 'river-name', [150, 250, 550, 650][i], 450)),
  ];
}

function chessSquares() {
  const dark = upTo(64).filter((i) => (i + (i >> 3)) % 2 === 1);
  return [
    svg('rect', { class: 'light-squares', x: -50, y: -50, width: 800, height: 800 }),
    svg('path', { class: 'dark-squares', d: dark.map((i) => `M${100 * (i % 8) - 50} ${100 * (i >> 3) - 50}h100v100h-100z`).join('') }),
  ];
}

/**
 * @param {Shape} shape
 * @param {boolean} flipped
 * @param {Coordinates} coordinates
 */
function labels(shape, flipped, coordinates) {
  const bottom = 100 * shape.ranks - 34;
  /** @type {(text: string | number, x: number, y: number) => SVGElement} */
  const label = (text, x, y) => svg('text', { class: 'coordinate', x, y }, text);
  if (coordinates === 'none') return [];
  if (coordinates !== 'letters' && shape.game === 'xiangqi') {
    // Each side counts from its own right.
    /** @type {(number: number, x: number, y: number) => SVGElement} */
    const red = coordinates === 'digits' ? label : (number, x, y) => glyph('一二三四五六七八九'[number - 1], 27, 'coordinate', x, y);
    return upTo(9).flatMap((i) => [red(i + 1, 100 * (flipped ? i : 8 - i), flipped ? -66 : bottom),
      label(i + 1, 100 * (flipped ? 8 - i : i), flipped ? bottom : -66)]);
  }
  return [...upTo(shape.files).map((x) => label(squareAt(shape, flipped, x, 0)[0], 100 * x, bottom)),
    ...upTo(shape.ranks).map((y) => label(squareAt(shape, flipped, 0, y)[1], -66, 100 * y))];
}

/**
 * The empty board, and the box that holds it.
 * @param {Shape} shape
 * @param {boolean} flipped
 * @param {Coordinates} coordinates
 */
export function drawBoard(shape, flipped, coordinates) {
  const margin = coordinates === 'none' ? 56 : 86;
  const [width, height] = [shape.files, shape.ranks].map((count) => 100 * (count - 1) + 2 * margin);
  const parts = [svg('rect', { class: 'wood', x: -margin, y: -margin, width, height, rx: 16 }),
    ...(shape.game === 'chess' ? chessSquares() : xiangqiLines()), ...labels(shape, flipped, coordinates)];
  return { parts, viewBox: `${-margin} ${-margin} ${width} ${height}` };
}

/**
 * @param {Point} from
 * @param {Point} to
 * @param {string} kind
 * @param {number} weight
 */
export function drawArrow(from, to, kind, weight) {
  const length = Math.hypot(to.x - from.x, to.y - from.y) - 8;
  const angle = (Math.atan2(to.y - from.y, to.x - from.x) * 180) / Math.PI;
  const [shaft, head, neck] = [3 + 6 * weight, 14 + 10 * weight, length - 26 - 14 * weight];
  return svg('path', {
    class: `arrow ${kind}`, transform: `translate(${from.x} ${from.y}) rotate(${angle})`,
    d: `M24 ${-shaft}H${neck}V${-head}L${length} 0L${neck} ${head}V${shaft}H24z`,
  });
}
