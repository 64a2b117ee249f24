// A game's board between its two players.
import { Board } from '../../common/web/page/board.js';
import { fill, h } from '../../common/web/page/dom.js';
import { endsOf, readPlacement, writePlacement } from '../../common/web/page/placement.js';
import { t } from '../../common/web/page/translation.js';

/** @typedef {import('./types.js').Game} Game */

/** The plies that came before the game's start, by its FEN. @param {Game} game */
export function pliesBefore({ fen }) {
  const fields = fen.split(' ');
  return 2 * ((Number(fields[5]) || 1) - 1) + (fields[1] === 'b' ? 1 : 0);
}

/** 0 or 1. @param {Game} game @param {number} index of a move */
export const sideOf = (game, index) => (index + pliesBefore(game)) % 2;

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

/** @param {number} ms */
const clockText = (ms) => `${Math.floor(ms / 60000)}:${(Math.floor((ms % 60000) / 100) / 10).toFixed(1).padStart(4, '0')}`;

/**
 * An engine's name, with its latest score and clock.
 * @param {Game} game @param {string[]} names @param {number} side @param {number} ply
 */
function playerLine(game, names, side, ply) {
  /** @type {Partial<import('./types.js').Move>} */
  const { score, depth, clock } = game.moves[sideOf(game, ply - 1) === side ? ply - 1 : ply - 2] ?? {};
  return [h('strong', { class: side === 0 ? 'first' : 'second' }, names[game.players[side]]),
    h('span', { class: 'muted' }, score, score && depth !== undefined && `/${depth}`),
    clock !== undefined && h('span', { class: 'clock' }, clockText(clock))];
}

export class GameView {
  element = h('div', { class: 'table' });
  #players = [h('div', { class: 'player' }), h('div', { class: 'player' })];

  /** @param {import('../../common/web/page/board.js').BoardOptions} options */
  constructor(options) {
    this.element.append(this.#players[1]);
    this.board = new Board(this.element, { label: t('This position'), ...options });
    this.element.append(this.#players[0]);
  }

  flip() {
    this.board.flipped = !this.board.flipped;
    this.element.classList.toggle('flipped', this.board.flipped);
  }

  /** @param {Game} game @param {string[]} names @param {number} [ply] by default the last */
  show(game, names, ply = game.moves.length) {
    this.board.show(viewAt(game, ply));
    this.#players.forEach((line, side) => fill(line, playerLine(game, names, side, ply)));
  }
}

/** A small board for each game in progress. */
export class RunningGames {
  #boards = h('div', { class: 'boards' });
  /** @type {{ button: HTMLElement, view: GameView }[]} */
  #views = [];
  /** @type {Game[]} */
  #games = [];

  /** @param {HTMLElement} panel @param {(number: number) => void} open */
  constructor(panel, open) {
    this.panel = fill(panel, h('h2', {}, t('Playing now')), this.#boards);
    this.open = open;
  }

  /**
   * Places stay while a game is being replaced, so that nothing below them jumps.
   * @param {Game[]} games @param {string[]} names @param {number | undefined} shown @param {boolean} isPlaying
   */
  show(games, names, shown, isPlaying) {
    this.#games = games;
    while (this.#views.length < games.length) {
      const index = this.#views.length;
      const view = new GameView({ coordinates: 'none' });
      const button = h('button', { title: t('Follow this game'), onclick: () => this.open(this.#games[index].number) }, view.element);
      this.#boards.append(button);
      this.#views.push({ button, view });
    }
    this.#views.forEach(({ button, view }, index) => {
      button.classList.toggle('idle', !games[index]);
      button.setAttribute('aria-pressed', String(games[index]?.number === shown));
      if (games[index]) view.show(games[index], names);
    });
    this.panel.hidden = !isPlaying || this.#views.length < 2;
  }
}
