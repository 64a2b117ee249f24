// Setting up a position. The draft is a FEN in the view; the session says whether it is a valid one.
import { fill, h } from '../../../common/web/page/dom.js';
import { endsOf, readPlacement, writePlacement } from '../../../common/web/page/placement.js';
import { refresh } from './refresh.js';
import { attempt, attemptOrStay, coalesced, state } from './session.js';
import { changeView, flip, showGame, view } from './settings.js';
import { button, changed, checkbox, field, iconButton, pieceIcon, redraw, segments } from './widgets.js';
import { gameName, pieceName, sideName, t } from './words.js';

const GAMES = ['xiangqi', 'chess'];
const PALETTES = { xiangqi: 'kabnrcp', chess: 'kqrbnp' };
/** Each castling right of a FEN, with the pieces that it needs. */
const HOMES = { K: ['Ke1', 'Rh1'], Q: ['Ke1', 'Ra1'], k: ['ke8', 'rh8'], q: ['ke8', 'ra8'] };

/** A piece's letter, 'eraser' or 'hand'. */
let tool = 'hand';

const fenBox = h('input', { id: 'draft', spellcheck: 'false', maxlength: 200, oninput: (event) => changeView({ draft: event.target.value || ' ' }) });
const errorBox = h('p', { id: 'editor-error', class: 'error', role: 'status' });

const blackToMove = () => view.draft.trim().split(/\s+/)[1] === 'b';
const castlingField = () => view.draft.trim().split(/\s+/)[2] ?? '';

/** @param {Map<string, string>} pieces */
const possibleRights = (pieces) =>
  Object.entries(HOMES).filter(([, homes]) => homes.every((home) => pieces.get(home.slice(1)) === home[0])).map(([right]) => right);

/** @param {(pieces: Map<string, string>) => void} edit */
function editPieces(edit, black = blackToMove(), castling = castlingField()) {
  const placement = readPlacement(view.draft);
  edit(placement.pieces);
  const rights = placement.shape.game === 'chess' ? possibleRights(placement.pieces).filter((right) => castling.includes(right)) : [];
  changeView({ draft: `${writePlacement(placement)} ${black ? 'b' : 'w'} ${rights.join('')}`.trim() });
}

/** @param {string[]} possible */
function castlingBoxes(possible) {
  return h('div', { class: 'halves' }, Object.keys(HOMES).map((right, index) =>
    checkbox(`${sideName('chess', index < 2 ? 0 : 1)} ${index % 2 ? 'O-O-O' : 'O-O'}`, castlingField().includes(right), {
      'data-key': `castle ${right}`, disabled: !possible.includes(right),
      onchange: (event) => editPieces(() => {}, blackToMove(), event.target.checked ? castlingField() + right : castlingField().replace(right, '')),
    })));
}

export function startEditing() {
  tool = 'hand';
  changeView({ draft: state.fen });
}

/** @param {string} move without a second square if the piece left the board */
export function dragInEditor(move) {
  const [from, to] = endsOf(move);
  editPieces((pieces) => (to ? pieces.set(to, pieces.get(from) ?? '') : pieces).delete(from));
}

/**
 * Applies the chosen tool to a square, and returns whether there was one. Putting a piece on the same piece removes it.
 * @param {string} square
 */
export function pressInEditor(square) {
  if (tool === 'hand') return false;
  editPieces((pieces) => (tool === 'eraser' || pieces.get(square) === tool ? pieces.delete(square) : pieces.set(square, tool)));
  return true;
}

/** @param {string} error */
const showError = (error) => fill(errorBox, error && t('Not a valid position: {}', error));

const check = coalesced(async () => view.draft && showError((await attempt('check-setup', { fen: view.draft })).error));

async function finish() {
  const answer = await attemptOrStay('setup', { fen: view.draft });
  if (answer?.error) showError(answer.error).scrollIntoView({ block: 'nearest' });
  else if (answer) showGame();
}

/** @param {string} chosen */
function choose(chosen) {
  tool = chosen;
  refresh();
}

export function showEditor() {
  const { shape: { game }, pieces } = readPlacement(view.draft);
  const possible = possibleRights(pieces);
  if (tool.length === 1 && !PALETTES[game].includes(tool.toLowerCase())) tool = 'hand';
  /** @type {(letters: string, last: HTMLElement) => HTMLElement} */
  const palette = (letters, last) => h('div', { class: 'palette' }, [...letters].map((letter) =>
    h('button', { 'aria-label': pieceName(game, letter), title: pieceName(game, letter), 'aria-pressed': tool === letter, 'data-key': letter, onclick: () => choose(letter) },
      pieceIcon(game, letter))), last);
  // The FEN and the buttons are never replaced, which would disturb the typing or lose a click.
  redraw('editor', null, () => [
    h('h2', {}, t('Set up a position')), h('p', { class: 'muted about' }, t('Drag pieces on the board, or pick one here and press a point to put it there.')),
    h('div', { id: 'editor-tools' }), field('FEN', fenBox),
    h('footer', {}, errorBox, button(t('Cancel'), () => changeView({ draft: '' })), button(t('Done'), finish, { class: 'primary' }))]);
  redraw('editor-tools', [game, tool, blackToMove(), castlingField(), possible], () => [
    palette(PALETTES[game].toUpperCase(), iconButton('move', t('Move pieces'), () => choose('hand'), { class: 'tool', 'aria-pressed': tool === 'hand' })),
    palette(PALETTES[game], iconButton('trash', t('Remove pieces'), () => choose('eraser'), { class: 'tool', 'aria-pressed': tool === 'eraser' })),
    h('div', { class: 'buttons' }, button(t('Empty board'), () => editPieces((all) => all.clear())),
      button(t('Start position'), () => changeView({ draft: state.startFens[game] })), button(t('Flip the board'), flip)),
    segments('turn', t('Side to move'), [['w', t('{} to move', sideName(game, 0))], ['b', t('{} to move', sideName(game, 1))]],
      blackToMove() ? 'b' : 'w', (turn) => editPieces(() => {}, turn === 'b')),
    game === 'chess' && castlingBoxes(possible),
    segments('kind', t('Game to play'), GAMES.map((name) => [name, gameName(name)]), game,
      (name) => changeView({ draft: state.startFens[/** @type {typeof game} */ (name)] }))]);
  if (fenBox.value.trim() !== view.draft.trim()) fenBox.value = view.draft;
  if (changed('draft', view.draft)) check();
}
