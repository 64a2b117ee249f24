import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { pathToFileURL } from 'node:url';
import { assertFitsWidth, openPage, program, scratch, screenshot } from '../../support/browser.js';

const HOSTILE = '</script><script>document.title = "run"</script><!-- <img src=x>';
const XIANGQI = `[Title "顺炮直车对横车"] [Red "胡荣华"] [Black "杨官璘"] [Date "1960.11.05"]
{Both sides bring a cannon to the centre, on the same side. 双方同架中炮。}
1. h2e2 {The central cannon. [%cal Ge2e6] [%csl Re6] [%clk 0:10:00]} h7e7 (1... h9g7 {The screen horses.} 2. h0g2 i9h9
(2... g6g5 $5 3. i0h0 (3. c3c4 $14)) 3. i0h0) (1... b7e7 $6) 2. h0g2 $1 h9g7 3. i0h0 i9i8 4. h0h6 i8d8 5. e2e6 $4
{[%eval -3.00] [%mark ??] Blunder: chances fall from 55% to 23%. Better was b0c2.} (5. b0c2) g7e6 0-1\n\n`;
const CHESS = `[Event "<i>Chess</i>"] [FEN "4k3/P7/8/8/5p2/8/6P1/4K2R w K - 0 1"]\n1. O-O Ke7 2. g4 fxg3 3. a8=Q {${HOSTILE}} *\n`;

/**
 * @param {import('node:test').TestContext} t
 * @param {string} pgn
 */
function convert(t, pgn) {
  const folder = scratch(t);
  execFileSync(program('xqftools'), ['convert', '-', '-q', '-o', join(folder, 'game.html')], { input: pgn });
  return { folder, url: pathToFileURL(join(folder, 'game.html')).href };
}

/** @param {import('playwright-core').Page | import('playwright-core').FrameLocator} page */
const placement = (page) => page.locator('.board').getAttribute('data-fen');

test('a game is stepped through by buttons, keys and clicks', async (t) => {
  const page = await openPage(t, convert(t, XIANGQI).url);
  assert.equal(await page.title(), '顺炮直车对横车');
  await page.getByRole('button', { name: 'Next move' }).click();
  assert.equal(await placement(page), 'rnbakabnr/9/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C2C4/9/RNBAKABNR');
  assert.equal(await page.locator('.board .shape').count(), 2);
  assert.doesNotMatch(await page.innerText('body'), /\[%/);
  for (const key of ['ArrowRight', 'ArrowDown', 'End']) await page.keyboard.press(key);
  assert.equal(await page.textContent('[aria-current]'), '3.车一平二');
  await page.locator('.move.blunder').click();
  assert.equal(await page.textContent('.badge'), '??');
  assert.match(await page.innerText('.verdict'), /Blunder.*55.*23.*马八进七/);
  await page.keyboard.press('f');
  assert.equal(await page.locator('.board g[data-square=i0]').count(), 0);
  assert.equal(await page.locator('.board g[data-square=a0]').getAttribute('transform'), 'translate(800 0)');
});

test('games are chosen, chess is played in full, and text stays text', async (t) => {
  const page = await openPage(t, convert(t, XIANGQI + CHESS).url);
  await page.selectOption('select', { label: '2. <i>Chess</i>' });
  await page.getByRole('button', { name: 'Last position' }).click();
  assert.equal(await placement(page), 'Q7/4k3/8/8/8/6p1/8/5RK1');
  assert.equal(await page.textContent('.comment'), HOSTILE);
  assert.equal(await page.title(), '<i>Chess</i>');
});

test('it works in a sandboxed frame, and shows its PGN where scripts may not run', async (t) => {
  const { folder } = convert(t, XIANGQI);
  writeFileSync(join(folder, 'blog.html'),
    '<iframe id="a" src="game.html" sandbox="allow-scripts" width="600" height="400"></iframe><iframe id="b" src="game.html" sandbox></iframe>');
  const page = await openPage(t, pathToFileURL(join(folder, 'blog.html')).href, { expectedErrors: /Blocked script execution/ });
  await page.frameLocator('#a').getByRole('button', { name: 'Last position' }).click();
  assert.equal(await page.frameLocator('#a').locator('.piece').count(), 30);
  assert.match(await page.frameLocator('#b').locator('pre').innerText(), /\[Red "胡荣华"\][^]*1\. 炮二平五/);
  await screenshot(page, 'game-frames');
});

test('labels are in the browser\'s language', async (t) => {
  const { url } = convert(t, XIANGQI);
  const labels = new Set();
  for (const [locale, language] of [['fr', 'en'], ['zh-CN', 'zh-Hans'], ['zh-HK', 'zh-Hant'], ['vi-VN', 'vi']]) {
    const page = await openPage(t, url, { locale });
    assert.equal(await page.getAttribute('html', 'lang'), language);
    labels.add(await page.locator('nav button').evaluateAll((buttons) => buttons.map((button) => button.getAttribute('title')).join()));
  }
  assert.equal(labels.size, 4);
});

test('the board, the moves and the buttons fit every window', async (t) => {
  const { url } = convert(t, XIANGQI + CHESS);
  for (const colorScheme of /** @type {const} */ (['light', 'dark'])) {
    const page = await openPage(t, url, { colorScheme });
    await page.locator('.move').first().click();
    for (const [width, height] of [[1366, 657], [390, 720], [844, 390]]) {
      await page.setViewportSize({ width, height });
      await assertFitsWidth(page);
      for (const part of ['.board', '#moves', 'nav']) {
        const box = await page.locator(part).boundingBox();
        assert.ok(box && box.height >= 40 && box.y >= 0 && box.y + box.height <= height && box.x + box.width <= width, part);
      }
      await screenshot(page, `game-${width}-${colorScheme}`);
    }
  }
});
