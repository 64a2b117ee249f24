// Draws the server's state, and sends it what the user does. The page knows no rules.
import { Board } from '../../../common/web/page/board.js';
import { byId } from '../../../common/web/page/dom.js';
import { arrowsOf, showAnalysis, showBook, showScoreBar, toggleAnalysis } from './analysis.js';
import { newGameDialog, settingsDialog } from './dialogs.js';
import { dragInEditor, pressInEditor, showEditor, startEditing } from './editor.js';
import { openContent, openDialog, saveDialog } from './files.js';
import { showMoveList, switchVariation } from './move_list.js';
import { showPlayers } from './players.js';
import { showRecord } from './record.js';
import { showReview } from './review.js';
import { act, watch } from './server.js';
import { change, notation, settings, settingsEvents } from './settings.js';
import { playSound } from './sound.js';
import { flip, playMove, showOffline, showStatus, undo } from './status.js';
import { button, redraw } from './widgets.js';
import { pieceName, sideName, t } from './words.js';

/** @typedef {import('./state.js').State} State */

const TOOLS = { analysis: showAnalysis, book: showBook, review: showReview, record: showRecord };
const TABS = /** @type {(keyof typeof TOOLS)[]} */ (Object.keys(TOOLS));

/** Unset until the server has sent it; nothing is drawn before that. @type {State} */
let state;

const board = new Board(byId('board'), {
  pieceName,
  onMove: (move) => (settings.draft ? dragInEditor(move) : playMove(state, move)),
  onSquare: (square) => Boolean(settings.draft) && pressInEditor(square),
});

/** @param {string} text */
async function playTyped(text) {
  const at = state.ply;
  const report = await act('read-move', { move: text });
  if (report && at === state.ply) playMove(state, report.move);
}

function showFrame() {
  document.documentElement.lang = settings.language === 'zh' ? 'zh-Hans' : 'en';
  document.title = byId('brand').textContent = t('brand');
  document.body.dataset.game = state.game;
  document.body.classList.toggle('lettered', settings.lettered);
  byId('editor').hidden = !settings.draft;
  byId('side').hidden = Boolean(settings.draft);
  redraw('menu', null, () => [
    button('newGame', () => newGameDialog(state), { class: 'primary' }), button('open', openDialog),
    button('save', () => saveDialog(state)), button('setUp', () => startEditing(state.fen)), button('settings', settingsDialog),
    button('otherLanguage', () => change({ language: settings.language === 'zh' ? 'en' : 'zh' }))]);
  const tab = TABS.find((name) => name === settings.tab) ?? TABS[0];
  redraw('tabs', tab, () => TABS.map((name) => button(name, () => change({ tab: name }), { role: 'tab', 'aria-selected': name === tab })));
  TOOLS[tab](state);
}

function showBoard() {
  const coordinates = settings.draft || ['iccs', 'san'].includes(notation()) ? 'letters' : notation() === 'wxf' ? 'digits' : 'files';
  board.configure({ flipped: settings.flipped, coordinates, label: t('board') });
  if (settings.draft) board.show({ fen: settings.draft, moves: 'any' });
  else board.show({ fen: state.fen, lastMove: state.line[state.ply - 1]?.move, check: state.check, moves: state.moves, arrows: arrowsOf(state) });
}

function show() {
  showFrame();
  showBoard();
  showPlayers(state);
  showScoreBar(state);
  showStatus(state, () => undo(state));
  showMoveList(state, playTyped);
  if (settings.draft) showEditor(state);
}

/** @param {State} before */
function announce(before) {
  const move = state.ply === before.ply + 1 && state.line[state.ply - 1];
  if (move) byId('spoken').textContent = `${sideName(state.game, move.side)}: ${move.text}`;
  if (before.playing && !state.playing && state.match) playSound('end');
  else if (move) playSound(state.check ? 'check' : move.takes ? 'capture' : 'move');
}

/** A handler that returns false leaves the key to the browser. @type {Record<string, (() => unknown) | undefined>} */
const KEYS = {
  arrowleft: () => act('step', { by: -1 }),
  arrowright: () => act('step', { by: 1 }),
  arrowup: () => switchVariation(state, -1),
  arrowdown: () => switchVariation(state, 1),
  home: () => act('goto', { ply: 0 }),
  end: () => act('goto-end'),
  a: () => toggleAnalysis(state),
  b: () => board.element.focus(),
  f: flip,
  h: () => act('hint'),
  m: () => byId('typed').focus(),
  n: () => newGameDialog(state),
  o: openDialog,
  s: () => saveDialog(state),
  u: () => undo(state),
  '?': settingsDialog,
};

/** @param {Event} event */
function isForPage({ target }) {
  const typing = target instanceof Element && target.matches('textarea, select, input:not([type=checkbox])');
  return !typing && !settings.draft && !document.querySelector('dialog[open]');
}

function listen() {
  settingsEvents.addEventListener('change', show);
  document.addEventListener('keydown', (event) => {
    const command = isForPage(event) && !event.altKey && !event.ctrlKey && !event.metaKey && KEYS[event.key.toLowerCase()];
    if (command && command() !== false) event.preventDefault();
  });
  document.addEventListener('paste', (event) => {
    const text = event.clipboardData?.getData('text').trim();
    if (isForPage(event) && text) openContent(new Blob([text]));
  });
  document.addEventListener('dragover', (event) => event.dataTransfer?.types.includes('Files') && event.preventDefault());
  document.addEventListener('drop', (event) => {
    const file = event.dataTransfer?.files[0];
    if (!file) return;
    event.preventDefault();
    openContent(file);
  });
}

watch((next) => {
  const before = state;
  state = next;
  if (before) announce(before);
  else listen();
  if (state.match && state.match.id !== settings.seated) change({ seated: state.match.id, flipped: state.match.human === 1 });
  else show();
}, showOffline);
