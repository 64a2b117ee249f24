import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { pathToFileURL } from 'node:url';
import { openPage, scratch, screenshot, serve, squarePoint } from '../../support/browser.js';

const SAMPLE = '../tests/common/web/web_sample';

/**
 * @param {import('playwright-core').Page} page
 * @param {...string} squares
 */
async function click(page, ...squares) {
  for (const square of squares) {
    const { x, y } = await squarePoint(page, square);
    await page.mouse.click(x, y);
  }
}

test('only the given moves are made, by click, drag and keyboard', async (t) => {
  const page = await openPage(t, (await serve(t, SAMPLE, [])).url);
  await click(page, 'a9', 'a8', 'h9', 'i7', 'h7');
  assert.equal(await page.locator('.target').count(), 2);
  assert.equal(await page.locator('.target.takes').getAttribute('data-square'), 'h0');
  await screenshot(page, 'boards');
  await click(page, 'e7');

  const [from, to] = [await squarePoint(page, 'h9'), await squarePoint(page, 'g7')];
  await page.mouse.move(from.x, from.y);
  await page.mouse.down();
  await page.mouse.move(to.x, to.y, { steps: 2 });
  await page.mouse.up();

  const keys = 'Enter Right Right Right Up Up Up Up Up Enter Down Down Down Down Down Down Down Down Enter';
  for (const key of keys.split(' ')) await page.keyboard.press(key === 'Enter' ? key : `Arrow${key}`);
  await page.locator('.score-graph').click();
  assert.equal(await page.textContent('output'), 'h7e7 h9g7 h7h0 2 ');

  const flipped = page.locator('.board').nth(2);
  assert.equal(await flipped.locator('[data-square=i0]').getAttribute('transform'), 'translate(0 0)');
});

test('a promotion is chosen on the board', async (t) => {
  const page = await openPage(t, `${(await serve(t, SAMPLE, [])).url}#chess`);
  await click(page, 'b7', 'a8', 'a7');
  assert.equal(await page.textContent('output'), 'b7a8r ');
});

test('a standalone page works from a file, and its data stays text', async (t) => {
  const { url, stop } = await serve(t, SAMPLE, []);
  const file = join(scratch(t), 'copy.html');
  writeFileSync(file, await (await fetch(`${url}copy`)).text());
  await stop();
  const page = await openPage(t, pathToFileURL(file).href);
  assert.equal(await page.textContent('h1'), '</script><b>楚河');
  assert.equal(await page.locator('.board').first().locator('.piece').count(), 32);
  assert.equal(await page.locator('.wood').first().evaluate((wood) => getComputedStyle(wood).fill), 'rgb(235, 202, 146)');
});
