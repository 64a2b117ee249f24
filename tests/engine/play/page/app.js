// Drives the board as a user does: that of chuhe-play, or the chuhe.html that CHUHE_WEB_PAGE names.
import { execFileSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { openPage, program, scratch, serve, squarePoint } from '../../../support/browser.js';

/** @typedef {import('playwright-core').Page} Page */
/** @typedef {import('node:test').TestContext} TestContext */

export const WEB_PAGE = process.env.CHUHE_WEB_PAGE;

/**
 * Chuhe plays, but at a fixed number of nodes, so that games are quick and do not depend on the machine.
 * @param {TestContext} t
 * @param {string} folder
 * @param {boolean} takesItsTime
 * @param {string[]} files
 */
function serveBoard(t, folder, takesItsTime, files) {
  const script = join(scratch(t), 'engine.sh');
  writeFileSync(script, takesItsTime ? 'exec "$1"' : 'sed -uE "s/^go .*(time|nodes).*/go nodes 5000/" | "$1"');
  const engine = ['sh', `arg=${script}`, `arg=${program('chuhe')}`, 'proto=uci', 'option.OwnBook=false'];
  return serve(t, 'chuhe-play', [...files, '--port', '0', '--games', folder, ...engine.flatMap((word) => ['--engine', word])]);
}

/**
 * Opens the board with no saved games.
 * @param {TestContext} t
 * @param {Parameters<typeof openPage>[2] & { takesItsTime?: boolean, files?: string[] }} [options] `takesItsTime` lifts the engine's limit on nodes
 */
export async function launch(t, { takesItsTime = false, files = [], ...options } = {}) {
  const folder = join(scratch(t), 'games');
  let server = WEB_PAGE ? { url: pathToFileURL(WEB_PAGE).href, stop: async () => {} } : await serveBoard(t, folder, takesItsTime, files);
  const page = await openPage(t, server.url, options);
  await page.locator('main').waitFor();
  const newTab = async (fragment = '') => {
    const tab = await page.context().newPage();
    await tab.goto(server.url + fragment);
    await tab.locator('main').waitFor();
    return tab;
  };
  /** Ends the program and the tab without warning, and gives a new tab. @param {Page} tab */
  const killAndRestart = async (tab) => {
    const crashed = tab.waitForEvent('crash');
    // It never answers.
    (await tab.context().newCDPSession(tab)).send('Page.crash').catch(() => {});
    await crashed;
    await server.stop('SIGKILL');
    await tab.close();
    if (!WEB_PAGE) server = await serveBoard(t, folder, takesItsTime, files);
    return newTab();
  };
  return { page, folder, newTab, killAndRestart };
}

/** Presses a button, in the topmost dialog if there is one. @type {(page: Page, name: string | RegExp) => Promise<void>} */
export const press = (page, name) =>
  page.locator('body:not(:has(dialog[open])), dialog[open]').last().getByRole('button', { name, exact: true }).first().click();
/** @type {(page: Page, selector: string, text: string | RegExp) => Promise<void>} */
export const see = (page, selector, text) => page.locator(selector).filter({ hasText: text }).first().waitFor();
/** @type {(page: Page, selector: string) => Promise<void>} */
export const gone = (page, selector) => page.locator(selector).first().waitFor({ state: 'detached' });
/** @type {(page: Page, text: string) => import('playwright-core').Locator} */
export const moveNamed = (page, text) => page.locator('#moves .move').filter({ hasText: text }).first();
/** Waits until that move is the one shown. @type {(page: Page, text: string) => Promise<void>} */
export const reach = (page, text) => see(page, '#moves .move[aria-current]', text);
/** @type {(page: Page, count: number) => Promise<unknown>} */
export const haveMoves = (page, count) => page.waitForFunction((wanted) => document.querySelectorAll('#moves .move').length === wanted, count);
/** @type {(page: Page) => Promise<string[]>} */
export const mainLine = async (page) => {
  await page.locator('#moves[aria-busy=false]').waitFor();
  return page.locator('#moves .pair .move').allInnerTexts();
};
/** @type {(page: Page) => Promise<string>} */
export const fenOf = async (page) => (await page.getAttribute('#board .board', 'data-fen')) ?? '';

/**
 * @param {Page} page
 * @param {string} squares such as "h2e2"
 */
export async function click(page, squares, flipped = false) {
  for (const square of squares.match(/../g) ?? []) {
    const { x, y } = await squarePoint(page, square, flipped);
    await page.mouse.click(x, y);
  }
}

/**
 * Plays moves on the board, and waits for each.
 * @param {Page} page
 * @param {string} moves separated by spaces
 */
export async function play(page, moves) {
  for (const move of moves.split(' ')) {
    const before = await fenOf(page);
    await click(page, move);
    await page.locator(`#board .board:not([data-fen="${before}"])`).waitFor();
  }
}

/**
 * Presses on one square and moves to another, without letting go.
 * @param {Page} page
 * @param {string} move
 * @param {'left' | 'right'} [button]
 */
export async function hold(page, move, button = 'left') {
  const [from, to] = [await squarePoint(page, move.slice(0, 2)), await squarePoint(page, move.slice(2))];
  await page.mouse.move(from.x, from.y);
  await page.mouse.down({ button });
  await page.mouse.move(to.x, to.y, { steps: 2 });
}

/**
 * @param {Page} page
 * @param {string} text
 */
export async function paste(page, text) {
  await page.locator('#menu button').nth(2).click();
  await page.locator('dialog textarea').fill(text);
  await page.locator('dialog textarea + .buttons button').click();
  await gone(page, 'dialog textarea');
  await page.locator('#comment:not([readonly])').waitFor({ state: 'attached' });
}

/**
 * Starts a game. The dialog offers no clock shorter than a minute, so one is put into its list.
 * @param {Page} page
 * @param {{ choose?: string[], seconds?: number, level?: number }} terms `choose` names radio buttons
 */
export async function newGame(page, { choose = [], seconds = 0, level }) {
  await press(page, 'New game');
  for (const name of choose) await page.locator('dialog').getByRole('radio', { name, exact: true }).check();
  if (level !== undefined) await page.getByRole('slider').fill(String(level));
  await page.getByLabel('Minutes each').evaluate((list, minutes) => list.append(new Option(minutes, minutes, true, true)), String(seconds / 60));
  if (seconds > 0) await page.getByLabel('Seconds added per move').selectOption('0');
  await press(page, 'Start the game');
}

/**
 * Presses a button that downloads a file, and gives the file's path.
 * @param {TestContext} t
 * @param {Page} page
 * @param {string | RegExp} name
 */
export async function download(t, page, name) {
  const [file] = await Promise.all([page.waitForEvent('download'), press(page, name)]);
  const path = join(scratch(t), file.suggestedFilename());
  await file.saveAs(path);
  return path;
}

/** @param {...string} args */
export const xqftools = (...args) => execFileSync(program('xqftools'), args, { encoding: 'utf8', stdio: ['ignore', 'pipe', 'ignore'] });

/**
 * The game on the board, as it is saved to a file.
 * @param {TestContext} t
 * @param {Page} page
 */
export async function savedPgn(t, page) {
  await press(page, 'Save');
  return xqftools('convert', await download(t, page, /^PGN/), '--to', 'pgn', '--notation', 'iccs');
}
