// chuhe.html on a static host: it installs, works offline, updates, and searches on threads.
import assert from 'node:assert/strict';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { openPage } from '../../../support/browser.js';
import { WEB_PAGE, haveMoves, newGame, paste, play, see } from '../page/app.js';
import { visitHost } from './host.js';
import { analyseAndStop, openIdleBoard, reloadWith, workerNames } from './workers.js';

/** @param {import('playwright-core').Page} page */
const haveFourProcessors = (page) => page.addInitScript(() => Object.defineProperty(navigator, 'hardwareConcurrency', { value: 4 }));

test('it can be installed, and then plays with the host gone', async (t) => {
  const { page, url, stop } = await visitHost(t);
  const session = await page.context().newCDPSession(page);
  const { errors, data } = await session.send('Page.getAppManifest');
  assert.deepEqual([errors, JSON.parse(String(data)).start_url], [[], 'chuhe.html']);
  const { installabilityErrors } = await session.send('Page.getInstallabilityErrors');
  // A test's profile is a private one.
  assert.deepEqual(installabilityErrors.filter(({ errorId }) => errorId !== 'in-incognito'), []);
  await paste(page, '[Title "Kept"]\n\n1. h2e2 *');
  await see(page, '#saved', 'Saved');

  stop();
  await session.send('Network.clearBrowserCache');
  for (const address of ['', 'chuhe', 'chuhe.html?from=a-chat']) {
    await page.goto(url + address);
    await see(page, '#chapter', 'Kept');
  }
  await newGame(page, { level: 2 });
  await see(page, '#status', 'Your move');
  await play(page, 'a0a1');
  await haveMoves(page, 2);
});

test('a new version replaces the old one, and the games stay', async (t) => {
  const { page, folder, stop } = await visitHost(t);
  await page.reload();
  await paste(page, '[Title "Kept"]\n\n1. h2e2 *');
  await see(page, '#saved', 'Saved');
  const change = (/** @type {string} */ name, /** @type {RegExp} */ from, /** @type {string} */ to) =>
    writeFileSync(join(folder, name), readFileSync(join(folder, name), 'utf8').replace(from, to));
  change('chuhe.html', /<main/, '<main data-newer');
  change('service-worker.js', /[0-9a-f]{64}/, 'newer');

  // A browser does this by itself at each visit, after a delay.
  await page.evaluate(async () => {
    const replaced = new Promise((resolve) => navigator.serviceWorker.addEventListener('controllerchange', resolve));
    await (await navigator.serviceWorker.ready).update();
    await replaced;
  });
  stop();
  await page.reload();
  await page.locator('main[data-newer]').waitFor();
  await see(page, '#chapter', 'Kept');
  assert.deepEqual(await page.evaluate(async () => (await caches.keys()).map((name) => name.split(' ').at(-1))), ['newer']);
});

test('over plain HTTP, it plays and saves', async (t) => {
  const page = await openPage(t, 'about:blank');
  await page.route('**/*', (route) => route.fulfill({ path: String(WEB_PAGE) }));
  await page.goto('http://board.test/chuhe.html');
  assert.equal(await page.evaluate(() => isSecureContext), false);
  await paste(page, '[Title "Kept"]\n\n1. h2e2 *');
  await analyseAndStop(page);
  await page.reload();
  await see(page, '#chapter', 'Kept');
});

test('from the second visit it searches on threads, in both games, and stops', async (t) => {
  const { page } = await visitHost(t);
  assert.equal(await page.evaluate(() => crossOriginIsolated), false);
  await haveFourProcessors(page);
  await page.reload();
  for (const game of ['1. h2e2 *', 'startpos moves e2e4', '1. c3c4 *']) {
    await paste(page, game);
    await analyseAndStop(page);
  }
  assert.deepEqual(await workerNames(page), ['helper', 'helper', 'tab', 'threads']);
});

test('where shared memory is refused, it searches on one thread', async (t) => {
  const { page } = await visitHost(t, { expectedErrors: /Out of memory/ });
  await haveFourProcessors(page);
  await reloadWith(page, () => {
    if (self.name === 'threads') WebAssembly.Memory = new Proxy(WebAssembly.Memory, { construct() { throw new RangeError('Out of memory'); } });
  });
  await openIdleBoard(page);
  await analyseAndStop(page);
  assert.deepEqual(await workerNames(page), ['engine', 'tab']);
});
