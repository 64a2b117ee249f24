/* exported openStore */

/**
 * The user's games, in IndexedDB. C++ cannot wait for that, so it reads and writes a copy in memory, and `flush`
 * commits the changes. A large file stays on the disk as a Blob, which a worker can read at once.
 * @returns {Promise<import('../modules.js').Store>}
 */
async function openStore() {
  const NAME = 'chuhe';
  const VERSION = 1;
  const LARGE_BYTES = 1 << 16;
  const RETRY_MILLISECONDS = 2000;

  /** @typedef {Map<string, Uint8Array<ArrayBuffer> | Blob>} Files by key */
  /** @type {Map<string, Files>} by entry */
  const entries = new Map();
  /** @type {Map<string, { removed: boolean, files: Files, failure: string, due: number }>} what is not committed yet */
  const changes = new Map();
  /** @type {Set<string>} the entries that other tabs have changed */
  const stale = new Set();
  const otherTabs = new BroadcastChannel(NAME);
  /** @type {IDBDatabase | undefined} */
  let database;
  let openingFailure = '';
  let nextOpening = 0;

  const entryOf = (/** @type {string} */ key) => key.slice(0, key.indexOf('/'));
  // '0' follows '/'.
  const keysOf = (/** @type {string} */ entry) => IDBKeyRange.bound(`${entry}/`, `${entry}0`, false, true);
  const nameOf = (/** @type {unknown} */ error) => (error instanceof Error ? error.name : 'UnknownError');

  /**
   * @param {string} key
   * @param {Uint8Array<ArrayBuffer> | Blob} value
   */
  function keep(key, value) {
    entries.set(entryOf(key), (entries.get(entryOf(key)) ?? new Map()).set(key, value));
  }

  /**
   * Makes the requests of `work` in one transaction, and resolves when it is committed.
   * @template T
   * @param {IDBTransactionMode} mode
   * @param {(files: IDBObjectStore) => T} work
   * @returns {Promise<T>}
   */
  function transact(mode, work) {
    return new Promise((resolve, reject) => {
      if (!database) throw new DOMException('', openingFailure || 'InvalidStateError');
      const transaction = database.transaction('files', mode);
      transaction.onabort = () => reject(transaction.error);
      const result = work(transaction.objectStore('files'));
      transaction.oncomplete = () => resolve(result);
    });
  }

  /** Reads one entry again, or all. Changes that are not committed stay on top. */
  async function load(entry = '') {
    const range = entry ? keysOf(entry) : null;
    const [keys, values] = await transact('readonly', (files) => [files.getAllKeys(range), files.getAll(range)]);
    if (entry) entries.delete(entry);
    else entries.clear();
    keys.result.forEach((key, index) => keep(String(key), values.result[index]));
    for (const [changed, { removed, files }] of changes) {
      if (removed) entries.delete(changed);
      files.forEach((value, key) => keep(key, value));
    }
  }

  async function open() {
    nextOpening = performance.now() + RETRY_MILLISECONDS;
    try {
      /** @type {IDBDatabase} */
      const opened = await new Promise((resolve, reject) => {
        const request = indexedDB.open(NAME, VERSION);
        request.onupgradeneeded = () => request.result.createObjectStore('files');
        request.onsuccess = () => resolve(request.result);
        request.onerror = () => reject(request.error);
      });
      opened.onclose = opened.onversionchange = () => {
        opened.close();
        database = undefined;
      };
      database = opened;
      await load();
      openingFailure = '';
    } catch (error) {
      database?.close();
      database = undefined;
      openingFailure = nameOf(error);
    }
  }

  /** @param {string} entry */
  function changeOf(entry) {
    const change = changes.get(entry) ?? { removed: false, files: new Map(), failure: '', due: 0 };
    change.due = 0;
    changes.set(entry, change);
    return change;
  }

  /**
   * Each entry has its own transaction, so one that does not fit holds up no other, nor a removal.
   * @param {string} entry
   * @param {ReturnType<typeof changeOf>} change
   */
  async function commit(entry, change) {
    try {
      await transact('readwrite', (files) => {
        if (change.removed) files.delete(keysOf(entry));
        change.files.forEach((value, key) => files.put(value, key));
      });
      changes.delete(entry);
      otherTabs.postMessage(entry);
      // The stored Blobs take the place of those in memory.
      if ([...change.files.values()].some((value) => value instanceof Blob)) stale.add(entry);
    } catch (error) {
      change.failure = nameOf(error);
      change.due = performance.now() + RETRY_MILLISECONDS;
    }
  }

  /**
   * Another tab's message may still be on its way, but each of its changes shows in the entry's index.
   * @param {string} entry
   */
  async function catchUp(entry) {
    const key = `${entry}/index`;
    const { result: stored } = await transact('readonly', (files) => files.get(key));
    const known = entries.get(entry)?.get(key);
    const isSame = stored instanceof Uint8Array && known instanceof Uint8Array && indexedDB.cmp(stored, known) === 0;
    if (stored && !isSame) await load(entry);
  }

  otherTabs.onmessage = ({ data }) => stale.add(data);
  await open();

  return {
    entries: () => [...entries.keys()],
    read(key) {
      const value = entries.get(entryOf(key))?.get(key);
      try {
        return value instanceof Blob ? new Uint8Array(new FileReaderSync().readAsArrayBuffer(value)) : value;
      } catch (error) {
        return nameOf(error);
      }
    },
    write(key, bytes) {
      const value = bytes.length < LARGE_BYTES ? bytes : new Blob([bytes]);
      keep(key, value);
      changeOf(entryOf(key)).files.set(key, value);
    },
    remove(entry) {
      entries.delete(entry);
      Object.assign(changeOf(entry), { removed: true, files: new Map() });
    },
    failure: () => openingFailure || ([...changes.values()].find((change) => change.failure)?.failure ?? ''),
    async withLock(entry, work) {
      let release = () => {};
      const released = new Promise((resolve) => { release = () => resolve(undefined); });
      // There are no locks on plain HTTP, or where storage is refused.
      await new Promise((proceed) => {
        if (!navigator.locks) proceed(undefined);
        else navigator.locks.request(`chuhe-write ${entry}`, () => (proceed(undefined), released)).catch(proceed);
      });
      await catchUp(entry).catch(() => {});
      await work().finally(release);
    },
    async flush() {
      if (!database && performance.now() >= nextOpening) await open();
      for (const [entry, change] of changes) if (performance.now() >= change.due) await commit(entry, change);
      for (const entry of stale) {
        stale.delete(entry);
        // The copy in memory serves until the entry changes again.
        await load(entry).catch(() => {});
      }
    },
  };
}
