// The tree and its edits, drawings, analysis, the review and practice.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { PHONE, squarePoint } from '../../../support/browser.js';
import { click, gone, haveMoves, hold, launch, mainLine, moveNamed, paste, play, press, reach, savedPgn, see } from './app.js';

test('undo leaves the author’s moves alone, and every edit has undo and redo', async (t) => {
  const { page } = await launch(t);
  await paste(page, '1. h2e2 h9g7 {屏风马} 2. h0g2 *');
  await page.keyboard.press('End');
  await reach(page, 'N2+3');
  assert.ok(await page.getByRole('button', { name: 'Undo' }).isDisabled());

  await moveNamed(page, 'N8+7').click({ button: 'right' });
  await press(page, 'Good move');
  await see(page, '#moves .move.good', 'N8+7!');
  await moveNamed(page, 'N8+7').click({ button: 'right' });
  await press(page, 'Delete from here');
  await haveMoves(page, 1);
  await page.keyboard.press('Control+z');
  await see(page, '#moves', /N8\+7!.*屏风马.*N2\+3/s);
  await press(page, 'Undo');
  await gone(page, '#moves .move.good');
  await press(page, 'Redo');
  await see(page, '#moves .move.good', 'N8+7!');
  await press(page, 'Redo');
  await haveMoves(page, 1);
});

test('a variation that becomes the main line brings its own result', async (t) => {
  const { page } = await launch(t);
  await paste(page, '[FEN "4k4/9/9/9/9/r8/9/9/9/3K5 b"]\n[Result "1-0"]\n\n1... a4a5 (1... a4d4) 1-0');
  await moveNamed(page, 'R1.4').click();
  await see(page, '#status', 'Red is checkmated');
  await press(page, 'Menu of this move');
  await press(page, 'Make it the main line');
  await see(page, '#outcome', '0–1');
  assert.deepEqual(await mainLine(page), ['R1.4']);
  assert.match(await savedPgn(t, page), /\[Result "0-1"\]/);
});

test('markup in comments and tags stays text', async (t) => {
  const { page } = await launch(t);
  const script = '<script>document.title = "ran"</script><img src=x onerror=alert(1)>';
  await paste(page, '[Red "<b>甲</b>"]\n\n1. h2e2 *');
  await see(page, '#bottom-player', '<b>甲</b>');
  await page.fill('#comment', script);
  await page.getByRole('tab', { name: 'Game details' }).click();
  await press(page, 'Edit the details');
  await page.getByLabel('Title').fill('<i>"title"</i>');
  await press(page, 'Done');
  await see(page, '#tags', '<i>"title"</i>');
  await page.reload();
  await see(page, '#moves', script);
  await press(page, 'My games');
  await see(page, 'dialog .game', '<i>"title"</i>');
  assert.equal(await page.locator(':is(main, dialog) :is(b, i, img, script)').count(), 0);
  assert.equal(await page.title(), 'Chuhe');
});

test('arrows and circles are drawn, saved as commands, and never shown as text', async (t) => {
  const { page } = await launch(t);
  await paste(page, '{Look [%csl Re4] here} 1. h2e2 *');
  await page.locator('#board .circle.pen-R').waitFor();
  await hold(page, 'b2e2', 'right');
  await page.mouse.up({ button: 'right' });
  await page.locator('#board .arrow.pen-G').waitFor();
  await press(page, 'Draw arrows and circles');
  await press(page, 'Blue pen');
  await click(page, 'h2');
  await press(page, 'Done');
  assert.match(await savedPgn(t, page), /(?=.*\[%cal\sGb2e2\])(?=.*\[%csl\sRe4,Bh2\])/s);
  assert.doesNotMatch(await page.innerText('#moves') + await page.inputValue('#comment'), /%/);
});

test('arrows show where a line forks, the wheel steps, and a click goes into the engine’s line', async (t) => {
  const { page } = await launch(t);
  await paste(page, '1. h2e2 (1. c3c4) h9g7 *');
  await page.locator('#board .arrow').nth(1).waitFor();
  await page.hover('#board');
  await page.mouse.wheel(0, 100);
  await reach(page, 'C2.5');
  assert.equal(await page.locator('#board .arrow').count(), 0);
  await page.getByRole('switch', { name: 'Engine analysis' }).click();
  await page.locator('#board .arrow').nth(2).waitFor();
  await page.locator('#score-bar.shown').waitFor();
  // The lines are redrawn as they come, so a press cannot wait for one to stand still.
  await page.locator('.engine-line button').nth(1).dispatchEvent('click');
  await see(page, '#moves .move[aria-current]', /^(?!C2\.5$)/);
  await see(page, '#status', 'Black to move');
});

test('a review outlasts a reload, its mistakes are tried again, and added moves are reviewed anew', async (t) => {
  const { page } = await launch(t);
  // Black leaves a chariot hanging, and Red fails to take it.
  await paste(page, '[FEN "4ka3/9/9/9/r7R/9/9/4B4/9/2BAKA3 w"]\n\n1. i5i4 a5a6 *');
  await press(page, 'Review the game');
  await page.locator('.score-graph .dot').first().waitFor({ state: 'attached' });
  await page.reload();
  await page.locator('#review .fault').first().click();
  await see(page, '#moves .verdict', /Blunder.*Better was R1\.9/);
  await page.locator('#board .badge.blunder').waitFor();

  await press(page, 'Retry Red’s mistakes');
  await see(page, '#status', 'Find a better move for Red');
  assert.ok(await page.locator('#moves').isHidden());
  await click(page, 'i5i3');
  await see(page, '#status', 'Try again');
  await click(page, 'i5a5');
  await see(page, '#status', 'R1.9 is a good move');
  await press(page, 'Done');

  await moveNamed(page, 'R1-1').click();
  await reach(page, 'R1-1');
  await page.keyboard.press('End');
  await page.locator('#steps.at-end').waitFor();
  await play(page, 'i4i3');
  await press(page, 'Review again');
  await gone(page, '#review .note');
  await page.locator('#review table').waitFor();
  assert.equal(await page.locator('#review .note').count(), 0);
});

test('on a phone, a long press opens a move’s menu, and dragging a piece does not scroll', async (t) => {
  const { page } = await launch(t, { viewport: PHONE, hasTouch: true, isMobile: true });
  await paste(page, '1. h2e2 *');
  const screen = await page.context().newCDPSession(page);
  /** @type {(type: 'touchStart' | 'touchMove' | 'touchEnd', ...touchPoints: { x: number, y: number }[]) => Promise<unknown>} */
  const touch = (type, ...touchPoints) => screen.send('Input.dispatchTouchEvent', { type, touchPoints });
  await haveMoves(page, 1);
  await touch('touchStart', await squarePoint(page, 'b2'));
  for (const square of ['b3', 'b4', 'b6']) await touch('touchMove', await squarePoint(page, square));
  await touch('touchEnd');
  await reach(page, 'C8+4');
  assert.equal(await page.evaluate(() => scrollY), 0);

  const { x = 0, y = 0 } = (await moveNamed(page, 'C8+4').boundingBox()) ?? {};
  await touch('touchStart', { x: x + 5, y: y + 5 });
  await see(page, 'dialog.menu', 'C8+4');
  await touch('touchEnd');
  await press(page, 'Promote the variation');
  await see(page, '#moves .pair', 'C8+4');
});
