import { Board } from '../../../common/web/page/board.js';
import { embeddedData, h } from '../../../common/web/page/dom.js';
import { ScoreGraph } from '../../../common/web/page/score_graph.js';

const XIANGQI = 'rnbakabnr/9/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C2C4/9/RNBAKABNR b';
const CHESS = 'rnbqkb1r/pP3ppp/5n2/8/8/8/PPPP1PPP/RNBQKBNR w';

const heard = h('output');
const row = h('main', { class: 'row' });
const box = (/** @type {number} */ width) => row.appendChild(h('div', { style: { width: `min(100%, ${width}px)` } }));
const hear = (/** @type {string | number} */ what) => heard.append(`${what} `);
document.body.append(h('h1', {}, embeddedData()?.title ?? 'Served'), row, heard);

const board = new Board(box(520), { onMove: hear, coordinates: 'files' });
if (location.hash === '#chess') board.show({ fen: CHESS, moves: ['b7a8n', 'b7a8b', 'b7a8r', 'b7a8q'] });
else board.show({ fen: XIANGQI, lastMove: 'h2e2', moves: ['h9g7', 'h7h0', 'h7e7'], arrows: [{ move: 'b9c7' }] });
new Board(box(400)).show({ fen: CHESS, lastMove: 'c6b7', check: 'e8', arrows: [{ move: 'g1f3', kind: 'other' }] });
new Board(box(180), { flipped: true, coordinates: 'none' }).show({ fen: XIANGQI, check: 'e9', marks: ['e5'] });
new ScoreGraph(box(400), { onSelect: hear })
  .show({ series: [[20, 90, null, -300, 30000]], current: 1, marks: [{ index: 3, kind: 'blunder' }] });
