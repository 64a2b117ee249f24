// Times the chuhe.html that CHUHE_WEB_PAGE names: its start, its search against the native one, and how soon it stops.
//   node tests/benchmarks/browser.js
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { pathToFileURL } from 'node:url';
import { openPage } from '../support/browser.js';
import { WEB_PAGE, launch } from '../engine/play/page/app.js';
import { visitHost } from '../engine/play/wasm/host.js';
import { analyseAndStop, engineInPage, nativeBench, openIdleBoard } from '../engine/play/wasm/workers.js';

const REPEATS = 7;

/** @param {number[]} figures */
function spread(figures) {
  const sorted = figures.toSorted((a, b) => a - b).map(Math.round);
  return `median ${sorted[sorted.length >> 1]}, from ${sorted[0]} to ${sorted.at(-1)}`;
}

/**
 * Gives a clock of the processor's seconds that all of the browser's pages have used, with their workers.
 * @param {import('playwright-core').Page} page
 */
async function processorClock(page) {
  const session = await /** @type {import('playwright-core').Browser} */ (page.context().browser()).newBrowserCDPSession();
  return async () => (await session.send('SystemInfo.getProcessInfo')).processInfo
    .reduce((sum, { type, cpuTime }) => sum + (type === 'renderer' ? cpuTime : 0), 0);
}

test('start', async (t) => {
  const [times, work] = /** @type {number[][]} */ ([[], []]);
  while (times.length < REPEATS) {
    const page = await openPage(t, 'about:blank');
    await page.addInitScript(() => Object.assign(window, {
      ready: new Promise((resolve) => new MutationObserver(() => {
        if (document.querySelector('main:not([hidden]) [data-square]')) requestAnimationFrame(() => setTimeout(() => resolve(performance.now())));
      }).observe(document, { subtree: true, childList: true })),
    }));
    const clock = await processorClock(page);
    const before = await clock();
    await page.goto(pathToFileURL(String(WEB_PAGE)).href);
    times.push(await page.evaluate(() => /** @type {any} */ (window).ready));
    work.push(1000 * ((await clock()) - before));
    await page.close();
  }
  console.log(`${readFileSync(String(WEB_PAGE)).length} bytes; ms until the board is drawn, in a new profile: ${spread(times)}`);
  console.log(`  of the processor: ${spread(work)}`);
});

test('search', async (t) => {
  const { page } = await launch(t);
  const bench = await engineInPage(page);
  const clock = await processorClock(page);
  const speed = async () => {
    const before = await clock();
    return (await bench()) / ((await clock()) - before) / 1000;
  };
  console.log(`thousand nodes a second of processor time\n  first run, which also compiles: ${Math.round(await speed())}`);
  const [native, browser] = /** @type {number[][]} */ ([[], []]);
  while (native.length < REPEATS) {
    const { nodes, seconds } = nativeBench();
    native.push(nodes / seconds / 1000);
    browser.push(await speed());
  }
  console.log(`  native: ${spread(native)}\n  browser: ${spread(browser)}`);
  console.log(`  per cent: ${spread(browser.map((figure, run) => (100 * figure) / native[run]))}`);
});

for (const hosted of [false, true]) {
  test(hosted ? 'stop, on a host' : 'stop, from a file', async (t) => {
    const { page } = await (hosted ? visitHost(t) : launch(t));
    await page.reload();
    await openIdleBoard(page);
    const runs = [];
    while (runs.length < REPEATS) runs.push(await analyseAndStop(page, 1000));
    console.log(`shared memory: ${await page.evaluate(() => crossOriginIsolated)}; ms to stop: ${spread(runs.map(({ stop }) => stop))}; `
      + `longest frame: ${spread(runs.map(({ longestFrame }) => longestFrame))}`);
  });
}
