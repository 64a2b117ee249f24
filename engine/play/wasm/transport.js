// The transport of chuhe.html: the tab is in one worker, and the engine in another. This file takes the place of
// page/transport.js, so its imports must hold from that folder too.
import { offerInstallation } from '../wasm/install.js';
import { allowedThreads, startEngine, startTab } from '../wasm/launch.js';
import { busyEntries, holdEntry, ownEntry } from '../wasm/open_entries.js';

/** @typedef {import('./modules.js').ToTab} ToTab */
/** @typedef {Parameters<import('../page/protocol.js').Connect>[0]} Host */

/** A crash this soon after another is taken to come from the game that was opened again. */
const RELAPSE_MILLISECONDS = 10_000;

/** The worker of the tab, and that of its engine, which starts with the first job. */
class Workers {
  /** @type {{ resolve: (reply: Blob) => void, reject: (error: Error) => void }[]} */
  #waiting = [];
  #tab = startTab((message) => this.#fromTab(message));
  /** @type {Promise<Worker> | undefined} */
  #engine;
  #threads = allowedThreads();
  /** @type {import('./modules.js').Job} */
  #job = { number: 0, job: '' };
  /** @type {Error | undefined} */
  #crash;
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
      if (this.#crash) throw this.#crash;
      this.#waiting.push({ resolve, reject });
      this.tell(message).catch(reject);
    });
  }

  /** @param {import('./modules.js').FromTab} message */
  #fromTab(message) {
    if (this.#crash) return;
    if (message.type === 'reply') {
      this.#waiting.shift()?.resolve(new Blob([message.bytes]));
    } else if (message.type === 'state') {
      /** @type {import('../page/protocol.js').State} */
      const state = JSON.parse(new TextDecoder().decode(message.bytes));
      keepStorage(state.storage.entry);
      holdEntry(state.storage.entry);
      this.#host.onState(state);
    } else if (message.type === 'job') {
      this.#job = message;
      this.#postJob();
    } else {
      this.#crash = new Error(message.cause);
      this.#tab.then((tab) => tab.terminate());
      this.#stopEngine();
      for (const { reject } of this.#waiting) reject(this.#crash);
      this.#onCrash(message.cause);
    }
  }

  #postJob() {
    const job = this.#job;
    if (job.number && !this.#engine) {
      /** @type {Promise<Worker>} */
      const engine = startEngine(this.#threads, (news) => engine === this.#engine && this.#fromEngine(news));
      this.#engine = engine;
    }
    this.#engine?.then((engine) => engine.postMessage({ ...job, type: 'job' }));
  }

  /** @param {import('./modules.js').FromEngine} message */
  #fromEngine(message) {
    if (message.type === 'report') this.tell(message);
    if (message.type !== 'crash') return;
    this.#stopEngine();
    if (this.#threads === 1) {
      this.tell({ type: 'engine-failed', number: this.#job.number, cause: message.cause });
    } else {
      // A phone may refuse the memory that threads have to reserve at once.
      this.#threads = 1;
      this.#postJob();
    }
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
  let lastCrash = -Infinity;

  /**
   * A tab that has run out of memory starts again from what is stored. If that is too much for it, it starts on the first
   * screen, from which the game can be deleted. It rejects if that fails too.
   * @param {{ cause: string, blank: boolean }} [crash]
   * @returns {Promise<Workers>}
   */
  async function start(crash) {
    let started = false;
    const fresh = new Workers(host, (cause) => {
      if (!started) return;
      host.onOffline();
      workers = start({ cause, blank: performance.now() - lastCrash < RELAPSE_MILLISECONDS });
      lastCrash = performance.now();
    });
    const parameters = { ...host.preferences(), action: 'start', entry: ownEntry(), busy: await busyEntries() };
    try {
      /** @type {import('../page/protocol.js').Reply} */
      const reply = JSON.parse(await (await fresh.ask({ type: 'action', parameters, blank: crash?.blank })).text());
      const notices = [reply.error, ...reply.warnings];
      if (crash) notices.unshift(await (await fresh.ask({ type: 'describe-crash', cause: crash.cause })).text());
      if (notices.some(Boolean)) host.onNotice(notices.filter(Boolean).join('\n'));
    } catch (error) {
      if (crash?.blank) throw error;
      return start({ cause: /** @type {Error} */ (error).message, blank: true });
    }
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
