// What only a browser can do to the board: refuse or fill its storage, and run short of memory.
import assert from 'node:assert/strict';
import { rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { scratch } from '../../../support/browser.js';
import { gone, launch, mainLine, moveNamed, paste, play, press, reach, savedPgn, see } from '../page/app.js';
import { reloadWith } from './workers.js';

/** @typedef {import('playwright-core').Page} Page */

/** Its games take more memory than `limitMemory` leaves. @param {import('node:test').TestContext} t */
function largeFile(t) {
  const file = join(scratch(t), 'large.pgn');
  writeFileSync(file, `[Title "Long"]\n\n1. h2e2 {${'word '.repeat(2000)}} *\n\n`.repeat(1500));
  return file;
}

function limitMemory() {
  const { grow } = WebAssembly.Memory.prototype;
  WebAssembly.Memory.prototype.grow = function (/** @type {number} */ pages) {
    if (this.buffer.byteLength + (pages << 16) > 24e6) throw new RangeError('Out of memory');
    return grow.call(this, pages);
  };
}

/** @type {(page: Page, file: string) => Promise<void>} */
async function openFile(page, file) {
  await press(page, 'Open');
  await page.locator('input[multiple]').setInputFiles(file);
}

/** The console shows a C++ exception without any text. */
const OUT_OF_MEMORY = { expectedErrors: /Aborted|^$/ };

test('a refused storage is said at once, and the game can still be played and saved to a file', async (t) => {
  const { page } = await launch(t);
  await reloadWith(page, () => {
    indexedDB.open = () => { throw new DOMException('', 'SecurityError'); };
  });
  await see(page, '#alarm', /not being saved.*refuses to store anything \(SecurityError\)/);
  await press(page, /^Analyse/);
  await see(page, '#status', 'Red to move');
  await play(page, 'h2e2');
  assert.equal(await page.innerText('#saved'), '');
  assert.match(await savedPgn(t, page), /h2-?e2/i);
});

test('what a full storage could not take is saved when there is room again', async (t) => {
  const { page, killAndRestart } = await launch(t);
  const session = await page.context().newCDPSession(page);
  await session.send('Storage.overrideQuotaForOrigin', { origin: 'file://', quotaSize: 1 });
  await paste(page, '[Title "Patient"]\n\n1. h2e2 *');
  await see(page, '#alarm', "the browser's storage is full");
  await session.send('Storage.overrideQuotaForOrigin', { origin: 'file://' });
  await see(page, '#saved', 'Saved');
  await gone(page, '#alarm p');
  await see(await killAndRestart(page), '#chapter', 'Patient');
});

test('every move that the board has shown outlasts a killed tab', async (t) => {
  const { page: first, killAndRestart } = await launch(t);
  let page = first;
  await press(page, /^Analyse/);
  await see(page, '#status', 'Red to move');
  for (const [move, name] of [['h2e2', 'C2.5'], ['h9g7', 'N8+7'], ['h0g2', 'N2+3']]) {
    await play(page, move);
    page = await killAndRestart(page);
    await reach(page, name);
  }
});

for (const when of ['after', 'before']) test(`two tabs that change one game ${when} they hear of each other keep both versions`, async (t) => {
  const { page, newTab } = await launch(t);
  if (when === 'before') await reloadWith(page, () => { BroadcastChannel.prototype.postMessage = () => {}; });
  await paste(page, '[Title "Shared"]\n\n1. h2e2 *');
  await see(page, '#saved', 'Saved');
  const other = await newTab();
  await other.locator('#home').waitFor();
  await press(other, 'My games');
  await other.locator('dialog .game').click();
  for (const [tab, move] of /** @type {const} */ ([[page, 'h9g7'], [other, 'b9c7']])) {
    await moveNamed(tab, 'C2.5').click();
    await reach(tab, 'C2.5');
    await play(tab, move);
  }
  await see(other, '#toast', 'saved as a copy');
  for (const [tab, reply] of /** @type {const} */ ([[page, 'N8+7'], [other, 'N2+3']])) {
    await tab.reload();
    await reach(tab, reply);
    assert.deepEqual(await mainLine(tab), ['C2.5', reply]);
  }
});

test('a file that is too large for the memory costs no game', async (t) => {
  const { page } = await launch(t, OUT_OF_MEMORY);
  await reloadWith(page, limitMemory);
  await paste(page, '[Title "Small"]\n\n1. h2e2 *');
  await openFile(page, largeFile(t));
  await see(page, 'dialog', 'lack of memory');
  await see(page, '#chapter', 'Small');
  await see(page, '#saved', 'Saved');
});

test('a saved library that no longer fits the memory does not keep the board from starting', async (t) => {
  const { page } = await launch(t, OUT_OF_MEMORY);
  await openFile(page, largeFile(t));
  await see(page, 'dialog .total', '1,500');
  await reloadWith(page, limitMemory);
  await see(page, 'dialog', 'lack of memory');
  await press(page, 'Close');
  await press(page, 'My games');
  await press(page, /^Delete “large/);
  await press(page, 'Delete');
  await gone(page, 'dialog .game');
});

test('an engine that runs out of memory says so', async (t) => {
  const { page } = await launch(t, OUT_OF_MEMORY);
  await reloadWith(page, () => {
    if (self.name === 'engine') WebAssembly.Memory.prototype.grow = () => { throw new RangeError('Out of memory'); };
  });
  await press(page, /^Analyse/);
  await see(page, '#status', 'The engine has stopped');
  await play(page, 'h2e2');
});

test('a file that has gone since it was chosen is refused with the reason', async (t) => {
  const file = join(scratch(t), 'gone.pgn');
  writeFileSync(file, '1. h2e2 *');
  const { page } = await launch(t);
  await page.evaluate(() => document.body.append(Object.assign(document.createElement('input'), { type: 'file', id: 'held', hidden: true })));
  await page.setInputFiles('#held', file);
  const files = await page.locator('#held').evaluateHandle((input) => /** @type {HTMLInputElement} */ (input).files ?? new FileList());
  assert.equal(await files.evaluate((list) => list[0].size), 9);
  rmSync(file);
  await files.evaluate((list) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(list[0]);
    document.dispatchEvent(new DragEvent('drop', { dataTransfer }));
  });
  await see(page, 'dialog .error', 'may have been moved or changed');
});
