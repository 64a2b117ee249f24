import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { PHONE, assertFitsWidth, openPage, program, scratch, screenshot, serve, squarePoint } from '../../support/browser.js';

/** @typedef {import('playwright-core').Page} Page */
/** @typedef {import('node:test').TestContext} TestContext */

/**
 * Chuhe plays, but at a fixed number of nodes, so that games are quick and do not depend on the machine.
 * @param {TestContext} t
 * @param {Parameters<typeof openPage>[2]} [options]
 */
async function start(t, options) {
  const script = join(scratch(t), 'engine.sh');
  writeFileSync(script, 'sed -uE "s/^go .*(time|nodes).*/go nodes 5000/" | "$1"');
  const engine = ['sh', `arg=${script}`, `arg=${program('chuhe')}`, 'proto=uci', 'option.OwnBook=false'];
  const { url } = await serve(t, 'chuhe-play', ['--port', '0', ...engine.flatMap((word) => ['--engine', word])]);
  const page = await openPage(t, url, options);
  await page.locator('#status h2').waitFor();
  return page;
}

/** @type {(page: Page, name: string) => Promise<void>} */
const press = (page, name) => page.getByRole('button', { name, exact: true }).last().click();
/** @type {(page: Page, selector: string, text: string | RegExp) => Promise<void>} */
const see = (page, selector, text) => page.locator(selector).filter({ hasText: text }).first().waitFor();
/** @type {(page: Page, ply: number) => Promise<void>} */
const reach = (page, ply) => page.locator(`[data-ply="${ply}"][aria-current]`).waitFor();
/** @type {(page: Page) => Promise<import('../../../engine/play/page/state.js').State>} */
const stateOf = async (page) => (await page.request.get(new URL('/api/state', page.url()).href)).json();

/**
 * @param {Page} page
 * @param {string} squares such as "h2e2"
 */
async function click(page, squares, flipped = false) {
  for (const square of squares.match(/../g) ?? []) {
    const { x, y } = await squarePoint(page, square, flipped);
    await page.mouse.click(x, y);
  }
}

/**
 * @param {Page} page
 * @param {string} text
 */
async function paste(page, text) {
  await press(page, 'Open');
  await page.getByLabel('Paste a FEN or a game').fill(text);
  await page.locator('.paste button').click();
  await page.locator('dialog').waitFor({ state: 'detached' });
}

/**
 * @param {Page} page
 * @param {string} label
 * @param {string} path
 */
async function save(page, label, path) {
  const download = page.waitForEvent('download');
  await page.locator('#menu [data-key=save]').click();
  await press(page, label);
  await (await download).saveAs(path);
}

/** @param {string} path */
function readRecord(path) {
  const { moves, nodes, result, tags } = JSON.parse(execFileSync(program('xqftools'), ['convert', path, '--to', 'json'], { encoding: 'utf8' }));
  return { moves, nodes, result, red: tags.Red };
}

test('a game with a clock is played to mate, reviewed and saved, and a reload loses nothing', async (t) => {
  const page = await start(t);
  await press(page, 'New game');
  await page.getByRole('radio', { name: 'Black' }).check();
  await page.getByRole('slider').fill('20');
  await page.getByLabel('Minutes each').selectOption('90');
  await press(page, 'Start');

  // Black's king goes for a walk.
  for (let ply = 1; ; ply += 2) {
    await reach(page, ply);
    const { playing, moves, forfeits } = await stateOf(page);
    if (!playing) break;
    const king = await page.locator('#board [data-square]:has([data-piece=k])').getAttribute('data-square');
    const allowed = moves.filter((move) => !forfeits[move]).sort();
    const move = ['e6e5', 'e9e8', 'e8e7'].find((wish) => allowed.includes(wish)) ?? allowed.find((any) => any.startsWith(king ?? '')) ?? allowed[0];
    await click(page, move, true);
    if (ply === 1) await page.reload();
  }
  await see(page, '#status', /Red wins.*Black (is checkmated|has no legal move)/);
  assert.match(await page.locator('#bottom-player').innerText(), /You\s+\d+:\d\d/);

  await page.locator('#status').getByRole('button', { name: 'Review the game' }).click();
  await page.locator('.score-graph .dot').first().waitFor({ state: 'attached' });
  await page.reload();
  await page.locator('#tool .listed').first().click();
  await page.locator('#board .arrow.bad').waitFor();
  await screenshot(page, 'play-review');

  const path = join(scratch(t), 'game.pgn');
  await save(page, 'Save as PGN', path);
  const saved = readRecord(path);
  assert.deepEqual(saved.moves, (await stateOf(page)).line.map(({ move }) => move));
  assert.equal(saved.result, '1-0');
});

test('an XQF with variations opens on a phone, in Chinese, and its text stays text', async (t) => {
  const folder = scratch(t);
  const [pgn, xqf, copy] = ['in.pgn', '变着.xqf', 'out.xqf'].map((name) => join(folder, name));
  const markup = '<img src=x onerror=alert(1)>';
  writeFileSync(pgn, `[Red "<b>甲</b>"]\n1. h2e2 (1. c3c4 {${markup}} b7c7 (1... g6g5)) h9g7 2. h0g2 1-0`);
  execFileSync(program('xqftools'), ['convert', pgn, '-o', xqf], { stdio: 'ignore' });
  const page = await start(t, { viewport: PHONE, locale: 'zh-CN', hasTouch: true, isMobile: true });
  await press(page, '打开');
  await page.locator('input[type=file]').setInputFiles(xqf);
  await see(page, '#bottom-player', '<b>甲</b>');
  await press(page, '变 兵七进一');
  await see(page, '#comment', markup);
  await see(page, '#opening', 'E00 仙人指路局');
  await press(page, '变 卒７进１');
  await see(page, '#opening', 'E40 对兵局');
  await page.getByRole('tab', { name: '棋谱' }).click();
  await see(page, '#tool td', '<b>甲</b>');
  assert.equal(await page.locator('main b, main img').count(), 0);
  await assertFitsWidth(page);
  await screenshot(page, 'play-phone');

  await save(page, '保存为 XQF', copy);
  assert.deepEqual(readRecord(copy), readRecord(xqf));
  await press(page, 'English');
  await see(page, '#opening', 'E40 Pawn vs Pawn');
  await assertFitsWidth(page);

  const names = readFileSync(new URL('../../../common/record/ecco/names.inc', import.meta.url), 'utf8').match(/[^ -~\n][^"]*/g) ?? [];
  const english = await page.evaluate(async ([module, all]) => all.map((await import(module)).inEnglish),
    /** @type {const} */ (['/engine/play/page/opening_names.js', names]));
  assert.ok(names.length >= 260);
  assert.deepEqual(english.filter((name) => /[^ -~]/.test(String(name))), [], 'openings without an English name');
});

test('a list of games is searched in any spelling of a name', async (t) => {
  const page = await start(t);
  const players = ['胡榮華', ...'ABCDEFGH'];
  await press(page, 'Open');
  await page.getByLabel('Paste a FEN or a game').fill(players.map((name) => `[Red "${name}"]\n1. h2e2 *\n`).join('\n'));
  await page.locator('.paste button').click();
  await page.getByRole('searchbox').fill('胡 荣华');
  await page.locator('.games .listed').nth(1).waitFor({ state: 'detached' });
  await see(page, '.games .listed', '1. 胡榮華');
});

test('from the keyboard, a perpetual check is warned of, and then explained', async (t) => {
  const page = await start(t);
  await paste(page, '4k4/R8/9/9/9/9/9/9/9/3K5 w moves a8a9 e9e8 a9a8 e8e9 a8a9 e9e8');
  await page.keyboard.press('End');
  await reach(page, 6);
  await page.keyboard.press('m');
  await page.keyboard.type('R9-1\n');
  await see(page, 'dialog', 'perpetual check');
  await page.keyboard.press('Escape');
  assert.equal((await stateOf(page)).line.length, 6);
  await page.keyboard.type('车九退一\n');
  await press(page, 'Play it anyway');
  await reach(page, 7);
  await page.locator('#typed').fill('e8e9');
  await page.keyboard.press('Enter');
  await see(page, '#status', /Black wins.*Red gave perpetual check/);
});

test('the book, analysis, hint, undo, a draw offer and resignation', async (t) => {
  const page = await start(t);
  await page.getByRole('tab', { name: 'Book' }).click();
  await page.locator('.book-move').first().click();
  await reach(page, 2);
  await press(page, 'Undo');
  await reach(page, 0);
  await press(page, 'Hint');
  await see(page, '#status', 'Try ');
  assert.equal(await page.locator('#board .arrow').count(), 1);
  await press(page, 'Offer draw');
  await see(page, '#status', 'declines');
  await press(page, 'Resign');
  await page.locator('dialog .primary').click();
  await see(page, '#status', 'Red resigned');

  await paste(page, 'startpos moves h2e2');
  await page.getByRole('tab', { name: 'Record' }).click();
  await press(page, 'Comment');
  await page.locator('dialog textarea').fill('a {note}\n第二行');
  await press(page, 'OK');
  await see(page, '#comment', 'a {note} 第二行');
  await page.getByRole('tab', { name: 'Analysis' }).click();
  await page.getByLabel('Analyse').click();
  await page.locator('#board .arrow').nth(2).waitFor();
  await page.locator('#score-bar.shown').waitFor();
  assert.equal(await page.locator('.engine-line').count(), 3);
  await screenshot(page, 'play-analysis');
});

test('undo asks before it deletes a move of a record, and a typed FEN sets the side to move', async (t) => {
  const page = await start(t);
  await paste(page, '1. h2e2 h9g7 {屏风马} *');
  await page.keyboard.press('End');
  await reach(page, 2);
  await press(page, 'Undo');
  await see(page, 'dialog', 'Delete');
  assert.equal((await stateOf(page)).line.length, 2);
  await press(page, 'OK');
  await reach(page, 1);
  await press(page, 'Undo');
  await reach(page, 0);

  await press(page, 'Set up');
  await page.locator('#draft').fill('3k5/9/9/9/9/9/9/9/4K4/R8 b');
  assert.ok(await page.getByRole('radio', { name: 'Black to move' }).isChecked());
});

test('chess has castling, en passant and a choice of promotion, and is reviewed', async (t) => {
  const page = await start(t);
  await press(page, 'New game');
  await page.getByRole('radio', { name: 'Chess', exact: true }).check();
  await page.getByRole('radio', { name: 'White' }).check();
  await screenshot(page, 'play-chess-new');
  await press(page, 'Start');
  await page.locator('body[data-game=chess]').waitFor();
  await click(page, 'e2e4');
  await reach(page, 2);

  await paste(page, 'startpos moves e2e4 g8f6 e4e5 d7d5');
  await page.keyboard.press('End');
  await reach(page, 4);
  for (const [index, move] of 'e5d6 e7e6 d6c7 f8e7 c7b8 e8g8 f1d3 a8b8 g1f3 d8d3'.split(' ').entries()) {
    await click(page, move);
    if (move === 'c7b8') {
      assert.equal(await page.locator('#board .choice').count(), 4);
      await screenshot(page, 'play-chess-promotion');
      await click(page, 'b5');
    }
    await reach(page, 5 + index);
  }
  assert.match(await page.getAttribute('#board .board', 'data-fen') ?? '', /^1rb2rk1\/pp2bppp\/4pn2\/8\/8\/3q1N2\/PPPP1PPP\/RNBQK2R w KQ /);
  assert.deepEqual((await stateOf(page)).line.slice(4, 10).map(({ text }) => text), ['exd6', 'e6', 'dxc7', 'Be7', 'cxb8=N', 'O-O']);

  await page.getByRole('tab', { name: 'Review' }).click();
  await press(page, 'Review the game');
  await page.locator('#tool .listed').filter({ hasText: 'Be7??' }).click();
  await page.locator('#board .arrow.bad').waitFor();
  await screenshot(page, 'play-chess-review');
  const path = join(scratch(t), 'game.pgn');
  await save(page, 'Save as PGN', path);
  assert.equal(readRecord(path).moves[8], 'c7b8n');
});

test('a position of chess is set up with its castling rights, and won against the engine', async (t) => {
  const page = await start(t);
  await paste(page, '4k3/8/8/8/8/8/8/R3K2R w KQ - 0 1');
  await press(page, 'Set up');
  await page.getByLabel('White O-O-O').uncheck();
  await click(page, 'e8f8');
  for (const [piece, squares] of [['black rook', 'e8g8'], ['black pawn', 'e7g7']]) {
    await press(page, piece);
    await click(page, squares);
  }
  await screenshot(page, 'play-chess-editor');
  assert.equal(await page.inputValue('#draft'), '4rkr1/4p1p1/8/8/8/8/8/R3K2R w K');
  await press(page, 'Done');
  await press(page, 'Play from here');
  await press(page, 'Start');
  await see(page, '#status', 'Your move');
  await click(page, 'e1g1');
  await see(page, '#status', /You win!.*Black is checkmated/);
});

test('a position is set up, checked, and won against the engine', async (t) => {
  const page = await start(t);
  await press(page, 'Set up');
  await press(page, 'Empty board');
  for (const [piece, square] of [['red king', 'e0'], ['red chariot', 'a0'], ['black king', 'e9']]) {
    await press(page, piece);
    await click(page, square);
  }
  await page.reload();
  await press(page, 'Done');
  await see(page, '#editor-error', 'the kings face each other');
  await screenshot(page, 'play-editor');
  await click(page, 'e9d9e0e1');
  await press(page, 'Done');
  await press(page, 'Play from here');
  await press(page, 'Start');
  await see(page, '#status', 'Your move');
  await click(page, 'a0');
  assert.equal(await page.locator('#board .target').count(), 17);
  await click(page, 'd0');
  await see(page, '#status', /You win!.*Black is checkmated/);
  assert.equal(await page.locator('#board .check').getAttribute('data-square'), 'd9');
});
