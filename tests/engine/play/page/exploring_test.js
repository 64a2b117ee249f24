// Searching a database, and exploring its games or those of a library.
import assert from 'node:assert/strict';
import { existsSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import test from 'node:test';
import { scratch } from '../../../support/browser.js';
import { WEB_PAGE, gone, launch, paste, play, press, reach, see, xqftools } from './app.js';

/** @typedef {import('playwright-core').Page} Page */

const GAMES = `
[Event "old"] [Red "红方甲"] [Black "黑方乙"] [Date "1990.01.01"] 1. h2e2 h9g7 2. h0g2 1-0

[Event "<b>new</b>"] [Red "黑方乙"] [Black "红方甲"] [Date "2010.01.01"] 1. h2e2 h7e7 2. h0g2 0-1

[Event "middle"] [Red "红方甲"] [Black "丙"] [Date "2000.01.01"] 1. g3g4 b7c7 1/2-1/2
`;
const WITH_SERVER = { skip: WEB_PAGE && 'only chuhe-play opens a database' };

/**
 * Waits until the elements have these texts, without their white space.
 * @type {(page: Page, selector: string, texts: string[]) => Promise<unknown>}
 */
const seeAll = (page, selector, texts) => page.waitForFunction(([where, wanted]) =>
  [...document.querySelectorAll(where)].map((element) => element.textContent?.replace(/\s/g, '')).join() === wanted, [selector, texts.join()]);
/** Each is a move and its number of games. @type {(page: Page, rows: string[][]) => Promise<unknown>} */
const seeMoves = (page, rows) => seeAll(page, '#book .book-move > :is(:first-child, .number)', rows.flat());
/** @type {(page: Page, events: string[]) => Promise<unknown>} */
const seeGames = (page, events) => seeAll(page, 'dialog .game strong', events);

/** @param {import('node:test').TestContext} t */
async function launchWithDatabase(t) {
  const [records, database] = ['games.pgn', 'games.db'].map((name) => join(scratch(t), name));
  writeFileSync(records, GAMES);
  xqftools('index', records, '-o', database);
  return { ...(await launch(t, { files: [database] })), database };
}

test('a database is searched, and the explorer follows the search', WITH_SERVER, async (t) => {
  const { page } = await launchWithDatabase(t);
  await page.locator('.card[data-key=search]').click();
  await seeMoves(page, [['C2.5', '2'], ['P3+1', '1']]);
  assert.equal(await page.locator('#book .results').first().getAttribute('title'), 'Wins of Red: 1. Draws: 0. Wins of Black: 1.');
  await play(page, 'h2e2');
  await press(page, 'Games');
  await seeGames(page, ['<b>new</b>', 'old']);
  await page.getByLabel('With this position').uncheck();
  await seeGames(page, ['<b>new</b>', 'middle', 'old']);
  await page.getByRole('searchbox').fill('紅方甲');
  await page.getByLabel('The player’s side').selectOption('1');
  await seeGames(page, ['<b>new</b>']);
  await page.getByLabel('The player’s side').press('Escape');
  await seeMoves(page, [['C8.5', '1']]);
  assert.equal(await page.locator('#book .results').getAttribute('title'), 'Wins of Red: 0. Draws: 0. Wins of Black: 1.');
});

test('a game of the database opens where it matched, and is saved only once it is changed', WITH_SERVER, async (t) => {
  const { page, folder } = await launchWithDatabase(t);
  const saved = () => (existsSync(folder) ? readdirSync(folder).filter((name) => name.startsWith('game-')).length : 0);
  await press(page, 'Database');
  await page.locator('dialog .game').filter({ hasText: 'old' }).click();
  await gone(page, 'dialog[open]');
  await page.locator('#book .book-move:enabled').filter({ hasText: 'C2.5' }).click();
  await reach(page, 'C2.5');
  await press(page, 'Games');
  await page.locator('dialog .game').filter({ hasText: 'new' }).click();
  await see(page, '#moves', 'C8.5');
  await reach(page, 'C2.5');
  assert.equal(saved(), 0);
  await play(page, 'b9c7');
  await see(page, '#saved', 'Saved');
  assert.equal(saved(), 1);
});

test('a database that has gone is named', WITH_SERVER, async (t) => {
  const { page, database } = await launchWithDatabase(t);
  rmSync(database);
  await page.locator('.card[data-key=search]').click();
  await see(page, '#book .heading', 'games.db');
});

test('the games of a library are explored', async (t) => {
  const { page } = await launch(t);
  await paste(page, GAMES);
  await page.locator('dialog .game').first().click();
  await page.locator('#book').getByRole('radio', { name: 'Chapters' }).check();
  await seeMoves(page, [['C2.5', '2'], ['P3+1', '1']]);
  await page.locator('#book .book-move:enabled').filter({ hasText: 'P3+1' }).click();
  await seeMoves(page, [['C2.3', '1']]);
});
