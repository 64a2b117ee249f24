// The board of every page, for Xiangqi and chess. It knows no rules: it shows a FEN, and offers the moves it is given.
import { drawArrow, drawBoard, drawPiece } from './board_art.js';
import { BoardInput } from './board_input.js';
import { BoardPen } from './board_pen.js';
import { fill, svg } from './dom.js';
import { endsOf, pointOf, readPlacement, squareAt } from './placement.js';

/**
 * @typedef {object} Arrow
 * @property {string} move
 * @property {'best' | 'other' | 'bad'} [kind] green (the default), blue or red
 * @property {number} [weight] from 0, thin, to 1, the default
 */
/**
 * Squares are spelled as in moves: "h2e2" with ranks 0-9 for Xiangqi, "e2e4" for chess.
 * @typedef {object} View
 * @property {string} fen only its placement is read, which also tells the game
 * @property {string | null} [lastMove]
 * @property {string | null} [check] the square of a king in check
 * @property {Arrow[]} [arrows]
 * @property {string[]} [shapes] a record's arrows and circles, such as "Gh2e2" and "Re4", in G, R, B or Y
 * @property {string[]} [marks] squares to point out
 * @property {string | null} [premove]
 * @property {{ square: string, text: string, kind: string } | null} [badge] a move's sign, such as "?!", and its class
 * @property {Record<string, string | undefined>} [aliases] other ways to enter some of the `moves`
 * @property {string[] | 'any'} [moves] those that the user may make; 'any' is for setting up a position,
 *   where a piece that is dropped beside the board gives a move of one square
 */
/**
 * @typedef {object} BoardOptions
 * @property {boolean} [flipped] the second side is at the bottom
 * @property {import('./board_art.js').Coordinates} [coordinates] 'letters' (the default), Xiangqi's numbered 'files',
 *   those as 'digits' for Red too, or 'none', which suits small boards
 * @property {string} [label] for screen readers
 * @property {(game: 'xiangqi' | 'chess', letter: string) => string} [pieceName] likewise, if not in English
 * @property {(move: string) => unknown} [onMove] given at construction, turns on input by click, drag and keyboard. A
 *   dropped piece stays where it fell until the promise that this may return has settled
 * @property {(square: string) => boolean} [onSquare] is called first for each press; returning true ends its handling
 * @property {(shape: string) => void} [onShape] given at construction, turns on drawing with the right button
 * @property {string} [pen] a shape's colour: while it is set, the left button and a finger draw too, and move nothing
 */

/** Fills the width of its container. It needs base.css. */
export class Board {
  element = svg('svg', { class: 'board', role: 'img' });
  /** @type {View} */
  view = { fen: '' };
  placement = readPlacement('');
  #layers = { board: svg('g'), marks: svg('g'), pieces: svg('g'), arrows: svg('g') };
  #drawn = '';
  /** @type {BoardInput | undefined} */
  #input;

  /**
   * @param {Element} container
   * @param {BoardOptions} [options]
   */
  constructor(container, options = {}) {
    this.options = options;
    container.append(fill(this.element, Object.values(this.#layers)));
    if (options.onMove) this.#input = new BoardInput(this);
    if (options.onShape) new BoardPen(this);
    this.configure({});
  }

  get flipped() {
    return this.options.flipped ?? false;
  }

  set flipped(flipped) {
    this.configure({ flipped });
  }

  /** @param {BoardOptions} changes */
  configure(changes) {
    this.options = { ...this.options, ...changes };
    this.element.setAttribute('aria-label', this.options.label ?? 'Board');
    this.show(this.view);
  }

  /**
   * Replaces all that was shown. It is cheap to call again with the same FEN, and then leaves a drag undisturbed.
   * @param {View} view
   */
  show(view) {
    const before = this.placement.pieces;
    const moved = view.fen !== this.view.fen;
    this.view = view;
    this.placement = readPlacement(view.fen);
    this.element.dataset.fen = view.fen;
    const { coordinates = 'letters' } = this.options;
    const look = `${this.placement.shape.game} ${this.flipped} ${coordinates}`;
    const turned = look !== this.#drawn;
    this.#drawn = look;
    if (turned) {
      const { parts, viewBox } = drawBoard(this.placement.shape, this.flipped, coordinates);
      this.element.setAttribute('viewBox', viewBox);
      fill(this.#layers.board, parts);
      fill(this.#layers.pieces);
    }
    if (turned || moved) this.#drawPieces(turned ? new Map() : before);
    if (moved && view.lastMove && view.lastMove !== this.#input?.dropped) this.#slide(view.lastMove, before);
    fill(this.#layers.marks, endsOf(view.lastMove ?? '').map((square) => square && this.mark(square, 'last-move')),
      view.check && this.mark(view.check, 'check'), view.marks?.map((square) => this.mark(square, 'marked')),
      endsOf(view.premove ?? '').map((square) => square && this.mark(square, 'premove')));
    fill(this.#layers.arrows, view.arrows?.map(({ move, kind = 'best', weight = 1 }) => {
      const [from, to] = endsOf(move);
      return drawArrow(this.pointOf(from), this.pointOf(to), kind, weight);
    }), view.shapes?.map((shape) => this.shape(shape)), view.badge && this.#badge(view.badge));
    this.#input?.refresh(turned || moved);
  }

  /** Puts back a piece that is selected or being dragged. */
  letGo() {
    this.#input?.letGo();
  }

  /** @param {string} square */
  pointOf(square) {
    return pointOf(this.placement.shape, this.flipped, square);
  }

  /**
   * Where the middle of a square is in the window.
   * @param {string} square
   */
  clientPointOf(square) {
    return DOMPoint.fromPoint(this.pointOf(square)).matrixTransform(this.element.getScreenCTM() ?? undefined);
  }

  /**
   * Where a pointer is in the picture, and on which square, if any.
   * @param {MouseEvent} event
   */
  locate(event) {
    const { x, y } = new DOMPoint(event.clientX, event.clientY).matrixTransform(this.element.getScreenCTM()?.inverse());
    return { x, y, square: squareAt(this.placement.shape, this.flipped, Math.round(x / 100), Math.round(y / 100)) };
  }

  /**
   * The element of the piece on a square.
   * @param {string} square
   * @returns {SVGGElement | null}
   */
  pieceOn(square) {
    return this.#layers.pieces.querySelector(`[data-square="${CSS.escape(square)}"]`);
  }

  /**
   * A shape that covers a square.
   * @param {string} square
   * @param {string} kind
   */
  mark(square, kind) {
    const { x, y } = this.pointOf(square);
    const attributes = { class: `mark ${kind}`, 'data-square': square };
    if (this.placement.shape.game === 'chess') return svg('rect', { ...attributes, x: x - 50, y: y - 50, width: 100, height: 100 });
    return svg('circle', { ...attributes, cx: x, cy: y + 1, r: this.placement.pieces.has(square) ? 53 : kind === 'last-move' ? 15 : 24 });
  }

  /**
   * The drawing of an arrow or a circle.
   * @param {string} shape
   */
  shape(shape) {
    const [from, to] = endsOf(shape.slice(1));
    const kind = `shape pen-${shape[0]}`;
    const start = this.pointOf(from);
    return to ? drawArrow(start, this.pointOf(to), kind, 0.8) : svg('circle', { class: `circle ${kind}`, cx: start.x, cy: start.y, r: 47 });
  }

  /** @param {NonNullable<View['badge']>} badge */
  #badge({ square, text, kind }) {
    const { x, y } = this.pointOf(square);
    return svg('g', { class: `badge ${kind}`, transform: `translate(${x + 36} ${y - 36})` }, svg('circle', { r: 22 }), svg('text', {}, text));
  }

  /**
   * Draws only the pieces that have changed, so that the browser has little to paint again.
   * @param {Map<string, string>} drawn
   */
  #drawPieces(drawn) {
    const { shape, pieces } = this.placement;
    for (const [square, letter] of drawn) if (pieces.get(square) !== letter) this.pieceOn(square)?.remove();
    for (const [square, letter] of pieces) {
      if (drawn.get(square) === letter) continue;
      const { x, y } = this.pointOf(square);
      this.#layers.pieces.append(svg('g', { 'data-square': square, transform: `translate(${x} ${y})` }, drawPiece(shape.game, letter)));
    }
  }

  /**
   * @param {string} move
   * @param {Map<string, string>} before
   */
  #slide(move, before) {
    const [from, to] = endsOf(move);
    const piece = this.pieceOn(to);
    if (!piece || before.get(from) !== this.placement.pieces.get(to)) return;
    if (matchMedia('(prefers-reduced-motion: reduce)').matches) return;
    const [start, end] = [this.pointOf(from), this.pointOf(to)];
    this.#layers.pieces.append(piece);
    piece.firstElementChild?.animate({ transform: [`translate(${start.x - end.x}px, ${start.y - end.y}px)`, 'none'] },
      { duration: 200, easing: 'ease-out' });
  }
}
