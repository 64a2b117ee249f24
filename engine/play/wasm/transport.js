// The transport of chuhe.html: the tab is in one worker, and the engine in another. This file takes the place of
// page/transport.js, so its imports must hold from that folder too.
import { offerInstallation } from '../wasm/install.js';
import { startEngine, startTab } from '../wasm/launch.js';
import { busyEntries, holdEntry, ownEntry } from '../wasm/open_entries.js';

/** @typedef {import('./modules.js').ToTab} ToTab */
/** @typedef {Parameters<import('../page/protocol.js').Connect>[0]} Host */

/** The worker of the tab, and that of its engine, which starts with the first job. */
class Workers {
  /** @type {{ resolve: (reply: Blob) => void, reject: (error: Error) => void }[]} */
  #waiting = [];
  #tab = startTab((message) => this.#fromTab(message));
  /** @type {Promise<Worker> | undefined} */
  #engine;
  #job = 0;
  #crashed = false;
  #host;
  #onCrash;

  /**
   * @param {Host} host
   * @param {(cause: string) => void} onCrash
   */
  constructor(host, onCrash) {
    this.#host = host;
    this.#onCrash = onCrash;
  }

  /** @param {ToTab} message */
  async tell(message) {
    (await this.#tab).postMessage(message);
  }

  /**
   * @param {ToTab} message
   * @returns {Promise<Blob>}
   */
  ask(message) {
    return new Promise((resolve, reject) => {
      this.#waiting.push({ resolve, reject });
      this.tell(message).catch(reject);
    });
  }

  /** @param {import('./modules.js').FromTab} message */
  #fromTab(message) {
    if (this.#crashed) return;
    if (message.type === 'reply') {
      this.#waiting.shift()?.resolve(new Blob([message.bytes]));
    } else if (message.type === 'state') {
      /** @type {import('../page/protocol.js').State} */
      const state = JSON.parse(new TextDecoder().decode(message.bytes));
      keepStorage(state.storage.entry);
      holdEntry(state.storage.entry);
      this.#host.onState(state);
    } else if (message.type === 'job') {
      this.#job = message.number;
      if (this.#job) this.#engine ??= startEngine((news) => this.#fromEngine(news));
      this.#engine?.then((engine) => engine.postMessage(message));
    } else {
      this.#crashed = true;
      this.#tab.then((tab) => tab.terminate());
      this.#stopEngine();
      for (const { reject } of this.#waiting) reject(new Error(message.cause));
      this.#onCrash(message.cause);
    }
  }

  /** @param {import('./modules.js').FromEngine} message */
  #fromEngine(message) {
    if (message.type === 'report') this.tell(message);
    if (message.type !== 'crash') return;
    this.#stopEngine();
    this.tell({ type: 'engine-failed', number: this.#job, cause: message.cause });
  }

  #stopEngine() {
    this.#engine?.then((engine) => engine.terminate());
    this.#engine = undefined;
  }
}

let askedToKeep = false;

/**
 * Asks the browser not to clear the storage when it runs short. Some ask the user, so it waits for a game to keep.
 * @param {string} entry
 */
function keepStorage(entry) {
  if (!entry || askedToKeep) return;
  askedToKeep = true;
  navigator.storage?.persist?.().catch(() => {});
}

/** @type {import('../page/protocol.js').Connect} */
export async function connect(host) {
  /**
   * A tab that has run out of memory starts again from what is stored. If the start itself fails, it stays offline.
   * @param {string} [crash]
   */
  async function start(crash) {
    let started = false;
    const fresh = new Workers(host, (cause) => {
      host.onOffline();
      if (started) workers = start(cause);
    });
    const parameters = { ...host.preferences(), action: 'start', entry: ownEntry(), busy: await busyEntries() };
    /** @type {import('../page/protocol.js').Reply} */
    const reply = JSON.parse(await (await fresh.ask({ type: 'action', parameters })).text());
    const notices = [reply.error, ...reply.warnings];
    if (crash) notices.unshift(await (await fresh.ask({ type: 'describe-crash', cause: crash })).text());
    if (notices.some(Boolean)) host.onNotice(notices.filter(Boolean).join('\n'));
    started = true;
    return fresh;
  }

  let workers = start();
  await workers;
  // This comes before `pagehide`, and is the last that a page hears of a phone that ends it in the background.
  document.addEventListener('visibilitychange', async () => document.hidden && (await workers).tell({ type: 'close' }));
  offerInstallation();
  return {
    async send(action, parameters, body) {
      return (await workers).ask({ type: 'action', parameters: { ...host.preferences(), ...parameters, action }, body });
    },
  };
}
