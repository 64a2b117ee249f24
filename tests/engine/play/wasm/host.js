// A static host for a copy of the folder that holds chuhe.html. It sends no special header.
import { once } from 'node:events';
import { cpSync, existsSync, readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { basename, dirname, extname, join } from 'node:path';
import { openPage, scratch } from '../../../support/browser.js';
import { WEB_PAGE } from '../page/app.js';

/** @type {Record<string, string>} */
const TYPES = { '.html': 'text/html', '.js': 'text/javascript', '.json': 'application/json', '.png': 'image/png' };

/**
 * Opens the folder's address, and waits until the service worker has kept the board.
 * @param {import('node:test').TestContext} t
 * @param {Parameters<typeof openPage>[2]} [options]
 */
export async function visitHost(t, options) {
  const folder = scratch(t);
  cpSync(dirname(String(WEB_PAGE)), folder, { recursive: true });
  const server = createServer((request, response) => {
    const file = join(folder, basename(String(request.url).replace(/\?.*/, '').replace(/\/$/, '/index.html')));
    if (!existsSync(file)) return response.writeHead(404).end();
    return response.writeHead(200, { 'Content-Type': TYPES[extname(file)], 'Cache-Control': 'max-age=600' }).end(readFileSync(file));
  });
  await once(server.listen(0, '127.0.0.1').unref(), 'listening');
  const stop = () => server.close().closeAllConnections();
  t.after(stop);
  const url = `http://127.0.0.1:${/** @type {import('node:net').AddressInfo} */ (server.address()).port}/games/`;
  const page = await openPage(t, url, options);
  await page.locator('main').waitFor();
  await page.evaluate(async () => void (await navigator.serviceWorker.ready));
  return { page, url, folder, stop };
}
