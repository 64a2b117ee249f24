import assert from 'node:assert/strict';
import { test } from 'node:test';
import { openPage, screenshot, serve } from '../../support/browser.js';

/** @typedef {import('../../../common/web/page/tree.js').Tree} Tree */

/**
 * @param {number[]} parents
 * @param {Tree['notes']} [notes]
 * @returns {Tree}
 */
function treeOf(parents, notes = {}) {
  const texts = parents.map((_, node) => `m${node}`);
  return { firstNumber: 1, firstSide: 0, parents, moves: texts, texts, notes };
}

/** A main line of 10,000 plies, then variations that nest 10,000 deep, with comments of many lengths. */
function largeTree() {
  const parents = Array.from({ length: 10_001 }, (_, node) => node - 1);
  for (let parent = 0; parents.length < 30_000; parent = parents.length - 1) parents.push(parent, parent);
  return treeOf(parents, Object.fromEntries(parents.flatMap((_, node) => (node % 9 ? [] : [[node, { comment: 'word '.repeat(node % 70) }]]))));
}

/**
 * A list as wide as a small phone, as `window.list`. What it reports goes to the page's `output`.
 * @param {import('node:test').TestContext} t
 * @param {Tree} tree
 */
async function openList(t, tree) {
  const page = await openPage(t, (await serve(t, '../tests/common/web/web_sample', [])).url, { hasTouch: true });
  await page.addStyleTag({ url: '/common/web/page/move_tree.css' });
  await page.evaluate(async ([module, json]) => {
    const { MoveTree } = await import(module);
    const element = document.createElement('div');
    Object.assign(element.style, { width: '320px', height: '400px' });
    document.querySelector('main')?.replaceWith(element);
    const hear = (/** @type {string} */ what) => (/** @type {number} */ node) => document.querySelector('output')?.append(`${what} ${node};`);
    const list = new MoveTree(element, { onSelect: hear('select'), onMenu: hear('menu') });
    Object.assign(window, { list, tree: JSON.parse(json) });
  }, ['/common/web/page/move_tree.js', JSON.stringify(tree)]);
  await page.evaluate('list.show(tree)');
  return page;
}

/**
 * Waits for the list to answer a scroll, and gives the moves that are in view.
 * @param {import('playwright-core').Page} page
 */
function visibleNodes(page) {
  return page.locator('.move-tree').evaluate(async (list) => {
    for (let frame = 0; frame < 2; frame++) await new Promise(requestAnimationFrame);
    const view = list.getBoundingClientRect();
    return [...list.querySelectorAll('.move')].filter((move) => {
      const box = move.getBoundingClientRect();
      return box.top >= view.top && box.bottom <= view.bottom && box.right <= view.right;
    }).map((move) => Number(move.getAttribute('data-node')));
  });
}

test('a tree reads like a book', async (t) => {
  const page = await openList(t, treeOf([-1, 0, 1, 2, 0, 4, 4, 5, 0],
    { 0: { comment: 'Intro' }, 2: { comment: '<b>', glyphs: [2], signs: '?' }, 4: { preface: 'Or' } }));
  assert.deepEqual(await page.locator('.move-tree > * > *').allTextContents(),
    ['Intro', '1m1…', 'Or1.m4 m5 ', '1…m6 ', '2.m7 ', '1.m8 ', '1…m2?', '<b>', '2m3']);
  assert.equal(await page.textContent('.move.mistake'), 'm2?');
});

test('a click selects, and a right click or a long press opens the menu', async (t) => {
  const page = await openList(t, treeOf([-1, 0, 1, 2]));
  await page.getByText('m1').click();
  await page.getByText('m2').click({ button: 'right' });
  const { x, y } = await page.getByText('m3').boundingBox() ?? assert.fail();
  const touch = await page.context().newCDPSession(page);
  await touch.send('Input.dispatchTouchEvent', { type: 'touchStart', touchPoints: [{ x: x + 9, y: y + 9 }] });
  await page.getByText('menu 3').waitFor();
  await touch.send('Input.dispatchTouchEvent', { type: 'touchEnd', touchPoints: [] });
  await page.getByText('m2').tap();
  await page.getByText('select 2').waitFor();
  assert.equal(await page.textContent('output'), 'select 1;menu 2;menu 3;select 2;');
});

test('of a large tree only the rows near the window are drawn', async (t) => {
  const page = await openList(t, largeTree());
  for (const node of [10_000, 9_999, 5_000, 30_000, 20_001, 20_002, 1]) {
    await page.evaluate(`list.select(${node})`);
    assert.ok((await visibleNodes(page)).includes(node), `node ${node} is in view`);
    assert.equal(await page.getAttribute('[aria-current]', 'data-node'), String(node));
    assert.ok(await page.locator('.move').count() < 300);
    if (node === 20_002) await screenshot(page, 'move-tree');
  }
  assert.equal(await page.locator('.move-tree').evaluate((list) => list.scrollWidth - list.clientWidth + scrollY), 0);
});

test('an edit keeps the place that the reader has scrolled to', async (t) => {
  const page = await openList(t, largeTree());
  await page.evaluate('list.select(3)');
  await page.locator('.move-tree').evaluate((list) => list.scrollTo(0, list.scrollHeight * 0.8));
  const before = await visibleNodes(page);
  assert.ok(before.length > 2 && !before.includes(3));
  await page.evaluate('tree.notes[9] = { comment: "shorter" }; list.show(tree); list.select(3)');
  assert.deepEqual(await visibleNodes(page), before);
  await page.evaluate('list.select(4)');
  assert.ok((await visibleNodes(page)).includes(4));
});
