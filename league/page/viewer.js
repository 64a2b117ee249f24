// Games on boards: a small one for each game in progress, and a large one to step through.
import { Board } from '../../common/web/page/board.js';
import { fill, h } from '../../common/web/page/dom.js';
import { endsOf, readPlacement, writePlacement } from '../../common/web/page/placement.js';
import { ScoreGraph } from '../../common/web/page/score_graph.js';

/** @typedef {import('./types.js').Game} Game */
/** @typedef {import('./types.js').Move} Move */

/** 0 or 1. @param {Game} game @param {number} index of a move */
const sideOf = (game, index) => (index + (game.fen.split(' ')[1] === 'b' ? 1 : 0)) % 2;

/** @param {Game} game @param {number} ply */
function viewAt(game, ply) {
  let placement = readPlacement(game.fen);
  for (const { move, fen } of game.moves.slice(0, ply)) {
    const [from, to] = endsOf(move);
    placement.pieces.set(to, placement.pieces.get(from) ?? '').delete(from);
    if (fen) placement = readPlacement(fen);
  }
  return { fen: writePlacement(placement), lastMove: game.moves[ply - 1]?.move };
}

/** Each engine's scores. @param {Game} game */
const seriesOf = (game) =>
  [0, 1].map((side) => [null, ...game.moves.map(({ cp }, index) => (sideOf(game, index) === side ? cp ?? null : null))]);

/** @param {number} ms */
const clockText = (ms) => `${Math.floor(ms / 60000)}:${(Math.floor((ms % 60000) / 100) / 10).toFixed(1).padStart(4, '0')}`;

/**
 * An engine's name, with its latest score and clock.
 * @param {Game} game @param {string[]} names @param {number} side @param {number} ply
 */
function playerLine(game, names, side, ply) {
  /** @type {Partial<Move>} */
  const { score, depth, clock } = game.moves[sideOf(game, ply - 1) === side ? ply - 1 : ply - 2] ?? {};
  return [h('strong', { class: side === 0 ? 'first' : 'second' }, names[game.players[side]]),
    h('span', { class: 'muted' }, score, score && depth !== undefined && `/${depth}`),
    clock !== undefined && h('span', { class: 'clock' }, clockText(clock))];
}

/** A board between its two players, above their scores. */
export class GameView {
  element = h('div', { class: 'table' });
  #players = [h('div', { class: 'player' }), h('div', { class: 'player' })];
  #board;
  #graph;

  /** @param {import('../../common/web/page/board.js').BoardOptions} options @param {(ply: number) => void} [onSelect] */
  constructor(options, onSelect) {
    this.element.append(this.#players[1]);
    this.#board = new Board(this.element, options);
    this.element.append(this.#players[0]);
    this.#graph = new ScoreGraph(this.element, { onSelect });
  }

  /** @param {Game} game @param {string[]} names @param {number} [ply] by default the last */
  show(game, names, ply) {
    const shown = ply ?? game.moves.length;
    this.#board.show(viewAt(game, shown));
    this.#players.forEach((line, side) => fill(line, playerLine(game, names, side, shown)));
    this.#graph.show({ series: seriesOf(game), current: ply });
  }
}

/** @param {Move | undefined} move */
function details(move) {
  if (!move) return 'The start';
  if (move.ms === undefined) return `${move.text} · from the opening`;
  return [move.text, move.score && `${move.score} for the mover`, move.depth !== undefined && `depth ${move.depth}`,
    move.nodes !== undefined && `${move.nodes.toLocaleString('en')} nodes`, `${move.ms} ms`].filter(Boolean).join(' · ');
}

export class Viewer {
  /** @type {Game | undefined} */
  game;
  /** @type {string[]} */
  #names = [];
  #ply = 0;
  #view = new GameView({}, (ply) => this.#go(ply));
  #head = h('div');
  #moves = h('div', { class: 'moves scrolls' });
  #details = h('p', { class: 'muted', 'aria-live': 'polite' });

  /** @param {HTMLElement} panel */
  constructor(panel) {
    this.panel = panel;
    /** @type {[key: string, sign: string, label: string, target: () => number][]} */
    const steps = [['Home', '|‹', 'First', () => 0], ['ArrowLeft', '‹', 'Back', () => this.#ply - 1],
      ['ArrowRight', '›', 'Forward', () => this.#ply + 1], ['End', '›|', 'Last', () => Infinity]];
    const buttons = steps.map(([, sign, label, target]) => h('button', { 'aria-label': label, onclick: () => this.#go(target()) }, sign));
    fill(panel, this.#view.element, h('div', { class: 'sheet' }, this.#head, h('div', { class: 'row steps' }, buttons), this.#details, this.#moves));
    document.addEventListener('keydown', (event) => {
      const step = steps.find(([key]) => key === event.key);
      if (!step || !this.game || event.altKey || event.target instanceof HTMLInputElement) return;
      event.preventDefault();
      this.#go(step[3]());
    });
  }

  /**
   * A game that is shown already keeps its place, unless that was its end.
   * @param {Game} game @param {string[]} names
   */
  show(game, names) {
    const stays = this.game?.number === game.number && this.#ply < this.game.moves.length;
    this.game = game;
    this.#names = names;
    this.panel.hidden = false;
    fill(this.#head, h('h2', {}, `Game ${game.number}: ${names[game.players[0]]} ${game.result === '*' ? '–' : game.result} ${names[game.players[1]]}`),
      h('p', {}, game.result === '*' ? 'In progress' : game.reason), game.opening && h('p', { class: 'muted', lang: 'zh' }, game.opening));
    const offset = sideOf(game, 0);
    fill(this.#moves, game.moves.map(({ text, score, ms }, index) => [
      (index === 0 || sideOf(game, index) === 0) && h('span', { class: 'muted number' }, `${Math.floor((index + offset) / 2) + 1}.`),
      index === 0 && offset === 1 && h('span'),
      h('button', { tabindex: -1, onclick: () => this.#go(index + 1) }, text, h('span', { class: 'muted' }, ms === undefined ? 'book' : score))]));
    this.#go(stays ? this.#ply : Infinity);
  }

  /** @param {number} ply */
  #go(ply) {
    if (!this.game) return;
    this.#ply = Math.max(0, Math.min(ply, this.game.moves.length));
    this.#view.show(this.game, this.#names, this.#ply);
    fill(this.#details, details(this.game.moves[this.#ply - 1]));
    const buttons = this.#moves.querySelectorAll('button');
    buttons.forEach((button, index) => button.classList.toggle('current', index + 1 === this.#ply));
    this.#moves.scrollTop = (buttons[this.#ply - 1]?.offsetTop ?? 0) - this.#moves.clientHeight / 2;
  }
}
