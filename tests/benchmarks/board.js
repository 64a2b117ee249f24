// Times the board's page on large input, from the user's action to the frame that shows its result.
//   node tests/benchmarks/board.js GAMES.pgn [TEXT]
// GAMES.pgn is a large collection, in which TEXT is searched for. CHUHE_WEB_PAGE names a chuhe.html to time instead of
// chuhe-play. The tree is made of the collection's games, merged until it has 30,000 moves.
import { execFileSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { launch, press, see } from '../engine/play/page/app.js';
import { program, scratch } from '../support/browser.js';

/** @typedef {import('playwright-core').Page} Page */

const [games, text = '胡榮華'] = process.argv.slice(2);
const TREE_MOVES = 30_000;
const REPEATS = 60;

/**
 * @param {string} what
 * @param {number[]} times
 */
function report(what, times) {
  const at = (/** @type {number} */ share) => times.toSorted((a, b) => a - b)[Math.floor(share * (times.length - 1))].toFixed(0);
  console.log(times.length === 1 ? `${what}: ${at(0)} ms` : `${what}: median ${at(0.5)} ms, 90 % within ${at(0.9)} ms, worst ${at(1)} ms (${times.length} times)`);
}

/**
 * The milliseconds from an event to the end of the frame after something under `selector` changes.
 * @param {Page} page
 * @param {string} type
 * @param {string} selector
 * @param {() => Promise<unknown>} cause
 */
async function latency(page, type, selector, cause) {
  const watch = await page.evaluateHandle(([name, watched]) => ({
    time: new Promise((resolve) => {
      addEventListener(name, ({ timeStamp }) => {
        const observer = new MutationObserver((changes) => {
          if (!changes.some(({ target }) => target instanceof Element && target.closest(watched))) return;
          observer.disconnect();
          requestAnimationFrame(() => setTimeout(() => resolve(performance.now() - timeStamp)));
        });
        observer.observe(document.body, { subtree: true, childList: true, attributes: true });
      }, { capture: true, once: true });
    }),
  }), [type, selector]);
  await cause();
  return Number(await watch.evaluate(({ time }) => time));
}

/**
 * Gives a function that returns the processor time that the page's process has used since its last call, in milliseconds.
 * Unlike the latencies, that does not grow on a busy machine.
 * @param {Page} page
 */
async function processorClock(page) {
  const session = await page.context().newCDPSession(page);
  await session.send('Performance.enable');
  let last = 0;
  const lap = async () => {
    const before = last;
    last = 1000 * ((await session.send('Performance.getMetrics')).metrics.find(({ name }) => name === 'ProcessTime')?.value ?? NaN);
    return last - before;
  };
  await lap();
  return lap;
}

/** PGN of one game whose variations are the collection's games. */
function mergedTree() {
  const json = execFileSync('sh', ['-c', '"$0" convert "$1" --to json 2>/dev/null | head -n 3000', program('xqftools'), games], { encoding: 'utf8', maxBuffer: 1 << 30 });
  /** @typedef {{ children: Map<string, Branch> }} Branch */
  /** @type {Branch} */
  const root = { children: new Map() };
  let size = 0;
  for (const { fen, moves } of json.trim().split('\n').map((line) => JSON.parse(line))) {
    if (!fen.startsWith('rnbakabnr/9/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C5C1/9/RNBAKABNR w')) continue;
    let branch = root;
    for (const move of moves) {
      if (!branch.children.has(move) && size++ < TREE_MOVES) branch.children.set(move, { children: new Map() });
      branch = branch.children.get(move) ?? { children: new Map() };
    }
  }
  if (size < TREE_MOVES) throw new Error(`${games} gives a tree of only ${size} moves`);
  /** @type {(branch: Branch) => string} */
  const write = ({ children }) => {
    const [main, ...others] = children;
    return main ? `${main[0]} ${others.map(([move, next]) => `(${move} {another game} ${write(next)}) `).join('')}${write(main[1])}` : '';
  };
  return `1. ${write(root)}*\n`;
}

test('a large file is opened and searched', async (t) => {
  const { page } = await launch(t);
  await press(page, 'Open');
  const lap = await processorClock(page);
  report('open', [await latency(page, 'change', '#moves', () => page.locator('input[multiple]').setInputFiles(games))]);
  report('open, processor time of the page', [await lap()]);
  await page.locator('dialog :is(li, .total)').first().waitFor({ state: 'attached' });
  if (await page.locator('dialog li').count()) await press(page, 'Close');
  await see(page, 'dialog .total', /\d/);
  console.log(await page.innerText('dialog .total'));
  await page.focus('dialog input');
  const times = [];
  for (const character of text) times.push(await latency(page, 'input', 'dialog .total', () => page.keyboard.insertText(character)));
  report('search, first key', times.slice(0, 1));
  report('search, later keys', times.slice(1));
  console.log(await page.innerText('dialog .total'));
  report('open a game of the list', [await latency(page, 'click', '#moves', () => page.locator('dialog .game').nth(1).click())]);
});

test('a large tree is stepped through and scrolled', async (t) => {
  const file = join(scratch(t), 'tree.pgn');
  writeFileSync(file, mergedTree());
  const { page } = await launch(t);
  await press(page, 'Open');
  report('open', [await latency(page, 'change', '#moves .move, #moves div', () => page.locator('input[multiple]').setInputFiles(file))]);
  await see(page, '#moves', 'another game');
  const [steps, scrolls] = [/** @type {number[]} */ ([]), /** @type {number[]} */ ([])];
  const lap = await processorClock(page);
  for (let i = 0; i < REPEATS; i++) {
    steps.push(await latency(page, 'keydown', '#moves', () => page.keyboard.press(i % 20 < 14 ? 'ArrowRight' : 'ArrowLeft')));
  }
  report('step', steps);
  report('step, processor time of the page', [(await lap()) / REPEATS]);
  for (let i = 1; i <= REPEATS; i++) {
    const jump = () => page.locator('#moves').evaluate((list, share) => list.scrollTo(0, share * list.scrollHeight), ((i * 37) % 61) / 61);
    scrolls.push(await latency(page, 'scroll', '#moves', jump));
  }
  report('scroll to a far place', scrolls);
  report('scroll, processor time of the page', [(await lap()) / REPEATS]);
});
