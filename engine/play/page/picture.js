// The board as a picture, alone or with the game's heading and moves.
import { h } from '../../../common/web/page/dom.js';
import { contents, state } from './session.js';
import { board } from './table.js';
import { resultText, sideName } from './words.js';

const WIDTH = 972;
const MARGIN = 40;
const LINE = 42;
const COLUMNS = 3;
const MOST_PLIES = 360;
const PAINT = ['display', 'fill', 'stroke', 'stroke-width', 'stroke-linecap', 'stroke-linejoin', 'opacity', 'font-family', 'font-size',
  'font-weight', 'text-anchor', 'dominant-baseline'];

/** A picture has no style sheet, so each element takes its paint along. */
async function boardImage() {
  const copy = /** @type {SVGSVGElement} */ (board.element.cloneNode(true));
  const copies = copy.querySelectorAll('*');
  board.element.querySelectorAll('*').forEach((element, index) => {
    const style = getComputedStyle(element);
    for (const name of PAINT) copies[index].setAttribute(name, style.getPropertyValue(name));
  });
  for (const aid of copy.querySelectorAll('.selected, .target, .cursor, .premove')) aid.remove();
  const { width, height } = board.element.viewBox.baseVal;
  copy.setAttribute('width', String(WIDTH));
  copy.setAttribute('height', String(Math.round((WIDTH * height) / width)));
  const image = h('img', { src: `data:image/svg+xml,${encodeURIComponent(new XMLSerializer().serializeToString(copy))}` });
  await image.decode();
  return image;
}

/** The main line, as rows of a number and the two sides' moves. */
function scoreSheet() {
  const tree = contents()?.tree;
  if (!tree) return [];
  const texts = Array(tree.firstSide).fill('…');
  let last = 0;
  tree.parents.forEach((parent, node) => {
    if (parent !== last) return;
    last = node;
    texts.push(tree.texts[node] + (tree.notes[node]?.signs ?? ''));
  });
  if (texts.length > MOST_PLIES) texts.splice(MOST_PLIES - 1, Infinity, '…');
  return Array.from({ length: Math.ceil(texts.length / 2) }, (_, row) => [`${tree.firstNumber + row}.`, texts[2 * row], texts[2 * row + 1] ?? '']);
}

/** @param {boolean} wholeGame */
export async function drawPicture(wholeGame) {
  const image = await boardImage();
  const rows = wholeGame ? scoreSheet() : [];
  const perColumn = Math.ceil(rows.length / COLUMNS);
  const [margin, top] = wholeGame ? [MARGIN, 150] : [0, 0];
  const below = top + image.height + margin;
  const canvas = h('canvas', { width: WIDTH + 2 * margin, height: below + (perColumn && LINE * perColumn + margin) });
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext('2d'));
  pen.fillStyle = '#fffdf9';
  pen.fillRect(0, 0, canvas.width, canvas.height);
  pen.drawImage(image, margin, top);
  if (!wholeGame) return canvas;

  const { fontFamily } = getComputedStyle(document.body);
  /** @type {(font: string, colour: string, align: CanvasTextAlign, text: string, x: number, y: number, width: number) => void} */
  const write = (font, colour, align, ...text) => {
    Object.assign(pen, { font: `${font} ${fontFamily}`, fillStyle: colour, textAlign: align }).fillText(...text);
  };
  const tags = new Map(state.tags);
  const [first, second] = state.players.map((name, side) => name || sideName(state.game, side));
  write('bold 42px', '#29241d', 'center', `${first}  ${resultText(state.result) || '–'}  ${second}`, canvas.width / 2, 72, WIDTH);
  write('26px', '#6f6555', 'center', ['Title', 'Event', 'Date'].map((name) => tags.get(name)).filter(Boolean).join(' · '), canvas.width / 2, 118, WIDTH);
  rows.forEach(([number, ...moves], index) => {
    const [x, y] = [margin + (WIDTH / COLUMNS) * Math.floor(index / perColumn), below + LINE * (index % perColumn) + 26];
    write('22px', '#6f6555', 'right', number, x + 46, y, 46);
    moves.forEach((move, side) => write('26px', side === 0 && state.game === 'xiangqi' ? '#b5281e' : '#29241d', 'left', move, x + 56 + 132 * side, y, 124));
  });
  return canvas;
}
