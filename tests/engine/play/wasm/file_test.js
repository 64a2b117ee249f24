// chuhe.html as a file: it needs nothing else, and computes what the native programs do.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { copyFileSync, mkdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { pathToFileURL } from 'node:url';
import { openPage, program, scratch } from '../../../support/browser.js';
import { WEB_PAGE, download, haveMoves, launch, newGame, play, press, see, xqftools } from '../page/app.js';
import { analyseAndStop, engineInPage, nativeBench, openIdleBoard, workerNames } from './workers.js';

const PAGE = String(WEB_PAGE);

test('it is under 4 MB, plus the networks', () => {
  const networks = ['xiangqi', 'chess'].map((game) => statSync(new URL(`../../../../engine/nets/${game}.net`, import.meta.url)).size);
  assert.ok(statSync(PAGE).size - networks[0] - networks[1] < 4e6);
});

test('a renamed copy plays, analyses and stops, and asks for nothing but itself', async (t) => {
  const copy = join(scratch(t), '象棋 (1).html');
  copyFileSync(PAGE, copy);
  const page = await openPage(t, 'about:blank', { offline: true });
  /** @type {string[]} */
  const requests = [];
  page.context().on('request', (request) => /^(data|blob):/.test(request.url()) || requests.push(request.url()));
  await page.goto(pathToFileURL(copy).href);
  await openIdleBoard(page);
  await analyseAndStop(page);
  await newGame(page, { level: 20, seconds: 30 });
  await see(page, '#status', 'Your move');
  await play(page, 'a0a1');
  await haveMoves(page, 2);
  assert.deepEqual(requests, [pathToFileURL(copy).href]);
  assert.deepEqual(await workerNames(page), ['engine', 'tab']);
  assert.equal(await page.locator('#unsupported').count(), 0);
  // The games do not belong to the file's name or place.
  await page.goto(pathToFileURL(PAGE).href);
  await haveMoves(page, 2);
});

test('the bench count is the native one', async (t) => {
  const { page } = await launch(t);
  const nodes = await (await engineInPage(page))();
  assert.ok(nodes > 0);
  assert.equal(nodes, nativeBench().nodes);
});

test('files in GBK and Big5 are read, and an XQF is written, as xqftools does', async (t) => {
  const { page } = await launch(t);
  const games = { gbk: ['胡荣华', '炮二平五', '当头炮，马来跳'], big5: ['許銀川', '馬八進七', '起馬局，穩健'] };
  for (const [encoding, [name, move, comment]] of Object.entries(games)) {
    const [pgn, xqf] = ['pgn', 'xqf'].map((format) => join(scratch(t), `${encoding}.${format}`));
    writeFileSync(pgn, execFileSync('iconv', ['-f', 'utf-8', '-t', encoding], { input: `[Red "${name}"]\r\n\r\n1. ${move} {${comment}} *\r\n` }));
    await press(page, 'Open');
    await page.locator('input[multiple]').setInputFiles(pgn);
    await see(page, '#moves', comment);
    await see(page, '#bottom-player', name);
    await press(page, 'Save');
    xqftools('convert', pgn, '-o', xqf);
    assert.deepEqual(readFileSync(await download(t, page, /^XQF/)), readFileSync(xqf));
  }
});

test('a folder of games becomes the book that bookmaker makes', async (t) => {
  const folder = join(scratch(t), 'games');
  mkdirSync(folder);
  ['h2e2 h9g7 2. h0g2 1-0', 'h2e2 h9g7 2. c3c4 1-0', 'c3c4 g6g5 2. b0c2 0-1', 'h2e2 b9c7 2. h0g2 1/2-1/2']
    .forEach((moves, index) => writeFileSync(join(folder, `${index}.pgn`), `[Red "${index}"]\n\n1. ${moves}\n`));
  const book = join(scratch(t), 'BOOK.DAT');
  execFileSync(program('bookmaker'), ['build', folder, '-o', book], { stdio: 'ignore' });
  const { page } = await launch(t);
  await press(page, 'Open');
  await page.locator('input[webkitdirectory]').setInputFiles(folder);
  await press(page, 'Make an opening book');
  assert.deepEqual(readFileSync(await download(t, page, 'Make the book')), readFileSync(book));
});

test('a preview without scripts, and a browser without WebAssembly, say what to do', async (t) => {
  const preview = await openPage(t, pathToFileURL(PAGE).href, { javaScriptEnabled: false });
  await see(preview, '#unsupported [lang=en]', 'Open it in a recent');
  const old = await openPage(t, 'about:blank');
  await old.addInitScript(() => (WebAssembly.validate = () => false));
  await old.goto(pathToFileURL(PAGE).href);
  await see(old, '#unsupported [lang=en]', 'Open it in a recent');
});
