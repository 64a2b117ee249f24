/* global createTab, openStore */
// The worker that holds the board: it drives a Tab, one step at a time.

(() => {
  const TICK_MILLISECONDS = 100;

  /** @type {import('../modules.js').Store} */
  let store;
  /** @type {import('../modules.js').Tab} */
  let tab;
  let started = false;
  let version = -1;
  let jobNumber = 0;
  let steps = Promise.resolve();

  /** @param {import('../modules.js').FromTab} message */
  function post(message) {
    self.postMessage(message, { transfer: 'bytes' in message ? [message.bytes.buffer] : [] });
  }

  /**
   * After an error the module's memory cannot be trusted, so no further step is taken.
   * @param {() => Promise<void>} step
   */
  function enqueue(step) {
    steps = steps.then(() => (tab?.entry() ? store.withLock(tab.entry(), step) : step())).catch((error) => {
      post({ type: 'crash', cause: String(error) });
      return new Promise(() => {});
    });
    return steps;
  }

  function postJob() {
    if (jobNumber === tab.jobNumber()) return;
    jobNumber = tab.jobNumber();
    post({ type: 'job', number: jobNumber, job: jobNumber ? tab.job() : '' });
  }

  /** The engine hears of a change at once, and the page once it is stored. */
  async function publish() {
    postJob();
    const failure = store.failure();
    await store.flush();
    if (store.failure() !== failure) tab.tick();
    if (!started || version === tab.version()) return;
    version = tab.version();
    post({ type: 'state', bytes: tab.state() });
  }

  async function tick() {
    await enqueue(async () => {
      tab.tick();
      await publish();
    });
    setTimeout(tick, TICK_MILLISECONDS);
  }

  /** @param {import('../modules.js').ToTab & { type: 'action' }} action */
  async function act({ parameters, body, blank }) {
    let content;
    try {
      content = new Uint8Array(body ? await body.arrayBuffer() : new ArrayBuffer(0));
    } catch (error) {
      const reply = { error: tab.describeUnreadable(/** @type {Error} */ (error).name), warnings: [], confirm: '' };
      return new TextEncoder().encode(JSON.stringify(reply));
    }
    // To see what other tabs have changed.
    await store.flush();
    if (blank) Object.assign(parameters, { entry: '', busy: store.entries().join(' ') });
    started = true;
    return tab.handle(Object.entries(parameters).map(([name, value]) => [name, String(value)]), content);
  }

  /** @param {import('../modules.js').ToTab} message */
  async function handle(message) {
    switch (message.type) {
      case 'load': {
        const [module, opened] = await Promise.all([createTab({ wasmBinary: message.wasmBinary }), openStore()]);
        store = opened;
        tab = new module.Tab(store);
        setTimeout(tick, TICK_MILLISECONDS);
        return;
      }
      case 'action': {
        const bytes = await act(message);
        await publish();
        return post({ type: 'reply', bytes });
      }
      case 'describe-crash':
        return post({ type: 'reply', bytes: new TextEncoder().encode(tab.describeCrash(message.cause)) });
      case 'report':
        tab.report(message.report);
        break;
      case 'engine-failed':
        if (message.number === tab.jobNumber()) tab.engineFailed(message.cause);
        break;
      case 'close':
        tab.close();
    }
    await publish();
  }

  self.onmessage = ({ data }) => enqueue(() => handle(data));
})();
