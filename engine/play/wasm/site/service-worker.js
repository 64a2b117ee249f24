// Keeps the board for use offline. It also adds the headers that let the page share memory, and so search on several
// threads, which a static host does not send. The build fills in the digest, so a new board is a new worker.

/** @type {any} TypeScript cannot mix the types of a service worker with those of a page. */
const worker = self;
const FAMILY = `chuhe ${worker.registration.scope} `;
const DIGEST = '@DIGEST@';
const CACHE = FAMILY + DIGEST;
const FILES = ['chuhe.html', 'manifest.json', 'icon-192.png', 'icon-512.png'].map((file) => new URL(file, location.href).href);
const [PAGE] = FILES;
const FOLDER = worker.registration.scope;

async function install() {
  // The query keeps the caches of the browser and of the host from giving an older file.
  await (await caches.open(CACHE)).addAll(FILES.map((file) => `${file}?${DIGEST}`));
  // An open page needs no further file, so the new board can take over at once.
  await worker.skipWaiting();
}

async function activate() {
  for (const name of await caches.keys()) if (name.startsWith(FAMILY) && name !== CACHE) await caches.delete(name);
}

/** @param {string} file */
async function answer(file) {
  const response = (await caches.match(file, { cacheName: CACHE, ignoreSearch: true })) ?? (await fetch(file));
  const headers = new Headers(response.headers);
  headers.set('Cross-Origin-Opener-Policy', 'same-origin');
  headers.set('Cross-Origin-Embedder-Policy', 'require-corp');
  return new Response(response.body, { status: response.status, headers });
}

worker.oninstall = (/** @type {any} */ event) => event.waitUntil(install());
worker.onactivate = (/** @type {any} */ event) => event.waitUntil(activate());
worker.onfetch = (/** @type {any} */ event) => {
  const file = event.request.url.replace(/[?#].*/, '');
  if (FILES.includes(file)) event.respondWith(answer(file));
  // Some hosts drop the extension from a page's address.
  if (`${file}.html` === PAGE) event.respondWith(answer(PAGE));
  // The folder may have a page of the host's own.
  if (file === FOLDER || file === `${FOLDER}index.html`) event.respondWith(fetch(event.request).catch(() => Response.redirect(PAGE)));
};
