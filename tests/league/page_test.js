import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { readdirSync, renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { pathToFileURL } from 'node:url';
import { assertFitsWidth, DESKTOP, openPage, PHONE, program, scratch, screenshot, serve } from '../support/browser.js';

/** @typedef {import('node:test').TestContext} TestContext */
/** @typedef {import('playwright-core').Page} Page */

const NAME = '</script><img src=x onerror=alert(1)>';
const MOCK = program('chuhe-mock-engine');
const SERVER_GONE = /net::ERR_/;
const UNHURRIED = ['--each', 'depth=1', 'timeout=3600'];

/** @param {string} args */
const protocolOf = (args) => (args.includes('proto=ucci') ? 'proto=ucci' : 'proto=uci');
/** @param {string} args @param {...string} keys */
const mock = (args, ...keys) => ['--engine', `cmd="${MOCK}" ${args}`, protocolOf(args), ...keys];
/** @param {...string} args */
const league = (...args) => execFileSync(program('league'), args, { encoding: 'utf8', stdio: 'pipe' });
/** @param {Page} page */
const shownFen = (page) => page.locator('#viewer svg.board').getAttribute('data-fen');
/** @param {Page} page */
const listedGames = async (page) => (await page.locator('#games tbody a').allInnerTexts()).map(Number);
/** @param {Page} page @param {number} number */
const shownGame = (page, number) => page.locator('#viewer h2').getByText(`Game ${number}:`).waitFor();

/** @param {Page} page @param {number} number */
async function askForGame(page, number) {
  await page.getByLabel('Game number').fill(String(number));
  await page.getByRole('button', { name: 'Show' }).click();
}

/** @param {Page} page @param {string} selector */
async function assertInWindow(page, selector) {
  const [box, window] = [await page.locator(selector).boundingBox(), page.viewportSize()];
  assert.ok(box && window && box.y >= 0 && box.y + box.height <= window.height, `${selector} is at ${JSON.stringify(box)}`);
  return box;
}

/**
 * Plays an event of short games, and gives its database.
 * @param {TestContext} t @param {string} format @param {...string} args
 */
function played(t, format, ...args) {
  const database = join(scratch(t), 'event.db');
  league(format, '--db', database, ...UNHURRIED, '--max-plies', '8', ...args);
  return database;
}

/** @param {TestContext} t @param {string} database */
function openReport(t, database) {
  league('report', database, '--html', '-o', `${database}.html`);
  return openPage(t, pathToFileURL(`${database}.html`).href);
}

/**
 * Mock engines that move only while their game is shorter than `allow` says, so that no test depends on the time.
 * @param {TestContext} t @param {number} plies
 */
function heldEngines(t, plies) {
  const folder = scratch(t);
  writeFileSync(join(folder, 'held.sh'), `
    count() { plies=$#; }
    while read -r line; do
      case $line in
        position*moves*) count \${line#*moves};;
        position*) count;;
        go*) while [ "$plies" -ge "$(cat allowed)" ]; do sleep 0.1; done;;
      esac
      echo "$line"
    done | exec "$@"`);
  const allow = (/** @type {number} */ more) => {
    writeFileSync(join(folder, 'next'), String(more));
    renameSync(join(folder, 'next'), join(folder, 'allowed'));
  };
  allow(plies);
  const engine = (/** @type {string} */ args, /** @type {string} */ name) =>
    ['--engine', `cmd=/bin/sh held.sh "${MOCK}" ${args}`, protocolOf(args), `dir=${folder}`, `name=${name}`];
  return { engine, allow, database: join(folder, 'live.db') };
}

test('an SPRT whose output is no terminal is watched to its verdict', async (t) => {
  const { engine, allow, database } = heldEngines(t, 1);
  const { url } = await serve(t, 'league', ['match', '--serve', '--db', database, ...UNHURRIED, '-j', '2', '--sprt', 'elo0=0', 'elo1=100',
    ...engine('', NAME), ...engine('proto=ucci fault=resign at=4', 'Old')]);
  const page = await openPage(t, url, { expectedErrors: SERVER_GONE });
  await page.locator('#running button').nth(1).waitFor();
  assert.match(await page.innerText('#sprt'), /SPRT \[0, 100\] Elo: undecided/);
  assert.equal(await page.innerText('#activity'), 'Live');

  allow(1000);
  await page.getByText('The event is finished, and the league has exited.').waitFor();
  const { sprt, played: games } = JSON.parse(league('report', database, '--json'));
  assert.equal(await page.innerText('#sprt h2'), `SPRT [0, 100] Elo: H1 accepted after ${sprt.pairs} pairs`);
  assert.equal(await page.innerText('#activity'), 'Finished');
  assert.match(await page.innerText('#about'), new RegExp(`Games: ${games}$`));
  assert.doesNotMatch(await page.innerText('body'), /stopped|undecided|In progress/i);
  assert.deepEqual(await page.locator('#sprt .levels span').allInnerTexts(), ['+2.94', '0', '−2.94']);
  assert.equal(await page.innerText('#match h2'), `${NAME} against Old`);
  assert.equal(await page.locator('img').count(), 0);
});

test('a running game is large and in view, and its moves leave the reader where they are', async (t) => {
  const { engine, allow, database } = heldEngines(t, 90);
  const { url, stop } = await serve(t, 'league', ['match', '--serve', '--db', database, ...UNHURRIED, '-j', '2', ...engine('', 'New'), ...engine('seed=2', 'Old')]);
  const page = await openPage(t, url, { expectedErrors: /net::ERR_|status of 404/ });
  const moves = page.locator('#viewer .moves');
  const play = async (/** @type {number} */ plies) => {
    allow(plies);
    await moves.locator('button').nth(plies - 1).waitFor();
  };
  const scrolled = () => moves.evaluate((list) => list.scrollTop);
  await play(90);
  assert.ok((await assertInWindow(page, '#viewer svg.board')).height > DESKTOP.height / 2);
  assert.deepEqual(await page.locator('#viewer .levels span').allInnerTexts(), ['+5', '+2', '0', '−2', '−5']);
  assert.deepEqual(await page.locator('#viewer .ticks span').allInnerTexts(), ['10', '20', '30', '40']);
  await page.getByLabel('Depth').check();
  assert.deepEqual(await page.locator('#viewer .levels span').allInnerTexts(), ['0', '1', '2', '3', '4']);
  await screenshot(page, 'league-live');

  await play(94);
  await assertInWindow(page, '#viewer .moves .current');
  assert.ok(await scrolled() > 0, 'the list follows the game');
  await moves.evaluate((list) => list.scrollTo(0, 0));
  await play(95);
  assert.equal(await scrolled(), 0);

  await moves.locator('button').nth(2).click();
  const fen = await shownFen(page);
  await moves.evaluate((list) => list.scrollTo(0, 200));
  await play(98);
  assert.deepEqual([await scrolled(), await shownFen(page)], [200, fen]);

  await page.setViewportSize(PHONE);
  await assertFitsWidth(page);
  await assertInWindow(page, '#viewer svg.board');
  await screenshot(page, 'league-live-phone');
  await askForGame(page, 77);
  await page.getByText('game 77 has not been played').waitFor();
  assert.ok(await page.evaluate(() => scrollY) > PHONE.height / 2);
  await assertInWindow(page, '#notice');
  await stop('SIGKILL');
  allow(1000);
  await page.getByText('The league has stopped.').waitFor();
  await assertInWindow(page, '#connection');
});

test('the page has the warnings of the text report, and one Elo for a match', async (t) => {
  const openings = join(scratch(t), 'two.txt');
  writeFileSync(openings, 'h2e2\nc3c4\n');
  const database = played(t, 'match', '--games', '60', '--shard', '1/2', '--openings', openings, ...mock('', 'name=New'),
    ...mock('proto=ucci fault=resign at=60', 'name=Old'));
  const page = await openReport(t, database);
  await shownGame(page, 1);
  const text = league('report', database);
  const warnings = [...text.matchAll(/^Warning +(.*)$/gm)].map(([, warning]) => `Warning: ${warning}`);
  assert.match(warnings.join(), /only 2 openings.*shard 1 of 2/);
  assert.deepEqual(await page.locator('#warnings p').allInnerTexts(), warnings);
  await assertInWindow(page, '#warnings');

  const [, elo, low, high] = /^Elo +(\S+) \(95 %: (\S+) to (\S+)\)/m.exec(text) ?? [];
  assert.equal(await page.locator('#match .figure').first().innerText(), `Elo\n${elo}\n${low} to ${high}`);
  assert.doesNotMatch(await page.innerText('#standings'), /Elo|±/);
  await screenshot(page, 'league-match');
});

test('another database on the same port replaces all that the page shows', async (t) => {
  const [before, after] = [['Ann', '6'], ['Bob', '4']].map(([name, games]) => played(t, 'match', '--games', games, '--event', `${name}'s cup`,
    ...mock('', `name=${name}`), ...mock('seed=2')));
  const { url, stop } = await serve(t, 'league', ['serve', before]);
  const page = await openPage(t, `${url}#engine=Ann&game=6`, { expectedErrors: SERVER_GONE });
  await shownGame(page, 6);
  await stop();
  await serve(t, 'league', ['serve', after, '--port', new URL(url).port]);
  await page.getByText('Game 1: Bob').waitFor();
  assert.equal(await page.innerText('#title'), "Bob's cup");
  assert.deepEqual(await listedGames(page), [1, 2, 3, 4]);
  assert.doesNotMatch(await page.innerText('body'), /Ann|stopped/);
});

test('a tournament of 900 games', async (t) => {
  const folder = scratch(t);
  writeFileSync(join(folder, 'o.txt'), 'e4 e5 Nf3 Nf6 Bc4 Bc5 O-O\n');
  const database = played(t, 'round-robin', '--game', 'chess', '--games', '300', '--openings', join(folder, 'o.txt'),
    ...mock('game=chess', `name=${NAME}`, 'url=javascript:alert(1)'), ...mock('game=chess'), ...mock('game=chess fault=illegal at=2', 'name=Bad'));
  const site = join(folder, 'site');
  league('report', database, '--html', '-o', site);
  const saved = pathToFileURL(join(site, 'index.html')).href;

  /** Waits for the list of the games that the command finds. @param {Page} page @param {Record<string, string>} filter */
  async function assertFiltered(page, filter) {
    const { games } = JSON.parse(league('games', database, '--json', ...Object.entries(filter).map(([key, value]) => `--${key}=${value}`)));
    const numbers = games.map((/** @type {{ number: number }} */ { number }) => number);
    const query = new URLSearchParams(filter).toString();
    assert.ok(numbers.length > 0, query);
    await page.locator(`#games tbody a[href="#${query}&game=${numbers[0]}"]`).waitFor();
    assert.equal(new URL(page.url()).hash, `#${query}`);
    assert.match(await page.innerText('#games .found'), new RegExp(`^${numbers.length} of 900 games match`));
    assert.deepEqual(await listedGames(page), numbers.slice(0, 20));
    return numbers;
  }

  for (const kind of ['saved', 'served']) {
    await t.test(`counts lead to their games, and the address keeps the filter: ${kind}`, async (inner) => {
      const page = await openPage(inner, kind === 'saved' ? saved : (await serve(inner, 'league', ['serve', database])).url);
      await page.locator('#standings tr', { hasText: 'Mock' }).getByTitle('Wins').click();
      await assertFiltered(page, { engine: 'Mock', outcome: 'win' });
      await page.locator('#crosstable').getByTitle(`${NAME} against Bad`).click();
      await assertFiltered(page, { engine: NAME, opponent: 'Bad' });
      await page.getByLabel('Side').selectOption('black');
      await assertFiltered(page, { engine: NAME, opponent: 'Bad', side: 'black' });
      await page.locator('#standings .error a').click();
      await assertFiltered(page, { engine: 'Bad', outcome: 'loss', ending: 'illegal-move' });
      await page.getByLabel('Ending').selectOption('fault');
      await assertFiltered(page, { engine: 'Bad', outcome: 'loss', ending: 'fault' });
      await page.reload();
      const lost = await assertFiltered(page, { engine: 'Bad', outcome: 'loss', ending: 'fault' });
      await page.getByRole('button', { name: 'Last page' }).click();
      await page.getByRole('link', { name: `Game ${lost.at(-1)}` }).click();
      await shownGame(page, lost.at(-1));
      assert.ok(lost.at(-1) > 500);
      assert.equal(await page.locator('img, a[href^="javascript"]').count(), 0);
      await screenshot(page, `league-${kind}`);
    });
  }

  await t.test('a game of the second file opens, and steps through castling', async (inner) => {
    const page = await openPage(inner, saved, { viewport: PHONE });
    await askForGame(page, 777);
    await shownGame(page, 777);
    await assertInWindow(page, '#viewer svg.board');
    await page.keyboard.press('Home');
    assert.equal(await shownFen(page), 'rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR');
    await page.locator('#viewer .moves').getByText('Bc4').click();
    await page.keyboard.press('ArrowRight');
    await page.waitForURL(/#game=777&ply=6/);
    await page.reload();
    await shownGame(page, 777);
    await assertInWindow(page, '#viewer svg.board');
    await page.keyboard.press('ArrowRight');
    assert.equal(await shownFen(page), 'rnbqk2r/pppp1ppp/5n2/2b1p3/2B1P3/5N2/PPPP1PPP/RNBQ1RK1');
    await assertFitsWidth(page);
    assert.equal(await page.locator('#standings .scrolls').evaluate((frame) => frame.scrollWidth - frame.clientWidth), 0);
    await screenshot(page, 'league-saved-phone');
  });

  await t.test('a shorter report in the same folder leaves none of its files, and all others', async (inner) => {
    writeFileSync(join(site, 'games-2.html'), '<script type="importmap">{"imports":{"chuhe/league/page/main.js":""}}</script>');
    writeFileSync(join(site, 'games-3.html'), 'My notes');
    assert.deepEqual(readdirSync(site), ['games-2.html', 'games-2.js', 'games-3.html', 'index.html']);
    league('report', played(inner, 'match', ...mock(''), ...mock('')), '--html', '-o', site);
    assert.deepEqual(readdirSync(site), ['games-3.html', 'index.html']);
    const page = await openPage(inner, saved);
    await askForGame(page, 777);
    await page.getByText('Game 777 is not in this report.').waitFor();
  });
});
