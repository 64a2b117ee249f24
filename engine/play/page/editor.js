// Setting up a position. The draft is a FEN in the settings; the server says whether it is a valid one.
import { drawPiece } from '../../../common/web/page/board_art.js';
import { byId, h, svg } from '../../../common/web/page/dom.js';
import { endsOf, readPlacement, writePlacement } from '../../../common/web/page/placement.js';
import { attempt } from './server.js';
import { change, settings } from './settings.js';
import { flip } from './status.js';
import { button, checkbox, redraw, segments } from './widgets.js';
import { pieceName, sideName, t } from './words.js';

/** A piece's letter, 'eraser' or 'hand'. */
let tool = 'hand';

const blackToMove = () => settings.draft.trim().split(/\s+/)[1] === 'b';

const castlingField = () => settings.draft.trim().split(/\s+/)[2] ?? '';

/** Each castling right of a FEN, with the pieces that it needs. */
const HOMES = { K: ['Ke1', 'Rh1'], Q: ['Ke1', 'Ra1'], k: ['ke8', 'rh8'], q: ['ke8', 'ra8'] };

/** @param {Map<string, string>} pieces */
const possibleRights = (pieces) =>
  Object.entries(HOMES).filter(([, homes]) => homes.every((home) => pieces.get(home.slice(1)) === home[0])).map(([right]) => right);

/** @param {(pieces: Map<string, string>) => void} edit */
function editPieces(edit, black = blackToMove(), castling = castlingField()) {
  const placement = readPlacement(settings.draft);
  edit(placement.pieces);
  const rights = placement.shape.game === 'chess' ? possibleRights(placement.pieces).filter((right) => castling.includes(right)) : [];
  change({ draft: `${writePlacement(placement)} ${black ? 'b' : 'w'} ${rights.join('')}`.trim() });
}

function castlingBoxes() {
  const possible = possibleRights(readPlacement(settings.draft).pieces);
  return h('div', { class: 'halves' }, Object.keys(HOMES).map((right, index) =>
    checkbox(`${sideName('chess', index < 2 ? 0 : 1)} ${index % 2 ? 'O-O-O' : 'O-O'}`, castlingField().includes(right), {
      name: right, 'data-key': `castle ${right}`, disabled: !possible.includes(right),
      onchange: (event) => editPieces(() => {}, blackToMove(), event.target.checked ? castlingField() + right : castlingField().replace(right, '')),
    })));
}

/** @param {string} fen */
export function startEditing(fen) {
  tool = 'hand';
  change({ draft: fen });
}

/** @param {string} move */
export function dragInEditor(move) {
  const [from, to] = endsOf(move);
  editPieces((pieces) => pieces.set(to, pieces.get(from) ?? '').delete(from));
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

async function finish() {
  const { error } = await attempt('setup', { fen: settings.draft });
  if (error) byId('editor-error').textContent = t('badPosition', error);
  else change({ draft: '' });
}

/** @param {import('./state.js').State} state */
export function showEditor({ game, startFen }) {
  const choose = (/** @type {string} */ chosen) => {
    tool = chosen;
    change({});
  };
  // The pieces on offer are those of the start position.
  const letters = [...new Set(startFen.split(' ')[0].replace(/[^a-z]/g, ''))].join('');
  const palette = (/** @type {string} */ set) => h('div', { class: 'palette' }, [...set].map((letter) =>
    h('button', { 'aria-label': pieceName(game, letter), 'aria-pressed': tool === letter, 'data-key': letter, onclick: () => choose(letter) },
      svg('svg', { viewBox: '-52 -52 104 106' }, drawPiece(game, letter)))));
  // Redrawing would disturb the typing.
  if (document.activeElement?.id === 'draft') {
    for (const input of byId('editor').querySelectorAll('input')) {
      if (input.type === 'radio') input.checked = (input.value === 'b') === blackToMove();
      if (input.type === 'checkbox') input.checked = castlingField().includes(input.name);
    }
    return;
  }
  redraw('editor', [game, tool, settings.draft], () => [
    h('h2', {}, t('setUp')), h('p', { class: 'muted' }, t('editorAbout')), palette(letters.toUpperCase()), palette(letters),
    h('div', { class: 'row' },
      /** @type {const} */ (['hand', 'eraser']).map((name) => button(name, () => choose(name), { 'aria-pressed': tool === name })),
      button('clear', () => editPieces((pieces) => pieces.clear())), button('start', () => change({ draft: startFen })), button('flip', flip)),
    h('div', { onchange: (event) => editPieces(() => {}, event.target.value === 'b') },
      segments('turn', t('toMove', ''), [['w', t('toMove', sideName(game, 0))], ['b', t('toMove', sideName(game, 1))]], blackToMove() ? 'b' : 'w')),
    game === 'chess' && castlingBoxes(),
    h('input', {
      id: 'draft', 'aria-label': 'FEN', value: settings.draft, spellcheck: 'false', maxlength: 200,
      oninput: (event) => change({ draft: event.target.value || ' ' }),
    }),
    h('p', { id: 'editor-error', class: 'error', role: 'alert' }),
    h('footer', { class: 'row' }, button('cancel', () => change({ draft: '' })), button('done', finish, { class: 'primary' }))]);
}
