// Games come in and go out: files, folders, books, links and pictures.
import assert from 'node:assert/strict';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { deflateSync } from 'node:zlib';
import { scratch } from '../../../support/browser.js';
import { download, fenOf, gone, launch, paste, press, reach, see, xqftools } from './app.js';

const GAME = '[Red "甲"]\n[Black "乙"]\n\n1. h2e2 {中炮} (1. c3c4 b7c7 (1... g6g5)) h9g7 2. h0g2 1-0';

test('an XQF with variations is saved in each format as it was opened', async (t) => {
  const [pgn, xqf] = ['in.pgn', '变着.xqf'].map((name) => join(scratch(t), name));
  writeFileSync(pgn, GAME);
  xqftools('convert', pgn, '-o', xqf);
  const { page } = await launch(t);
  await press(page, /^Open games/);
  await page.locator('input[multiple]').setInputFiles(xqf);
  await see(page, '#moves', '中炮');
  const moves = (/** @type {string} */ path) => JSON.parse(xqftools('convert', path, '--to', 'json')).nodes;
  for (const format of [/^XQF/, /^PGN/, /^CBL/, /^CBR/, /^DhtmlXQ/, /^HTML/, /^JSON/]) {
    await press(page, 'Save');
    assert.deepEqual(moves(await download(t, page, format)), moves(xqf), String(format));
  }
  for (const format of [/^FEN/, /^EPD/]) {
    await press(page, 'Save');
    await press(page, format);
    const positions = await download(t, page, 'Save anyway');
    assert.match(readFileSync(positions, 'utf8'), /1C2C4\/9\/RNBAKABNR b/);
  }
});

test('a folder opens as one library, a bad file costs only itself, and the games become a book', async (t) => {
  const folder = join(scratch(t), 'Openings');
  mkdirSync(join(folder, 'more'), { recursive: true });
  for (const [name, move] of [['a.pgn', 'h0g2'], ['b.pgn', 'g3g4'], ['more/c.pgn', 'b0c2']]) writeFileSync(join(folder, name), GAME.replace('h0g2', move));
  writeFileSync(join(folder, 'broken.xqf'), 'XQ\x12');
  const { page } = await launch(t);
  await press(page, 'Open');
  await page.locator('input[webkitdirectory]').setInputFiles(folder);
  await see(page, 'dialog li', 'broken.xqf');
  await press(page, 'Close');
  await see(page, 'dialog', /Openings.*Games: 3/s);
  await press(page, 'Make an opening book');
  const [book] = await Promise.all([download(t, page, 'Make the book'), see(page, '#toast', 'Games: 3')]);
  assert.ok(readFileSync(book).length > 0);
});

test('files dropped together become a long list, which scrolls to its end and is searched', async (t) => {
  const { page } = await launch(t);
  await page.evaluate(() => {
    const dataTransfer = new DataTransfer();
    for (const part of ['A', 'B']) {
      dataTransfer.items.add(new File(Array.from({ length: 400 }, (_, index) => `[Title "${part}${index + 1}"]\n\n1. h2e2 *\n\n`), `${part}.pgn`));
    }
    document.dispatchEvent(new DragEvent('drop', { dataTransfer }));
  });
  await see(page, 'dialog .total', 'Games: 800');
  assert.equal(await page.innerText('dialog h2'), 'A.pgn and other files');
  assert.ok((await page.locator('dialog .game').count()) < 40);
  await page.locator('dialog .paged').evaluate((list) => list.scrollTo(0, list.scrollHeight));
  await see(page, 'dialog .game', '800. B400');
  await page.locator('dialog input').fill('b399');
  await see(page, 'dialog .total', /^Games: 1$/);
  await page.locator('dialog .game').click();
  await see(page, '#chapter', '799 / 800');
});

test('a position and a game go out as links and as pictures', async (t) => {
  const { page, newTab } = await launch(t);
  await paste(page, GAME);
  await page.keyboard.press('End');
  await reach(page, 'N2+3');
  await press(page, 'Share');
  const position = new URL(await page.inputValue('#link')).hash;
  const picture = readFileSync(await download(t, page, 'Save the picture'));
  assert.deepEqual([picture.toString('latin1', 1, 4), picture.readUInt32BE(16), picture.readUInt32BE(20)], ['PNG', 972, 1072]);
  const wood = await page.locator('dialog canvas').evaluate((canvas) =>
    [...(/** @type {HTMLCanvasElement} */ (canvas).getContext('2d')?.getImageData(20, 500, 1, 1).data ?? [])]);
  assert.deepEqual(wood, [235, 202, 146, 255]);
  await page.getByRole('radio', { name: 'The whole game' }).check();
  const game = new URL(await page.inputValue('#link[value*="#v1/pgn/"]')).hash;

  const first = await newTab(position);
  await see(first, '#status', 'Black to move');
  assert.equal(await fenOf(first), await fenOf(page));
  const second = await newTab(game);
  await see(second, '#moves', /C2\.5.*中炮.*P7\+1/s);
  assert.equal(new URL(second.url()).hash, '');
  await see(second, '#bottom-player', '甲');
});

test('a link that is damaged, too large or too new is refused with the reason', async (t) => {
  const { page } = await launch(t);
  const bomb = deflateSync(Buffer.alloc(9 << 20, ' ')).toString('base64url');
  for (const [fragment, reason] of [[`v1/pgn/${bomb.slice(0, 40)}`, 'damaged'], [`v1/pgn/${bomb}`, '8 MB at most'], ['v2/pgn/x', 'newer version']]) {
    await page.evaluate((hash) => (location.hash = hash), fragment);
    await see(page, 'dialog', reason);
    await press(page, 'Close');
    await gone(page, 'dialog');
  }
});
