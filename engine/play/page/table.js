// The board and its score bar: what they show, and what a move or a drawing on them does.
import { Board } from '../../../common/web/page/board.js';
import { coordinatesFor } from '../../../common/web/page/board_art.js';
import { byId, h } from '../../../common/web/page/dom.js';
import { marksAt } from '../../../common/web/page/node_marks.js';
import { signed } from './analysis.js';
import { confirmed, showMenu } from './dialogs.js';
import { dragInEditor, pressInEditor } from './editor.js';
import { refresh } from './refresh.js';
import { act, contents, here, noteAt, state } from './session.js';
import { notation, settings, showGame, view } from './settings.js';
import { button, changed } from './widgets.js';
import { msg, pieceName, t } from './words.js';

/** @typedef {import('../../../common/web/page/board.js').Arrow} Arrow */

const PENS = { G: msg('Green pen'), R: msg('Red pen'), B: msg('Blue pen'), Y: msg('Yellow pen') };
/** In pixels. */
const WHEEL_STEP = 40;

/** The colour that a finger or the left button draws in; empty while they move pieces. */
export let pen = '';
/** The move to play as soon as the engine has replied. */
let premove = '';

export const board = new Board(byId('board'), {
  pieceName,
  onMove(move) {
    if (view.draft) return dragInEditor(move);
    return state.moves.length === 0 ? setPremove(move) : playMove(move);
  },
  onSquare(square) {
    if (premove) setPremove('');
    return Boolean(view.draft) && pressInEditor(square);
  },
  onShape: (shape) => (premove ? setPremove('') : !view.draft && toggleShape(shape)),
});

/** How far the wheel has turned since its last step. A touchpad sends many small turns. */
let turned = 0;
board.element.addEventListener('wheel', (event) => {
  const pageScrolls = document.documentElement.scrollHeight > innerHeight;
  if (pageScrolls || event.ctrlKey || state.playing || state.practice || document.body.dataset.screen !== 'study') return;
  turned += event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? event.deltaY : WHEEL_STEP * event.deltaY;
  if (Math.abs(turned) < WHEEL_STEP) return;
  act('step', { by: turned > 0 ? 1 : -1 });
  turned = 0;
}, { passive: true });

/** @param {string} move */
function setPremove(move) {
  premove = move;
  refresh();
}

export function playPremove() {
  if (state.premoves.length > 0) return;
  const move = premove;
  premove = '';
  if (state.playing && state.moves.includes(move) && !state.forfeits[move]) playMove(move);
}

/**
 * Makes a move, after a warning if the rules would punish it.
 * @param {string} move
 * @param {import('./protocol.js').State} [seen] the state in which the user chose it
 */
export async function playMove(move, { record, node, playing, forfeits } = state) {
  const offence = forfeits[move];
  const warning = offence === 'perpetualCheck'
    ? t('It goes on with a perpetual check. When the position is repeated, the side that checks loses.')
    : t('It goes on with a perpetual chase. When the position is repeated, the side that chases loses.');
  if (offence && !(await confirmed(t('This move would lose'), h('p', {}, warning), t('Play it anyway')))) return;
  if (await act('move', { record, node, playing, move }) && view.home) showGame();
}

/** @param {string[]} shapes */
function setShapes(shapes) {
  // The next stroke may come before the new tree does.
  const notes = contents()?.tree.notes;
  if (notes) notes[state.node] = { ...notes[state.node], shapes };
  act('shapes', { ...here(), shapes: shapes.join(' ') });
  refresh();
}

/**
 * Drawing a shape again removes it, or gives it the new colour.
 * @param {string} shape
 */
function toggleShape(shape) {
  const shapes = noteAt()?.shapes ?? [];
  const others = shapes.filter((other) => other.slice(1) !== shape.slice(1));
  setShapes(shapes.includes(shape) ? others : [...others, shape]);
}

/** @param {string} colour */
export function takePen(colour) {
  pen = colour;
  refresh();
}

/** @param {Event} event */
export function penMenu(event) {
  showMenu(t('Draw arrows and circles'), [
    Object.entries(PENS).map(([colour, name]) => button(t(name), () => takePen(colour), { icon: 'pen', class: `pen-${colour}` })),
    button(t('Erase the drawings'), () => setShapes([]), { icon: 'trash', disabled: !noteAt()?.shapes?.length }),
    h('small', { class: 'muted' }, t('Drag for an arrow, and tap for a circle. The right mouse button always draws.'))], event);
}

/**
 * The moves of a practice; or a hint; or the engine's moves, thinner as they get worse; or what was better than the last move.
 * @returns {Arrow[] | null}
 */
function advice() {
  const { hint, analysis, practice, ply, onMainLine } = state;
  if (practice) {
    const { played, tried, status } = practice;
    const kind = status === 'wrong' ? 'bad' : status === 'judging' ? 'other' : 'best';
    return [{ move: played.move, kind: 'bad', weight: 0.2 }, ...(tried ? [/** @type {Arrow} */ ({ move: tried.move, kind })] : [])];
  }
  if (hint) return [{ move: hint.move }];
  if (analysis.wanted > 0) {
    return analysis.lines.filter(({ moves }) => moves.length > 0).map(({ moves, score }, rank) => {
      const behind = Math.abs(score.chance - analysis.lines[0].score.chance);
      return /** @type {Arrow} */ ({ move: moves[0].move, kind: rank === 0 ? 'best' : 'other', weight: rank === 0 ? 1 : Math.max(0, 0.6 - 5 * behind) });
    }).reverse();
  }
  const better = onMainLine && contents()?.review?.faults.find((fault) => fault.ply === ply)?.better;
  return better ? [{ move: better.move }] : null;
}

export function showBoard() {
  if (state.playing || state.practice || view.draft) pen = '';
  const options = {
    flipped: view.flipped, pen, coordinates: coordinatesFor(notation()),
    label: t('Board. Enter brings a cursor; arrow keys steer it; Enter picks up and puts down.'),
  };
  if (changed('board', options)) board.configure(options);
  const { fen, check, lastMove, aliases } = state;
  const linked = !state.practice && contents()?.linked;
  const marks = linked ? marksAt(linked, state.node) : {};
  board.show(view.draft ? { fen: view.draft, moves: 'any' } : {
    ...marks, fen, check, aliases, premove, lastMove: lastMove?.move, arrows: advice() ?? marks.arrows,
    moves: state.moves.length === 0 && settings.premoves ? state.premoves : state.moves,
  });
  const { game } = board.placement.shape;
  if (changed('game', game)) document.body.dataset.game = game;
  byId('board').classList.toggle('drawing', Boolean(pen));
}

/** The bar keeps its place until the next score comes, so that it glides. */
export function showScoreBar() {
  const bar = byId('score-bar');
  const reviewed = state.onMainLine ? contents()?.review?.scores[state.ply] : null;
  const score = state.analysis.lines[0]?.score ?? reviewed;
  const chance = score?.chance ?? (state.ending && { '1-0': 1, '0-1': 0, '1/2-1/2': 0.5 }[state.ending.result]);
  bar.classList.toggle('shown', (state.analysis.wanted > 0 || Boolean(reviewed)) && !view.draft && !state.practice);
  bar.classList.toggle('flipped', view.flipped);
  bar.title = score ? signed(score) : '';
  if (typeof chance === 'number') bar.style.setProperty('--share', `${100 * chance}%`);
}
