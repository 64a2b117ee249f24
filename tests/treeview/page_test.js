import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { test } from 'node:test';
import { assertFitsWidth, openPage, PHONE, program, scratch, screenshot, serve } from '../support/browser.js';

/** @typedef {import('playwright-core').Page} Page */

const SELECTED = '[aria-selected="true"]';
// This searches the refutation of every root move, whatever the network.
const PLAIN = ['--engine', 'option.pruning=none', '--engine', 'option.knowledge=small'];
const AFTER_TAKING_THE_HORSE = 'rnbakabCr/9/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C7/9/RNBAKABNR b - - 0 1';

/**
 * Records a tree and serves it.
 * @param {import('node:test').TestContext} t
 * @param {...string} options
 */
async function served(t, ...options) {
  const file = join(scratch(t), 'tree.db');
  execFileSync(program('treeview'), ['record', '-o', file, ...options], { stdio: 'pipe' });
  return { file, url: (await serve(t, 'treeview', ['serve', file])).url };
}

/**
 * Waits until the row of this move is selected.
 * @param {Page} page
 * @param {string} move
 */
function selection(page, move) {
  return page.waitForSelector(`${SELECTED}[data-move="${move}"]`);
}

/** @param {Page} page */
function selectedFen(page) {
  return page.getAttribute('#selected .board', 'data-fen');
}

test('a trace is walked by click and keyboard, and a reload keeps the place', async (t) => {
  const { file, url } = await served(t, '--depth', '10');
  const page = await openPage(t, url, { permissions: ['clipboard-read', 'clipboard-write'] });
  await page.click(`${SELECTED} > ul > [data-move="h2h9"] > div`);
  await selection(page, 'h2h9');
  assert.equal(await selectedFen(page), AFTER_TAKING_THE_HORSE);
  assert.notEqual(await page.getAttribute('#root .board', 'data-fen'), AFTER_TAKING_THE_HORSE);
  await page.keyboard.press('c');
  await page.getByText('Copied').waitFor();
  assert.equal(await page.evaluate(() => navigator.clipboard.readText()), AFTER_TAKING_THE_HORSE);
  await page.reload();
  await selection(page, 'h2h9');

  for (const key of ['ArrowLeft', 'ArrowLeft', 'b', 'b']) await page.keyboard.press(key);
  const { nodes } = JSON.parse(execFileSync(program('treeview'), ['export', file, '--to', 'json'], { encoding: 'utf8' }));
  /** @param {{ id: number, best: string }} parent */
  const bestBelow = (parent) => nodes.filter((/** @type {any} */ node) => node.parent === parent.id && node.move === parent.best).at(-1);
  const reply = bestBelow(bestBelow(nodes[0]));
  await page.waitForURL(`**/#${reply.id}`);
  assert.equal(await selectedFen(page), reply.fen);
  for (const key of ['ArrowRight', 'ArrowDown']) await page.keyboard.press(key);
  await page.waitForURL((address) => address.hash !== `#${reply.id}`);
  await page.keyboard.press('ArrowUp');
  await page.waitForURL(`**/#${reply.id}`);

  const bar = await page.locator(`${SELECTED} > div .bar`).boundingBox();
  const filled = await page.locator(`${SELECTED} > div .bar span`).boundingBox();
  assert.ok(bar && filled && Math.abs(filled.width / bar.width - reply.nodes / bestBelow(nodes[0]).nodes) < 0.02);
  await assertFitsWidth(page);
  await screenshot(page, 'treeview');
});

test('a pruned move has an address, and every row says why', async (t) => {
  const { file, url } = await served(t, '--depth', '8');
  /** @type {{ id: number | null, parent: number, move: string, fen: string, skip?: object, text: { title: string } }[]} */
  const nodes = JSON.parse(execFileSync(program('treeview'), ['export', file, '--to', 'json', '--levels', '4'], { encoding: 'utf8', maxBuffer: 1 << 26 })).nodes;
  const pruned = nodes.find((node) => node.skip && nodes.find(({ id }) => id === node.parent)?.move);
  assert.ok(pruned);
  const page = await openPage(t, `${url}#${pruned.parent}`);
  await page.click(`${SELECTED} > ul > [data-move="${pruned.move}"] > div.none`);
  await page.waitForURL(`**/#${pruned.parent}/${pruned.move}`);
  await page.reload();
  await selection(page, pruned.move);
  assert.equal(await selectedFen(page), pruned.fen);

  await page.getByRole('button', { name: 'Why this move?' }).click();
  await page.locator('#answer').waitFor();
  const [verdict, place] = await page.locator('#answer p').allInnerTexts();
  assert.ok(verdict.startsWith(`${pruned.text.title} (${pruned.move}) was picked but not searched.`), verdict);
  assert.match(place, /^Asked in iteration 8, after /);
  await screenshot(page, 'treeview-why');
  await page.locator('#answer .place').getByRole('link', { name: `#${pruned.parent}` }).click();
  await page.waitForSelector(`${SELECTED} > ul > [data-move="${pruned.move}"]`);
  assert.match(await page.innerText('#details'), /\d cp/);
  await page.keyboard.press('w');
  await page.locator('#answer .verdict').getByText(' scored ').waitFor();

  assert.match(await page.innerText('#legend'), /exact score.*failed high.*failed low.*not searched.*centipawns/s);
  const colours = await page.locator('#legend .swatch').evaluateAll((all) => all.map((one) => getComputedStyle(one, '::before').backgroundColor));
  const labels = await page.locator('#tree .label').evaluateAll((all) => all.map((label) => getComputedStyle(label).color));
  assert.equal(new Set(colours).size, 4);
  assert.deepEqual(labels.filter((colour) => !colours.includes(colour)), []);
});

test('a typed line is answered for the selected iteration or row', async (t) => {
  const page = await openPage(t, (await served(t, '--depth', '5', ...PLAIN)).url);
  await page.locator('#tree').getByText('iteration 3').last().click();
  await page.fill('#moves', 'h2h9');
  await page.keyboard.press('Enter');
  await page.locator('#answer').getByText('Asked in iteration 3, at the root').waitFor();
  await page.selectOption('#from', 'node');
  await page.fill('#moves', 'i9h9');
  await page.keyboard.press('Enter');
  await page.locator('#answer').getByText('Asked in iteration 3, after 炮二进七').waitFor();
  await selection(page, 'i9h9');
});

test('on a phone, a line is explained and a name stays text', async (t) => {
  const { url } = await served(t, '--depth', '5', ...PLAIN, '--engine', 'name=<img src=x>');
  const page = await openPage(t, url, { viewport: PHONE, expectedErrors: /status of 400/ });
  await page.fill('#moves', '炮二进七');
  await page.keyboard.press('Enter');
  await selection(page, 'h2h9');
  assert.match(await page.innerText('#answer'), /车９平８/);
  assert.match(await page.innerText('#search'), /^<img src=x>, go depth 5/);
  const [root, selected] = await Promise.all(['#root .board', '#selected .board'].map((name) => page.locator(name).boundingBox()));
  assert.ok(root && selected && root.y === selected.y, 'the boards lie side by side');
  await assertFitsWidth(page);
  await screenshot(page, 'treeview-phone');

  await page.fill('#moves', 'a0a9');
  await page.keyboard.press('Enter');
  assert.match(await page.innerText('#error:visible'), /^ply 1: /);
});

test('a tree of chess has its own board and notation', async (t) => {
  const page = await openPage(t, (await served(t, '--depth', '6', '--fen', 'r3k2r/1P6/8/3pP3/8/8/8/R3K2R w KQkq d6 0 1')).url);
  await page.waitForSelector('#tree:focus');
  await page.getByPlaceholder('e4 Nf6').fill('exd6');
  await page.keyboard.press('Enter');
  await selection(page, 'e5d6');
  assert.equal(await selectedFen(page), 'r3k2r/1P6/3P4/8/8/8/8/R3K2R b KQkq - 0 1');
  assert.match(await page.innerText('#answer'), /for White/);
  await assertFitsWidth(page);
  await screenshot(page, 'treeview-chess');
});

test('a tree from a hash table opens', async (t) => {
  const page = await openPage(t, (await served(t, '--depth', '3', ...PLAIN, '--probe', '--max-probes', '2500')).url);
  await page.click('[data-move="h2h9"] > div');
  await selection(page, 'h2h9');
  await page.keyboard.press('b');
  await selection(page, 'i9h9');
});
