// What the Chromium tests share. CMake's chuhe_browser_test runs them: see docs/web.md.
import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { after } from 'node:test';
import { fileURLToPath } from 'node:url';
import { chromium } from 'playwright-core';
import { pointOf, readPlacement } from '../../common/web/page/placement.js';

/** @typedef {import('node:test').TestContext} TestContext */
/** @typedef {import('playwright-core').Page} Page */

export const DESKTOP = { width: 1280, height: 800 };
export const PHONE = { width: 375, height: 740 };

/** @type {Promise<import('playwright-core').Browser> | undefined} */
let browser;
after(async () => (await browser)?.close());

/** @type {WeakMap<TestContext, (() => unknown)[]>} */
const cleanups = new WeakMap();

/**
 * Runs `cleanup` when the test ends, the latest first: a page closes before its server does.
 * @param {TestContext} t
 * @param {() => unknown} cleanup
 */
function defer(t, cleanup) {
  const pending = cleanups.get(t) ?? [];
  pending.unshift(cleanup);
  if (cleanups.has(t)) return;
  cleanups.set(t, pending);
  t.after(async () => {
    const failures = [];
    for (const step of pending) {
      try {
        await step();
      } catch (error) {
        failures.push(error);
      }
    }
    if (failures.length > 0) throw failures[0];
  });
}

/**
 * The path of a built program.
 * @param {string} name
 */
export function program(name) {
  return join(process.env.CHUHE_BIN_DIR ?? fileURLToPath(new URL('../../build/bin', import.meta.url)), name);
}

/**
 * A folder that goes when the test ends.
 * @param {TestContext} t
 */
export function scratch(t) {
  const folder = mkdtempSync(join(tmpdir(), 'chuhe 楚河 '));
  defer(t, () => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

/**
 * Starts a built program, and waits for the first URL that it prints. It is ended with the test, or by `stop`.
 * @param {TestContext} t
 * @param {string} name
 * @param {string[]} args
 * @returns {Promise<{ url: string, stop: (signal?: NodeJS.Signals) => Promise<void> }>}
 */
export function serve(t, name, args) {
  const child = spawn(program(name), args, { stdio: ['ignore', 'pipe', 'pipe'] });
  const stop = async (/** @type {NodeJS.Signals} */ signal = 'SIGTERM') => {
    if (child.exitCode === null && child.signalCode === null && child.kill(signal)) await once(child, 'exit');
  };
  defer(t, stop);
  return new Promise((resolve, reject) => {
    let output = '';
    for (const stream of [child.stdout, child.stderr]) {
      stream.setEncoding('utf8').on('data', (text) => {
        output += text;
        const url = /http:\/\/\S+(?=\s)/.exec(output)?.[0];
        if (url) resolve({ url, stop });
      });
    }
    child.on('error', reject).on('close', () => reject(new Error(`${name} ended without a URL:\n${output}`)));
  });
}

/**
 * Opens a page in a fresh profile. An exception or an error in its console fails the test.
 * @param {TestContext} t
 * @param {string} url
 * @param {import('playwright-core').BrowserContextOptions & { expectedErrors?: RegExp }} [options]
 */
export async function openPage(t, url, { expectedErrors, ...options } = {}) {
  browser ??= chromium.launch({ executablePath: process.env.CHUHE_CHROMIUM ?? '/usr/bin/chromium' });
  const context = await (await browser).newContext({ viewport: DESKTOP, locale: 'en', reducedMotion: 'reduce', ...options });
  /** @type {string[]} */
  const errors = [];
  context.on('console', (message) => message.type() === 'error' && errors.push(message.text()));
  context.on('weberror', (error) => errors.push(String(error.error().stack)));
  defer(t, async () => {
    const unexpected = errors.filter((text) => !expectedErrors?.test(text));
    await context.close();
    assert.deepEqual(unexpected, [], 'errors in the console');
  });
  // A guard against hangs, which a busy machine must not trip.
  context.setDefaultTimeout(120_000);
  const page = await context.newPage();
  await page.goto(url);
  return page;
}

/**
 * Where a square of the page's first board is in the window.
 * @param {Page} page
 * @param {string} square
 * @param {boolean} [flipped]
 */
export async function squarePoint(page, square, flipped = false) {
  const { fen, scale, x, y } = await page.locator('svg.board').first().evaluate((board) => {
    const { a, e, f } = /** @type {SVGSVGElement} */ (board).getScreenCTM() ?? new DOMMatrix();
    return { fen: board.dataset.fen ?? '', scale: a, x: e, y: f };
  });
  const point = pointOf(readPlacement(fen).shape, flipped, square);
  return { x: x + scale * point.x, y: y + scale * point.y };
}

/**
 * Fails if the page is wider than its window.
 * @param {Page} page
 */
export async function assertFitsWidth(page) {
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth - document.documentElement.clientWidth), 0);
}

/**
 * Saves NAME.png in the folder that CHUHE_SCREENSHOTS names, if it is set.
 * @param {Page} page
 * @param {string} name
 */
export async function screenshot(page, name) {
  const folder = process.env.CHUHE_SCREENSHOTS;
  if (folder) await page.screenshot({ path: join(folder, `${name}.png`), fullPage: true });
}
