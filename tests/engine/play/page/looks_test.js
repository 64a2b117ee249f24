// The page fits each screen, and speaks each language.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { openingName } from '../../../../engine/play/page/opening_names.js';
import { assertFitsWidth, screenshot } from '../../../support/browser.js';
import { launch, moveNamed, newGame, paste, play, press, reach, see } from './app.js';

/** It has one of the longest names. */
const OPENING = '1. h2e2 h9g7 2. h0g2 i9h9 3. i0h0 g6g5 4. h0h6 b9c7 5. c3c4 h7i7 6. h6g6 i7i8 7. b2d2 *';

for (const [width, height] of [[1366, 657], [390, 720], [844, 390]]) {
  test(`at ${width}x${height} the board and both clocks fit, and a long name leaves room for the moves`, async (t) => {
    const { page } = await launch(t, { viewport: { width, height }, hasTouch: width < 1000, isMobile: width < 1000 });
    const assertInSight = async (/** @type {string} */ selector) => {
      const found = await page.waitForFunction((wanted) =>
        [...document.querySelectorAll(wanted)].find((element) => element.checkVisibility())?.getBoundingClientRect().toJSON(), selector);
      const box = await found.jsonValue();
      assert.ok(box.x >= 0 && box.y >= 0 && box.x + box.width <= width && box.y + box.height <= height, `${selector}: ${JSON.stringify(box)}`);
      const onSteps = await page.evaluate(([x, y]) => Boolean(document.elementFromPoint(x, y)?.closest('#steps')), [box.x + 4, box.y + box.height - 4]);
      assert.equal(onSteps, selector === '#steps', `${selector} lies under the buttons`);
      await assertFitsWidth(page);
    };
    for (const part of ['#board', '.cards', '#home .segments']) await assertInSight(part);
    await paste(page, OPENING);
    await page.keyboard.press('End');
    await see(page, '#opening', /Central Cannon.{40}/);
    for (const part of ['#board', '#moves .move[aria-current]', '#steps']) await assertInSight(part);
    assert.ok(await page.locator('#moves').evaluate((list) => list.clientHeight >= 120));
    await screenshot(page, `play-study-${width}`);
    await paste(page, '1. h2e2 {The central cannon.} *');
    for (const key of ['End', 'a']) await page.keyboard.press(key);
    await reach(page, 'C2.5');
    for (const part of ['.engine-line .score', '.book-move, .book-row button', '#moves .remark']) await assertInSight(part);
    await screenshot(page, `play-analysis-${width}`);
    await newGame(page, { choose: ['A friend'], seconds: 5400 });
    await see(page, '#actions', 'Resign');
    await play(page, 'h2h9');
    for (const part of ['#board', '#clock-0', '#clock-1', '#actions']) await assertInSight(part);
    if (width > height) assert.equal(await page.evaluate(() => document.documentElement.scrollHeight), height);
    await screenshot(page, `play-game-${width}`);
  });
}

for (const [locale, lang, move, opening] of [['zh-CN', 'zh-Hans', '马８进７', '中炮对'], ['zh-TW', 'zh-Hant', '馬８進７', '中炮對'], ['vi', 'vi', 'M8.7', 'Pháo']]) {
  test(`a browser in ${locale} gets its language, notation, tag names and errors`, async (t) => {
    const { page } = await launch(t, { locale });
    await paste(page, '[Event "x"]\n\n1. h2e2 h9g7 *');
    await moveNamed(page, move).click();
    await see(page, '#opening', opening);
    assert.equal(await page.getAttribute('html', 'lang'), lang);
    await page.getByRole('tab').nth(1).click();
    await page.fill('#typed', 'a0a9');
    await page.keyboard.press('Enter');
    await page.locator('#toast span').waitFor();
    assert.doesNotMatch(await page.innerText('body'), /\b(Event|Red|Black|move|game|the|legal)\b/);
  });
}

test('in Chinese, an error names a point as the board shows it, and the player has a Chinese name', async (t) => {
  const { page } = await launch(t, { locale: 'zh-CN' });
  await press(page, '摆棋');
  await page.fill('#draft', '3k5/9/9/9/9/9/9/4A4/9/4K4 w');
  await see(page, '#editor-error', '红方五路第3线');
  await press(page, '取消');
  await press(page, /^人机对弈/);
  await press(page, '开始对局');
  await see(page, '#bottom-player', '玩家');
});

test('someone who comes by a link is offered lettered pieces', async (t) => {
  const { newTab } = await launch(t);
  const page = await newTab('#v1/fen/3k5/9/9/9/9/9/9/9/9/R3K4_w');
  await press(page, 'Use letters');
  await page.locator('#board .letter').first().waitFor();
});

test('the released page’s settings are read, and the language can be changed', async (t) => {
  const { page } = await launch(t);
  await page.evaluate(() => localStorage.setItem('chuhe-play-1', JSON.stringify({ language: 'zh', notation: 'iccs', lettered: true, draft: '9/9 w' })));
  await page.reload();
  await paste(page, '1. c3c4 g6g5 *');
  await moveNamed(page, 'g6g5').click();
  await see(page, '#opening', 'E40 对兵局');
  await page.locator('#board .letter').first().waitFor();
  await page.keyboard.press('?');
  await page.locator('dialog select').first().selectOption('en');
  await page.locator('dialog[open]').getByLabel('Notation').selectOption('');
  await press(page, 'Close');
  await see(page, '#opening', 'E40 Pawn vs Pawn');
  await see(page, '#moves', 'P7+1');
});

test('every opening has a name in English', () => {
  const names = readFileSync(new URL('../../../../common/record/ecco/names.inc', import.meta.url), 'utf8').match(/[^ -~\n][^"]*/g) ?? [];
  assert.ok(names.length >= 260);
  assert.deepEqual(names.map((name) => openingName(name, 'en')).filter((name) => /[^ -~]/.test(name)), []);
});
