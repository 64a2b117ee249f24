// Times the chuhe.html that CHUHE_WEB_PAGE names: its start, its search against the native one, and how soon it stops.
//   node tests/benchmarks/browser.js
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { pathToFileURL } from 'node:url';
import { openPage } from '../support/browser.js';
import { WEB_PAGE, launch, press } from '../engine/play/page/app.js';
import { visitHost } from '../engine/play/wasm/host.js';
import { analyseAndStop, benchInPage, nativeBench } from '../engine/play/wasm/workers.js';

const REPEATS = 7;

/** @param {number[]} figures */
function spread(figures) {
  const sorted = figures.toSorted((a, b) => a - b).map(Math.round);
  return `median ${sorted[sorted.length >> 1]}, from ${sorted[0]} to ${sorted.at(-1)}`;
}

test('start', async (t) => {
  const times = [];
  while (times.length < REPEATS) {
    const page = await openPage(t, 'about:blank');
    await page.addInitScript(() => Object.assign(window, {
      ready: new Promise((resolve) => new MutationObserver(() => {
        if (document.querySelector('main:not([hidden]) [data-square]')) requestAnimationFrame(() => setTimeout(() => resolve(performance.now())));
      }).observe(document, { subtree: true, childList: true })),
    }));
    await page.goto(pathToFileURL(String(WEB_PAGE)).href);
    times.push(await page.evaluate(() => /** @type {any} */ (window).ready));
    await page.close();
  }
  console.log(`${readFileSync(String(WEB_PAGE)).length} bytes; ms until the board is drawn, in a new profile: ${spread(times)}`);
});

test('search', async (t) => {
  const { page } = await launch(t);
  const [native, cold, warm] = /** @type {number[][]} */ ([[], [], []]);
  const speed = (/** @type {{ nodes: number, milliseconds: number }} */ { nodes, milliseconds }) => nodes / milliseconds;
  while (native.length < REPEATS) {
    native.push(speed(nativeBench()));
    const [first, second] = await benchInPage(page, 2);
    cold.push(speed(first));
    warm.push(speed(second));
  }
  console.log(`thousand nodes a second\n  native: ${spread(native)}\n  a new engine: ${spread(cold)}\n  its second run: ${spread(warm)}`);
});

for (const hosted of [false, true]) {
  test(hosted ? 'stop, on a host' : 'stop, from a file', async (t) => {
    const { page } = await (hosted ? visitHost(t) : launch(t));
    await page.reload();
    await press(page, /^Analyse/);
    const runs = [];
    while (runs.length < REPEATS) runs.push(await analyseAndStop(page, 1000));
    console.log(`shared memory: ${await page.evaluate(() => crossOriginIsolated)}; ms to stop: ${spread(runs.map(({ stop }) => stop))}; `
      + `longest frame: ${spread(runs.map(({ longestFrame }) => longestFrame))}`);
  });
}
