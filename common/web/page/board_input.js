// Moves by click, drag and keyboard: the arrow keys steer a cursor, Enter or Space presses, and Escape lets go.
import { drawPiece, pieceName } from './board_art.js';
import { fill, h, svg } from './dom.js';
import { endsOf, squareAt } from './placement.js';

/** @type {Record<string, number[] | undefined>} */
const STEPS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const DRAG_THRESHOLD = 20;

export class BoardInput {
  /** The move that a drag has just made, which needs no animation. */
  dropped = '';
  #board;
  #layer = svg('g');
  #announcer = h('span', { class: 'visually-hidden', 'aria-live': 'polite' });
  #selected = '';
  #selectedLetter = '';
  #cursor = '';
  /** The promotions on offer, by the square on which each is shown. */
  #choices = /** @type {Map<string, string>} */ (new Map());
  /** @type {{ from: string, again: boolean, ghost?: SVGGElement } | undefined} */
  #drag;

  /** @param {import('./board.js').Board} board */
  constructor(board) {
    this.#board = board;
    const { element } = board;
    element.append(this.#layer);
    element.after(this.#announcer);
    element.setAttribute('tabindex', '0');
    element.setAttribute('role', 'application');
    element.addEventListener('pointerdown', (event) => this.#onDown(event));
    element.addEventListener('pointermove', (event) => this.#onDrag(event));
    element.addEventListener('pointerup', (event) => this.#onUp(event));
    element.addEventListener('pointercancel', () => this.#endDrag());
    element.addEventListener('keydown', (event) => this.#onKey(event));
    element.addEventListener('blur', () => this.#point(''));
    element.addEventListener('focus', () => element.matches(':focus-visible') && this.#point(this.#squareAt(400, 700)));
  }

  /** @param {boolean} changed whether the pieces were drawn anew */
  refresh(changed) {
    const board = this.#board;
    if (changed) this.dropped = '';
    // A piece that was picked up for a premove stays in the hand when the opponent moves.
    const gone = board.placement.pieces.get(this.#selected) !== this.#selectedLetter;
    if (gone || !this.#canMove(this.#selected)) {
      this.#endDrag();
      this.#selected = '';
    }
    if (changed || !this.#selected) this.#choices.clear();
    if (this.#drag?.ghost) board.pieceOn(this.#drag.from)?.classList.add('lifted');
    const moves = this.#movesFrom(this.#selected);
    board.element.classList.toggle('movable', Boolean(board.view.moves?.length));
    fill(this.#layer, this.#selected && board.mark(this.#selected, 'selected'),
      [...new Set(moves.map((move) => endsOf(move)[1]))].map((square) => {
        const { x, y } = board.pointOf(square);
        const takes = board.placement.pieces.has(square);
        return svg('circle', { class: takes ? 'target takes' : 'target', 'data-square': square, cx: x, cy: y, r: takes ? 47 : 14 });
      }),
      [...this.#choices].map(([square, move]) => this.#drawChoice(square, move)),
      this.#cursor && board.mark(this.#cursor, 'cursor'), this.#drag?.ghost);
  }

  letGo() {
    this.#select('');
  }

  /**
   * @param {string} square
   * @param {string} move
   */
  #drawChoice(square, move) {
    const { x, y } = this.#board.pointOf(square);
    return svg('g', { transform: `translate(${x} ${y})` }, svg('circle', { class: 'choice', r: 52 }),
      drawPiece(this.#board.placement.shape.game, this.#promoted(move)));
  }

  /** @param {string} move */
  #promoted(move) {
    const mover = this.#board.placement.pieces.get(this.#selected) ?? '';
    return mover === mover.toLowerCase() ? move[4] : move[4].toUpperCase();
  }

  /** @param {string} square */
  #movesFrom(square) {
    const { moves, aliases = {} } = this.#board.view;
    if (!square || !Array.isArray(moves)) return [];
    return [...moves, ...Object.keys(aliases).filter((alias) => moves.includes(aliases[alias] ?? ''))].filter((move) => move.startsWith(square));
  }

  /** @param {string} square */
  #canMove(square) {
    return this.#board.view.moves === 'any' ? this.#board.placement.pieces.has(square) : this.#movesFrom(square).length > 0;
  }

  /**
   * @param {number} x
   * @param {number} y
   */
  #squareAt(x, y) {
    return squareAt(this.#board.placement.shape, this.#board.flipped, Math.round(x / 100), Math.round(y / 100));
  }

  /** @param {string} square */
  #select(square) {
    this.#selected = square;
    this.#selectedLetter = this.#board.placement.pieces.get(square) ?? '';
    this.#choices.clear();
    this.refresh(false);
  }

  /**
   * Moves the selected piece, or asks what it is to become. False if it cannot go there.
   * @param {string} to
   */
  #moveTo(to) {
    const from = this.#selected;
    if (!from || !to || from === to) return false;
    const moves = this.#board.view.moves === 'any' ? [from + to] : this.#movesFrom(from + to);
    if (moves.length === 1) this.#play(moves[0]);
    if (moves.length > 1) {
      const { x, y } = this.#board.pointOf(to);
      moves.sort((a, b) => 'qrbn'.indexOf(a[4]) - 'qrbn'.indexOf(b[4]));
      this.#choices = new Map(moves.map((move, i) => [this.#squareAt(x, y + (y === 0 ? 100 : -100) * i), move]));
      this.refresh(false);
    }
    return moves.length > 0;
  }

  /** @param {string} move */
  async #play(move) {
    const board = this.#board;
    const [from, to] = endsOf(move);
    const piece = to && move === this.dropped ? board.pieceOn(from) : null;
    const place = (/** @type {string} */ square) => {
      const { x, y } = board.pointOf(square);
      piece?.setAttribute('transform', `translate(${x} ${y})`);
    };
    this.#select('');
    if (piece) place(to);
    piece?.parentNode?.append(piece);
    await board.options.onMove?.(board.view.aliases?.[move] ?? move);
    if (piece?.isConnected) place(from);
  }

  /** @param {string} square */
  #press(square) {
    const choice = this.#choices.get(square);
    if (choice) this.#play(choice);
    else if (square && this.#board.options.onSquare?.(square)) this.#select('');
    else if (!this.#moveTo(square)) this.#select(this.#canMove(square) ? square : '');
  }

  /** @param {PointerEvent} event */
  #onDown(event) {
    if (event.button !== 0 || !event.isPrimary || this.#board.options.pen) return;
    const { square } = this.#board.locate(event);
    const again = square === this.#selected;
    this.#cursor = '';
    this.#press(square);
    if (!square || square !== this.#selected) return;
    this.#drag = { from: square, again };
    this.#board.element.setPointerCapture(event.pointerId);
  }

  /** @param {PointerEvent} event */
  #onDrag(event) {
    const drag = this.#drag;
    if (!drag || !event.isPrimary) return;
    const { x, y } = this.#board.locate(event);
    const start = this.#board.pointOf(drag.from);
    if (!drag.ghost) {
      if (Math.hypot(x - start.x, y - start.y) < DRAG_THRESHOLD) return;
      const { shape, pieces } = this.#board.placement;
      drag.ghost = this.#layer.appendChild(svg('g', {}, drawPiece(shape.game, pieces.get(drag.from) ?? '')));
      this.#board.pieceOn(drag.from)?.classList.add('lifted');
    }
    drag.ghost.setAttribute('transform', `translate(${x} ${y}) scale(1.12)`);
  }

  /** @param {PointerEvent} event */
  #onUp(event) {
    const drag = this.#drag;
    if (!drag || !event.isPrimary) return;
    this.#endDrag();
    const { square } = this.#board.locate(event);
    if (square === drag.from) {
      if (drag.again) this.#select('');
      return;
    }
    this.dropped = drag.from + square;
    if (!square && this.#board.view.moves === 'any') this.#play(drag.from);
    else if (!this.#moveTo(square)) this.#select(this.dropped = '');
  }

  #endDrag() {
    this.#drag?.ghost?.remove();
    if (this.#drag) this.#board.pieceOn(this.#drag.from)?.classList.remove('lifted');
    this.#drag = undefined;
  }

  /** @param {string} square */
  #point(square) {
    this.#cursor = square;
    const choice = this.#choices.get(square);
    const letter = choice ? this.#promoted(choice) : this.#board.placement.pieces.get(square);
    const name = this.#board.options.pieceName ?? pieceName;
    this.#announcer.textContent = letter ? `${square}, ${name(this.#board.placement.shape.game, letter)}` : square;
    this.refresh(false);
  }

  /**
   * After a click there is no cursor, and the page keeps the arrow keys until Enter brings one.
   * @param {KeyboardEvent} event
   */
  #onKey(event) {
    if (event.altKey || event.ctrlKey || event.metaKey) return;
    const step = STEPS[event.key];
    if (step && this.#cursor) {
      const { x, y } = this.#board.pointOf(this.#cursor);
      this.#point(this.#squareAt(x + 100 * step[0], y + 100 * step[1]) || this.#cursor);
    } else if (event.key === 'Enter' || event.key === ' ') {
      if (this.#cursor) this.#press(this.#cursor);
      else this.#point(this.#selected || this.#squareAt(400, 700));
    } else if (event.key === 'Escape' && this.#selected) this.#select('');
    else if (event.key === 'Escape' && this.#cursor) this.#point('');
    else return;
    event.preventDefault();
    event.stopPropagation();
  }
}
