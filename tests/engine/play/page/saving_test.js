// Nothing is lost: not by a crash, another game, another tab or a slip of the hand.
import assert from 'node:assert/strict';
import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { test } from 'node:test';
import { WEB_PAGE, click, download, fenOf, gone, haveMoves, launch, mainLine, moveNamed, newGame, paste, play, press, reach, see } from './app.js';

const OFFLINE = /net::ERR_/;
const LIBRARY = ['h2e2', 'b2e2', 'c3c4', 'g3g4'].map((move, index) => `[Title "Lesson ${index + 1}"]\n\n1. ${move} *\n`).join('\n');

test('after a crash the game goes on, with its side, level and clocks, and earlier games are kept', async (t) => {
  const { page: first, killAndRestart } = await launch(t, { expectedErrors: OFFLINE });
  await paste(first, '[Title "An earlier study"]\n\n1. h2e2 *');
  await newGame(first, { choose: ['Black'], level: 3, seconds: 5400 });
  await see(first, '#status', 'Your move');
  const fen = await fenOf(first);
  await see(first, '#saved', 'Saved');

  const page = await killAndRestart(first);
  await see(page, '#status', 'The clock is stopped');
  assert.equal(await fenOf(page), fen);
  assert.match(await page.innerText('#top-player'), /level 3\s+(89|90):\d\d/);
  assert.equal(await page.getAttribute('#bottom-player .token', 'aria-label'), 'Black');
  await press(page, 'Continue the game');
  await see(page, '#status', 'Your move');
  await press(page, 'My games');
  await see(page, 'dialog .total', 'Games: 2');
  await see(page, 'dialog .game', 'An earlier study');
});

test('a crash after an edit loses none of those before it', async (t) => {
  const { page: first, killAndRestart } = await launch(t, { expectedErrors: OFFLINE });
  await press(first, /^Analyse/);
  await first.getByRole('switch', { name: 'Engine analysis', checked: true }).click();
  await play(first, 'h2e2 h9g7');
  await reach(first, 'N8+7');
  await first.fill('#comment', 'the usual reply');
  await see(first, '#moves', 'the usual reply');
  await play(first, 'h0g2');

  const page = await killAndRestart(first);
  await see(page, '#moves', 'the usual reply');
  assert.deepEqual((await mainLine(page)).slice(0, 2), ['C2.5', 'N8+7']);
});

test('an earlier game is continued where it was, and a finished one says why it ended', async (t) => {
  const { page } = await launch(t);
  await newGame(page, { choose: ['A friend'] });
  await see(page, '#actions', 'Resign');
  await play(page, 'h2e2');
  await press(page, 'Resign');
  await press(page, 'Resign');
  await see(page, '#status', /Red wins.*Black resigned/);
  await newGame(page, { choose: ['The computer', 'Red'], level: 2, seconds: 5400 });
  await see(page, '#status', 'Your move');
  await play(page, 'c3c4');
  await haveMoves(page, 2);
  const fen = await fenOf(page);
  await press(page, 'My games');
  await page.locator('dialog .game').filter({ hasText: '1–0' }).click();
  await press(page, 'Leave the game');
  await see(page, '#status', /Red wins.*Black resigned/);
  await reach(page, 'C2.5');

  await press(page, 'My games');
  await page.locator('dialog .game').filter({ hasText: 'Continue' }).click();
  await see(page, '#status', 'The clock is stopped');
  assert.equal(await fenOf(page), fen);
  assert.match(await page.innerText('#top-player'), /level 2\s+\d\d:\d\d/);
});

test('a comment stays with its chapter, and the library is saved whole', async (t) => {
  const { page } = await launch(t);
  await paste(page, LIBRARY);
  await page.locator('dialog .game').filter({ hasText: 'Lesson 3' }).click();
  await moveNamed(page, 'P7+1').click();
  await reach(page, 'P7+1');
  await page.fill('#comment', 'a quiet start');
  await press(page, 'Next chapter');
  await see(page, '#chapter', '4 / 4');
  await see(page, '#moves', 'P3+1');
  assert.doesNotMatch(await page.innerText('#moves'), /quiet/);
  await press(page, 'Previous chapter');
  await see(page, '#moves', 'a quiet start');

  await press(page, 'Save');
  await page.getByRole('radio', { name: 'All chapters' }).check();
  assert.match(readFileSync(await download(t, page, /^PGN/), 'utf8'), /Lesson 1.*Lesson 3.*a quiet start.*Lesson 4/s);
});

test('a new game, a set-up and a paste all ask before they leave a running clock', async (t) => {
  const { page } = await launch(t);
  await newGame(page, { choose: ['A friend'], seconds: 5400 });
  await see(page, '#actions', 'Resign');
  await play(page, 'h2e2 h9g7');
  const stay = async () => {
    await see(page, 'dialog', 'Leave this game?');
    await press(page, 'Cancel');
    await gone(page, 'dialog');
  };
  await newGame(page, {});
  await stay();
  await press(page, 'Set up');
  await press(page, 'Done');
  await stay();
  await press(page, 'Cancel');
  await page.evaluate(() => {
    const clipboardData = new DataTransfer();
    clipboardData.setData('text', '1. c3c4 *');
    document.dispatchEvent(new ClipboardEvent('paste', { clipboardData }));
  });
  await stay();
  await page.locator('.clock.runs').waitFor();
  assert.deepEqual(await mainLine(page), ['C2.5', 'N8+7']);
});

test('each tab has its own board, and a comment lands on the game that it was begun on', async (t) => {
  const { page, newTab } = await launch(t);
  await paste(page, '[Title "First"]\n\n1. h2e2 *');
  await moveNamed(page, 'C2.5').click();
  await reach(page, 'C2.5');
  await press(page, 'Flip the board');
  await page.fill('#comment', 'begun');

  const other = await newTab();
  await paste(other, '[Title "Second"]\n\n1. c3c4 *');
  await see(other, '#moves', 'P7+1');
  await page.locator('#comment').pressSequentially(' and ended');
  await see(page, '#moves', 'begun and ended');
  await other.reload();
  await see(other, '#chapter', 'Second');
  await see(other, '#moves', 'P7+1');
  assert.doesNotMatch(await other.innerText('#moves'), /begun/);
  assert.equal(await other.getAttribute('#bottom-player .token', 'aria-label'), 'Red');
  await page.reload();
  await see(page, '#moves', 'begun and ended');
});

test('my games are searched in any spelling, exported whole, and deleted', async (t) => {
  const { page } = await launch(t);
  for (const name of ['胡榮華', 'Alice', 'Bob']) await paste(page, `[Red "${name}"]\n\n1. h2e2 *`);
  await press(page, 'My games');
  await see(page, 'dialog .total', 'Games: 3');
  await page.getByRole('searchbox').fill('胡 荣华');
  await see(page, 'dialog .total', 'Games: 1');
  await see(page, 'dialog .game', '胡榮華');
  await page.getByRole('searchbox').fill('');
  await press(page, /^Delete “Alice/);
  await press(page, 'Delete');
  await see(page, 'dialog .total', 'Games: 2');
  await press(page, 'Export all');
  const names = readFileSync(await download(t, page, /^PGN/), 'utf8').match(/(?<=\[Red ").*(?=")/g);
  assert.deepEqual(names?.sort(), ['Bob', '胡榮華']);
});

test('a storage that fails is said at once, and the game is not left unasked', async (t) => {
  const { page, folder } = await launch(t);
  if (WEB_PAGE) {
    // Before the first write, since Chromium remembers how much room it found.
    await (await page.context().newCDPSession(page)).send('Storage.overrideQuotaForOrigin', { origin: 'file://', quotaSize: 1 });
    await play(page, 'h2e2');
  } else {
    await play(page, 'h2e2');
    await see(page, '#saved', 'Saved');
    rmSync(folder, { recursive: true });
    writeFileSync(folder, '');
    // Not a move: saving the place in the game may fail at any moment now, and the alarm shifts the board.
    await page.fill('#comment', 'not saved');
  }
  await see(page, '#alarm', 'Your changes are not being saved.');
  assert.equal(await page.innerText('#saved'), '');
  await newGame(page, {});
  await see(page, 'dialog', 'could not be saved');
});

test('a comment that is typed without a connection is saved when that is back, even by a program that started again', { skip: Boolean(WEB_PAGE) }, async (t) => {
  const { page } = await launch(t, { expectedErrors: OFFLINE });
  await paste(page, '1. h2e2 (1. c3c4) h9g7 *');
  await moveNamed(page, 'P7+1').click();
  await reach(page, 'P7+1');
  await page.route('**/api/*', (route) => route.abort());
  await see(page, '#alarm', 'No connection');
  const failed = page.waitForEvent('requestfailed', (request) => request.url().includes('action=comment'));
  await page.fill('#comment', 'written in a tunnel');
  await page.request.post((await failed).url().replace('/act?', '/close?'));
  await page.unroute('**/api/*');
  await see(page, '#moves .variation', /P7\+1.*written in a tunnel/);
  await page.reload();
  await see(page, '#moves .variation', /P7\+1.*written in a tunnel/);
});

test('a page that falls silent does not lose on time', { skip: Boolean(WEB_PAGE) }, async (t) => {
  const { page } = await launch(t, { expectedErrors: OFFLINE });
  await newGame(page, { choose: ['A friend'], seconds: 9 });
  await see(page, '#actions', 'Resign');
  await play(page, 'h2e2');
  await page.route('**/api/state*', (route) => route.abort());
  await click(page, 'h9g7');
  await page.waitForTimeout(13_000);
  await page.unroute('**/api/state*');
  await see(page, '#status', 'The clock is stopped');
});

test('a file that was changed before offers that version, and a deletion’s Undo goes with the next edit', async (t) => {
  const { page } = await launch(t);
  await paste(page, '1. h2e2 h9g7 *');
  await moveNamed(page, 'N8+7').click({ button: 'right' });
  await press(page, 'Delete from here');
  await see(page, '#toast', 'Undo');
  await play(page, 'c3c4');
  assert.equal(await page.locator('#toast button').count(), 0);
  await paste(page, '1. h2e2 h9g7 *');
  await press(page, 'Open my version');
  await reach(page, 'P7+1');
});
