// Reaches the workers of chuhe.html, which CHUHE_WEB_PAGE names.
import { spawnSync } from 'node:child_process';
import { program } from '../../../support/browser.js';
import { gone, press } from '../page/app.js';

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
 * Starts another engine in the page. The function that it gives runs `chuhe bench` there, and gives the nodes.
 * @param {Page} page
 */
export async function engineInPage(page) {
  const engine = await page.evaluateHandle(async (launcher) => {
    /** @type {import('../../../../engine/play/wasm/launch.js')} */
    const { startEngine } = await import(launcher);
    return startEngine(1, () => {});
  }, 'chuhe/engine/play/wasm/launch.js');
  return () => engine.evaluate((worker) => new Promise((/** @type {(nodes: number) => void} */ resolve) => {
    worker.addEventListener('message', ({ data }) => resolve(data.nodes), { once: true });
    worker.postMessage({ type: 'bench' });
  }));
}

/** The nodes of `chuhe bench`, and the processor's seconds. */
export function nativeBench() {
  const { stdout, stderr } = spawnSync('bash', ['-c', 'TIMEFORMAT="%U %S"; time "$0" bench', program('chuhe')], { encoding: 'utf8' });
  const [user, system] = stderr.trim().split(/\s/).slice(-2).map(Number);
  return { nodes: Number(/(\d+) nodes \d+ nps\s*$/.exec(stdout)?.[1]), seconds: user + system };
}

/**
 * Leaves the first screen for a board whose engine is off. That screen's button starts it, a moment later.
 * @param {Page} page
 */
export async function openIdleBoard(page) {
  await press(page, /^Analyse/);
  await page.locator('.engine-line .score').first().waitFor();
  await page.getByRole('switch').uncheck();
  await gone(page, '.engine-line');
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
