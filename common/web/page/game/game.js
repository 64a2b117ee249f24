// The page of `xqftools convert --to html`: games to step through. common/web/game_page.cpp writes its data.
import { Board } from '../board.js';
import { coordinatesFor } from '../board_art.js';
import { embeddedData, fill, h } from '../dom.js';
import { icon } from '../icons.js';
import { MoveTree } from '../move_tree.js';
import { marksAt } from '../node_marks.js';
import { readPlacement, writePlacement } from '../placement.js';
import { languageOf, setWords, t } from '../translation.js';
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
const language = navigator.languages.map(languageOf).find(Boolean) ?? fallback;
setWords(words[language]);

const sources = [.../** @type {NodeListOf<HTMLScriptElement>} */ (document.querySelectorAll('script.game'))];
/** @type {PageGame} */
let game;
/** @type {LinkedTree} */
let linked;
let current = 0;

/**
 * @param {string} label
 * @param {import('../icons.js').Icon} picture
 * @param {() => void} onclick
 */
function button(label, picture, onclick) {
  return h('button', { title: label, 'aria-label': label, onclick }, icon(picture));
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

const back = [button(t('First position'), 'first', KEYS.Home), button(t('Previous move'), 'previous', KEYS.ArrowLeft)];
const forward = [button(t('Next move'), 'next', KEYS.ArrowRight), button(t('Last position'), 'last', KEYS.End)];
const letters = button(t('Lettered pieces'), 'letter', () => {
  letters.setAttribute('aria-pressed', String(document.body.classList.toggle('lettered')));
});
const title = h('h1');
const chooser = h('select', { 'aria-label': t('Chapters'), onchange: (event) => openGame(event.target.selectedIndex) },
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
  const king = linked.plies[node] % 2 === 0 ? 'k' : 'K';
  board.show({
    fen: writePlacement(placement),
    lastMove: game.tree.moves[node],
    check: game.checks.includes(node) ? [...placement.pieces].find(([, letter]) => letter === king)?.[0] : null,
    ...marksAt(linked, node),
  });
  moves.select(node);
  for (const control of back) control.disabled = node === 0;
  for (const control of forward) control.disabled = !linked.firstChild[node];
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
  board.configure({ coordinates: coordinatesFor(game.notation) });
  moves.show(game.tree);
  goTo(0);
  list.scrollTop = 0;
  const { width, height } = board.element.viewBox.baseVal;
  frame.style.setProperty('--ratio', String(width / height));
}

document.documentElement.lang = language;
document.body.append(h('main', {}, h('header', {}, sources.length > 1 ? chooser : title, facts), frame, list,
  h('nav', {}, back, forward, button(t('Flip the board'), 'flip', KEYS.f), letters)));
document.addEventListener('keydown', (event) => {
  const steps = event.key === 'ArrowLeft' || event.key === 'ArrowRight';
  if (!(event.key in KEYS) || event.altKey || event.ctrlKey || event.metaKey || (event.target === chooser && !steps)) return;
  event.preventDefault();
  KEYS[event.key]();
});
openGame(0);
