// One game to step through: a large board, the moves, and a graph of what the engines reported.
import { copyText, fill, h } from '../../common/web/page/dom.js';
import { icon } from '../../common/web/page/icons.js';
import { placeOfScore } from '../../common/web/page/score_graph.js';
import { msg, t } from '../../common/web/page/translation.js';
import { Chart, roundStep } from './chart.js';
import { GameView, pliesBefore, sideOf } from './game_view.js';
import { count, resultText, sideNames } from './words.js';

/** @typedef {import('./types.js').Game} Game */
/** @typedef {import('./types.js').Move} Move */
/** @typedef {import('./types.js').Overview} Overview */

/** @param {number} value */
const compact = (value) => value.toLocaleString('en', { notation: 'compact', maximumSignificantDigits: 3 });

/** What the graph can show. The first has a fixed scale. @type {[name: string, of: (move: Move) => number | undefined][]} */
const MEASURES = [
  [msg('Score for {}'), ({ cp }) => cp],
  [msg('Depth'), ({ depth }) => depth],
  [msg('Time (ms)'), ({ ms }) => ms],
  [msg('Nodes per second'), ({ nodes, ms }) => (nodes !== undefined && ms ? (1000 * nodes) / ms : undefined)],
];
const SCORE_LEVELS = [{ value: 500, text: '+5' }, { value: 200, text: '+2' }, { value: 0, text: '0', kind: 'zero' },
  { value: -200, text: '−2' }, { value: -500, text: '−5' }];

/** @param {Move | undefined} move */
function details(move) {
  if (!move) return t('First position');
  if (move.ms === undefined) return t('{} is from the given opening', move.text);
  return [move.move, move.score && t('{} for the mover', move.score), move.depth !== undefined && t('depth {}', move.depth),
    move.nodes !== undefined && t('{} nodes', count(move.nodes)), t('{} ms', count(move.ms))].filter(Boolean).join(' · ');
}

export class Viewer {
  /** @type {Game | undefined} */
  game;
  /** @type {Overview | undefined} */
  #overview;
  ply = 0;
  #measure = 0;
  #view = new GameView({});
  #chart = new Chart(t('A graph by move number'), (ply) => this.#step(ply));
  #measures = h('div', { class: 'row measures' });
  #head = h('div', { class: 'head' });
  #moves = h('div', { class: 'moves scrolls' });
  /** @type {HTMLElement[]} */
  #buttons = [];
  #details = h('p', { class: 'muted details' });

  /**
   * @param {HTMLElement} panel
   * @param {{ open: (number: number) => void, onStep: () => void, tell: (text: string) => void }} actions
   */
  constructor(panel, actions) {
    this.panel = panel;
    this.actions = actions;
    /** @type {[key: string, picture: import('../../common/web/page/icons.js').Icon, label: string, act: () => unknown][]} */
    const controls = [['Home', 'first', t('First position'), () => this.#step(0)],
      ['ArrowLeft', 'previous', t('Previous move'), () => this.#step(this.ply - 1)],
      ['ArrowRight', 'next', t('Next move'), () => this.#step(this.ply + 1)],
      ['End', 'last', t('Last position'), () => this.#step(Infinity)],
      ['f', 'flip', t('Flip the board'), () => this.#view.flip()],
      ['c', 'copy', t('Copy the position as a command for an engine'), () => this.#copy()]];
    const buttons = controls.map(([, picture, label, onclick]) => h('button', { title: label, 'aria-label': label, onclick }, icon(picture)));
    fill(panel, this.#head, this.#view.element, h('div', { class: 'sheet' }, this.#moves, h('div', { class: 'steps' }, buttons)),
      h('div', { class: 'graphs' }, this.#details, this.#chart.element, this.#measures));
    document.addEventListener('keydown', (event) => {
      const control = controls.find(([key]) => key === event.key);
      if (!control || !this.game || !isShortcut(event)) return;
      event.preventDefault();
      control[3]();
    });
  }

  get isAtEnd() {
    return this.ply >= (this.game?.moves.length ?? 0);
  }

  clear() {
    this.game = undefined;
    this.panel.hidden = true;
  }

  /**
   * A game that is shown already only gets its new moves. It keeps its place, unless that was its end.
   * @param {Game} game @param {Overview} overview @param {number} [ply]
   */
  show(game, overview, ply) {
    const before = this.game;
    const goesOn = before?.number === game.number && before.moves.every(({ move }, index) => move === game.moves[index]?.move);
    const target = ply ?? (goesOn && !this.isAtEnd ? this.ply : Infinity);
    const list = this.#moves;
    const showedLastMove = list.scrollTop + list.clientHeight >= list.scrollHeight - 8;
    this.game = game;
    this.#overview = overview;
    this.panel.hidden = false;
    if (!goesOn || before.result !== game.result) this.#showHead(game, overview);
    if (!goesOn) {
      fill(list);
      this.#buttons = [];
    }
    this.#addMoves(game);
    this.#go(target);
    if (!goesOn || ply !== undefined || (showedLastMove && this.isAtEnd)) this.#reveal();
  }

  /** @param {Game} game @param {Overview} overview */
  #showHead(game, { report, notes }) {
    const [first, second] = game.players.map((player) => report.engines[player].name);
    const other = game.other_game;
    const isRunning = game.result === '*';
    // The reason is stored in English.
    const ending = document.documentElement.lang === 'en' ? game.reason : `${notes.endings[game.termination]} (${game.reason})`;
    fill(this.#head, h('div', { class: 'row' },
      h('h2', {}, t('Game {}: {} {} {}', game.number, first, isRunning ? '–' : resultText(game.result), second)),
      other !== undefined && h('button', { class: 'link', onclick: () => this.actions.open(other) }, t('Paired with game {}', other))),
    h('p', { class: 'muted' }, isRunning ? t('In progress') : ending, game.opening && [' · ', h('span', { lang: 'zh' }, game.opening)]));
    fill(this.#measures, MEASURES.map(([name], index) => h('label', {},
      h('input', { type: 'radio', name: 'measure', checked: index === this.#measure, onchange: () => { this.#measure = index; this.#go(this.ply); } }),
      t(name, sideNames(report)[0]))));
  }

  /** @param {Game} game */
  #addMoves(game) {
    for (let index = this.#buttons.length; index < game.moves.length; ++index) {
      const { text, score, ms } = game.moves[index];
      const side = sideOf(game, index);
      if (index === 0 || side === 0) this.#moves.append(h('span', { class: 'muted number' }, Math.floor((index + pliesBefore(game)) / 2) + 1));
      if (index === 0 && side === 1) this.#moves.append(h('span'));
      this.#buttons.push(this.#moves.appendChild(h('button', { tabindex: -1, onclick: () => this.#step(index + 1) },
        text, h('span', { class: 'muted' }, ms === undefined ? t('book') : score))));
    }
  }

  /** @param {number} ply */
  #step(ply) {
    this.#go(ply);
    this.#reveal();
    this.actions.onStep();
  }

  /** @param {number} ply */
  #go(ply) {
    const { game } = this;
    if (!game || !this.#overview) return;
    this.#buttons[this.ply - 1]?.classList.remove('current');
    this.ply = Math.max(0, Math.min(ply, game.moves.length));
    this.#buttons[this.ply - 1]?.classList.add('current');
    this.#view.show(game, this.#overview.report.engines.map(({ name }) => name), this.ply);
    fill(this.#details, details(game.moves[this.ply - 1]));
    this.#showChart(game);
  }

  /** Scrolls the list alone, and only if the current move is out of its window. */
  #reveal() {
    const list = this.#moves;
    const { offsetTop = 0, offsetHeight = 0 } = this.#buttons[this.ply - 1] ?? {};
    if (offsetTop < list.scrollTop || offsetTop + offsetHeight > list.scrollTop + list.clientHeight)
      list.scrollTop = offsetTop - list.clientHeight / 2;
  }

  /** @param {Game} game */
  #showChart(game) {
    const points = game.moves.flatMap((move, index) => {
      const value = MEASURES[this.#measure][1](move);
      return value === undefined ? [] : [[index + 1, value]];
    });
    const step = roundStep(Math.max(1, ...points.map(([, value]) => value / 4)));
    const scale = this.#measure === 0 ? { levels: SCORE_LEVELS, placeOf: placeOfScore } : {
      levels: [0, 1, 2, 3, 4].map((index) => ({ value: index * step, text: compact(index * step) })),
      placeOf: (/** @type {number} */ value) => 97 - (94 * value) / (4 * step),
    };
    const firstMove = Math.floor(pliesBefore(game) / 2);
    this.#chart.show({
      ...scale,
      lines: ['first', 'second'].map((kind, side) => ({ kind, points: points.filter(([ply]) => sideOf(game, ply - 1) === side) })),
      last: game.moves.length,
      current: this.ply,
      tick: (move) => ({ text: String(firstMove + move), at: 2 * move - 1 - sideOf(game, 0) }),
    });
  }

  async #copy() {
    const moves = this.game?.moves.slice(0, this.ply).map(({ move }) => move) ?? [];
    await copyText(['position fen', this.game?.fen, ...(moves.length > 0 ? ['moves', ...moves] : [])].join(' '));
    this.actions.tell(t('Copied'));
  }
}

/** Whether a key is for the page, and not for the browser or a field. @param {KeyboardEvent} event */
export function isShortcut({ altKey, ctrlKey, metaKey, target }) {
  return !altKey && !ctrlKey && !metaKey && !(target instanceof Element && target.matches('select, input:not([type="radio"])'));
}
