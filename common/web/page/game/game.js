// The page of `xqftools convert --to html`: games to step through. common/web/game_page.cpp writes its data.
import { Board } from '../board.js';
import { embeddedData, fill, h, svg } from '../dom.js';
import { kindOfMove, MoveTree } from '../move_tree.js';
import { endsOf, readPlacement, writePlacement } from '../placement.js';
import { setWords, t } from '../translation.js';
import { LinkedTree } from '../tree_rows.js';
import { verdictText } from '../verdict.js';

/**
 * @typedef {object} PageGame
 * @property {string[]} facts
 * @property {string} fen
 * @property {string} notation
 * @property {string[]} changes by node, each square that the move changes and its new letter or a dot: "e2Ch2."
 * @property {number[]} checks the nodes at which the side to move is in check
 * @property {import('../tree.js').Tree} tree
 */

/** @type {{ fallback: string, words: Record<string, Record<string, string | undefined>> }} */
const { fallback, words } = embeddedData();
const language = navigator.languages.flatMap((tag) => {
  const locale = new Intl.Locale(tag).maximize();
  return [locale.language, `${locale.language}-${locale.script}`];
}).find((tag) => tag in words) ?? fallback;
setWords(words[language]);

/** @type {Record<string, import('../board_art.js').Coordinates | undefined>} */
const COORDINATES = { chinese: 'files', traditional: 'files', wxf: 'digits', vietnamese: 'digits' };

const sources = [.../** @type {NodeListOf<HTMLScriptElement>} */ (document.querySelectorAll('script.game'))];
/** @type {PageGame} */
let game;
/** @type {LinkedTree} */
let linked;
let current = 0;

/**
 * @param {string} label
 * @param {string} icon an SVG path
 * @param {() => void} onclick
 */
function button(label, icon, onclick) {
  return h('button', { title: label, 'aria-label': label, onclick }, svg('svg', { viewBox: '0 0 24 24' }, svg('path', { d: icon })));
}

/** @param {number} node */
function endOfLine(node) {
  while (linked.firstChild[node]) node = linked.firstChild[node];
  return node;
}

/** @param {number} step 1 for the next alternative to the current move, and -1 for the one before */
function goToAlternative(step) {
  if (current === 0) return;
  const moves = linked.children(game.tree.parents[current]);
  goTo(moves[(moves.indexOf(current) + step + moves.length) % moves.length]);
}

/** @type {Record<string, () => void>} */
const KEYS = {
  Home: () => goTo(0),
  ArrowLeft: () => goTo(Math.max(0, game.tree.parents[current])),
  ArrowRight: () => goTo(linked.firstChild[current] || current),
  End: () => goTo(endOfLine(current)),
  ArrowUp: () => goToAlternative(-1),
  ArrowDown: () => goToAlternative(1),
  f: () => board.configure({ flipped: !board.flipped }),
};

const back = [button(t('First position'), 'M6 5v14M18 5l-7 7 7 7', KEYS.Home), button(t('Previous move'), 'M15 5l-7 7 7 7', KEYS.ArrowLeft)];
const forward = [button(t('Next move'), 'M9 5l7 7-7 7', KEYS.ArrowRight), button(t('Last position'), 'M18 5v14M6 5l7 7-7 7', KEYS.End)];
const letters = button(t('Lettered pieces'), 'M6 19l6-14 6 14M8.5 14h7', () => {
  letters.setAttribute('aria-pressed', String(document.body.classList.toggle('lettered')));
});
const title = h('h1');
const chooser = h('select', { 'aria-label': t('Chapters'), onchange: () => openGame(chooser.selectedIndex) },
  sources.map((source, index) => h('option', {}, `${index + 1}. ${source.title}`)));
const facts = h('p', { class: 'muted' });
const frame = h('div', { id: 'board' });
const list = h('div', { id: 'moves' });
const board = new Board(frame, { label: t('This position') });
const moves = new MoveTree(list, { onSelect: goTo, verdictText });

/** @param {number} node */
function placementAt(node) {
  const placement = readPlacement(game.fen);
  const path = [];
  for (; node > 0; node = game.tree.parents[node]) path.push(game.changes[node]);
  for (const [, square, letter] of path.reverse().join('').matchAll(/(..)(.)/g)) {
    if (letter === '.') placement.pieces.delete(square);
    else placement.pieces.set(square, letter);
  }
  return placement;
}

/** @param {number} node */
function goTo(node) {
  current = node;
  const placement = placementAt(node);
  const [move, note] = [game.tree.moves[node], game.tree.notes[node]];
  const king = linked.plies[node] % 2 === 0 ? 'k' : 'K';
  const [sign, kind] = [note?.signs?.split(' ')[0], kindOfMove(note)];
  const choices = linked.children(node);
  board.show({
    fen: writePlacement(placement),
    lastMove: move,
    check: game.checks.includes(node) ? [...placement.pieces].find(([, letter]) => letter === king)?.[0] : null,
    shapes: note?.shapes,
    // Where the line forks, and the author has drawn nothing, thin arrows show the ways on.
    arrows: choices.length < 2 || note?.shapes ? [] : choices.map((choice) => ({ move: game.tree.moves[choice], kind: 'other', weight: 0 })),
    badge: sign ? { square: endsOf(move)[1], text: sign, kind } : null,
  });
  moves.select(node);
  for (const control of back) control.disabled = node === 0;
  for (const control of forward) control.disabled = choices.length === 0;
}

/** @param {number} index */
function openGame(index) {
  game = JSON.parse(sources[index].text);
  linked = new LinkedTree(game.tree);
  document.title = sources[index].title || 'Chuhe';
  fill(title, sources[index].title);
  facts.title = fill(facts, game.facts.join(' · ')).textContent;
  const isChess = readPlacement(game.fen).shape.game === 'chess';
  letters.hidden = isChess;
  board.configure({ coordinates: (!isChess && COORDINATES[game.notation]) || 'letters' });
  moves.show(game.tree);
  goTo(0);
  list.scrollTop = 0;
  const { width, height } = board.element.viewBox.baseVal;
  frame.style.setProperty('--ratio', String(width / height));
}

document.documentElement.lang = language;
document.body.append(h('main', {}, h('header', {}, sources.length > 1 ? chooser : title, facts), frame, list,
  h('nav', {}, back, forward, button(t('Flip the board'), 'M8 19V5M4 9l4-4 4 4M16 5v14M12 15l4 4 4-4', KEYS.f), letters)));
document.addEventListener('keydown', (event) => {
  const steps = event.key === 'ArrowLeft' || event.key === 'ArrowRight';
  if (!(event.key in KEYS) || event.altKey || event.ctrlKey || event.metaKey || (event.target === chooser && !steps)) return;
  event.preventDefault();
  KEYS[event.key]();
});
openGame(0);
