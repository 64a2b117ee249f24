import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { pathToFileURL } from 'node:url';
import { assertFitsWidth, openPage, PHONE, program, scratch, screenshot, serve } from '../support/browser.js';

const NAME = '</script><img src=x onerror=alert(1)>';

/** @param {string} args @param {...string} keys */
const mock = (args, ...keys) => ['--engine', `cmd="${program('chuhe-mock-engine')}" ${args}`, 'proto=uci', ...keys];
/** @param {...string} args */
const league = (...args) => execFileSync(program('league'), args, { encoding: 'utf8', stdio: 'pipe' });
/** @param {import('playwright-core').Page} page */
const shownFen = (page) => page.locator('#viewer svg.board').getAttribute('data-fen');

test('the live page shows running boards, the SPRT and finished games', async (t) => {
  const { url } = await serve(t, 'league', ['match', '--serve', '--db', join(scratch(t), 'm.db'), '--each', 'tc=600', '-j', '2',
    '--sprt', '--max-plies', '8', ...mock('fault=slow at=13', `name=${NAME}`), ...mock('seed=2')]);
  const page = await openPage(t, url);
  await page.locator('#running button').nth(1).waitFor();
  await page.locator('#match').getByText(`${NAME} against Mock`).waitFor();
  assert.equal(await page.locator('img').count(), 0);
  assert.match(await page.locator('#sprt').innerText(), /SPRT \[0, 10\]: undecided/);
  assert.match(await page.locator('#match').innerText(), /Ptnml\(0-2\): \[0, 0, \d+, 0, 0\]/);

  await page.locator('#running button').first().click();
  await page.locator('#viewer').getByText('draw by adjudication of the length').waitFor();
  await page.getByLabel('Game number').fill('1');
  await page.getByRole('button', { name: 'Show' }).click();
  await page.locator('#viewer').getByText('Game 1:').waitFor();
  assert.equal(await page.locator('#viewer .moves button').count(), 8);
  await screenshot(page, 'league-live');
  await page.setViewportSize(PHONE);
  await assertFitsWidth(page);
});

test('static pages hold every game, and step through castling', async (t) => {
  const folder = scratch(t);
  const database = join(folder, 'r.db');
  writeFileSync(join(folder, 'o.txt'), 'e4 e5 Nf3 Nf6 Bc4 Bc5 O-O\n');
  league('round-robin', '--game', 'chess', '--db', database, '--each', 'depth=1', '--games', '168', '--max-plies', '8',
    '--openings', join(folder, 'o.txt'), ...mock('game=chess', `name=${NAME}`, 'url=javascript:alert(1)'), ...mock('game=chess'),
    ...mock('game=chess fault=illegal', 'name=Bad'));
  league('report', database, '--html', '-o', join(folder, 'site'));
  const page = await openPage(t, pathToFileURL(join(folder, 'site', 'index.html')).href);
  assert.match(await page.locator('#standings').innerText(), /3\s+Bad.*Faults of Bad: illegal-move 168/s);
  assert.equal(await page.locator('#standings a, img').count(), 0);
  assert.equal(await page.locator('#crosstable td.ahead').count(), 2);

  await page.getByRole('link', { name: 'Later games' }).click();
  await page.getByRole('button', { name: 'Game 504' }).click();
  await page.locator('#viewer').waitFor();
  await page.keyboard.press('Home');
  assert.equal(await shownFen(page), 'rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR');
  await page.keyboard.press('ArrowRight');
  assert.equal(await shownFen(page), 'rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR');
  await page.locator('#viewer .moves').getByText('O-O').click();
  assert.equal(await shownFen(page), 'rnbqk2r/pppp1ppp/5n2/2b1p3/2B1P3/5N2/PPPP1PPP/RNBQ1RK1');
  await page.setViewportSize(PHONE);
  await assertFitsWidth(page);
  await screenshot(page, 'league-static');
});
