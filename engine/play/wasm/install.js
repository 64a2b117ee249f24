import { h } from '../../../common/web/page/dom.js';

/** On a host, the files beside the page make it installable, and keep it for use offline. */
export function offerInstallation() {
  if (!location.protocol.startsWith('http')) return;
  document.head.append(h('link', { rel: 'manifest', href: 'manifest.json' }), h('link', { rel: 'apple-touch-icon', href: 'icon-192.png' }));
  // The page works without it.
  navigator.serviceWorker?.register('service-worker.js').catch(() => {});
}
