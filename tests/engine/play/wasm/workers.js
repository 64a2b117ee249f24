// Reaches the workers of chuhe.html, which CHUHE_WEB_PAGE names.
import { spawnSync } from 'node:child_process';
import { program } from '../../../support/browser.js';

/** @typedef {import('playwright-core').Page} Page */

/**
 * Reloads the page. From then on, each worker of its profile first runs `prelude`.
 * @param {Page} page
 * @param {() => void} prelude
 */
export async function reloadWith(page, prelude) {
  await page.context().addInitScript((code) => {
    window.Blob = new Proxy(Blob, {
      construct: (target, [parts, options]) => new target(options?.type === 'text/javascript' ? [code, ...parts] : parts, options),
    });
  }, `(${prelude})();\n`);
  await page.reload();
  await page.locator('main').waitFor();
}

/**
 * The nodes and the time of `chuhe bench`, in a new engine of the page's.
 * @param {Page} page
 * @param {number} [runs] one after another in that engine
 * @returns {Promise<{ nodes: number, milliseconds: number }[]>}
 */
export const benchInPage = (page, runs = 1) => page.evaluate(async ([launcher, count]) => {
  /** @type {import('../../../../engine/play/wasm/launch.js')} */
  const { startEngine } = await import(launcher);
  /** @type {(message: any) => void} */
  let hear = () => {};
  const engine = await startEngine(1, (message) => hear(message));
  const results = [];
  while (results.length < count) {
    engine.postMessage({ type: 'bench' });
    results.push(await new Promise((resolve) => (hear = resolve)));
  }
  engine.terminate();
  return results;
}, /** @type {[string, number]} */ (['chuhe/engine/play/wasm/launch.js', runs]));

export function nativeBench() {
  const { stdout } = spawnSync(program('chuhe'), ['bench'], { encoding: 'utf8' });
  const [, nodes, nodesPerSecond] = /(\d+) nodes (\d+) nps\s*$/.exec(stdout) ?? [];
  return { nodes: Number(nodes), milliseconds: (1000 * Number(nodes)) / Number(nodesPerSecond) };
}

/**
 * Turns the analysis on, and off again once it shows a line. Gives the milliseconds from that press until the engine
 * says that it is idle, and the longest wait for a frame while it searched.
 * @param {Page} page
 * @param {number} [milliseconds] to let it search
 */
export async function analyseAndStop(page, milliseconds = 0) {
  await page.evaluate(() => {
    if ('searcher' in window) return;
    const post = Worker.prototype.postMessage;
    Object.assign(window, { searcher: null });
    Worker.prototype.postMessage = function (/** @type {any} */ message, /** @type {any} */ transfer) {
      if (message.type === 'job') Object.assign(window, { searcher: this });
      post.call(this, message, transfer);
    };
  });
  await page.getByRole('switch').check();
  await page.locator('.engine-line .score').first().waitFor();
  return page.getByRole('switch').evaluate(async (first, time) => {
    let longestFrame = 0;
    for (let last = performance.now(), end = last + time; last < end; last = performance.now()) {
      await new Promise(requestAnimationFrame);
      longestFrame = Math.max(longestFrame, performance.now() - last);
    }
    /** @type {Worker} */
    const engine = /** @type {any} */ (window).searcher;
    const idle = new Promise((resolve) => engine.addEventListener('message', ({ data }) => data.type === 'idle' && resolve(null)));
    const pressed = performance.now();
    /** @type {HTMLElement} */ (first).click();
    await idle;
    return { stop: performance.now() - pressed, longestFrame };
  }, milliseconds);
}

/**
 * The names of the page's workers, with `helper` for each helper thread of the search.
 * @param {Page} page
 */
export async function workerNames(page) {
  const names = await Promise.all(page.workers().map((worker) => worker.evaluate(() => self.name)));
  return names.map((name) => (name.startsWith('em-pthread') ? 'helper' : name)).sort();
}
