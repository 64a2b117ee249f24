/* global createEngine */
// The worker that searches. The search's helper threads run this script too, under a name that Emscripten gives them.

if (!self.name.startsWith('em-pthread')) {
  /** @type {ReturnType<typeof createEngine>} */
  let loading;
  /** @type {import('../modules.js').Job} */
  let wanted = { number: 0, job: '' };
  let work = Promise.resolve();

  const post = (/** @type {import('../modules.js').FromEngine} */ message) => self.postMessage(message);

  // A message to itself lets the worker read the page's first. A timer would do that too, but 4 ms later.
  const echo = new MessageChannel();
  /** @param {import('../modules.js').Job} job */
  const isWanted = (job) => () => new Promise((/** @type {(wanted: boolean) => void} */ resolve) => {
    echo.port1.onmessage = () => resolve(wanted === job);
    echo.port2.postMessage(null);
  });

  /** @param {import('../modules.js').Job} job */
  const run = async (job) => {
    const engine = await loading;
    if (job === wanted && job.number) await engine.runJob(job.job, isWanted(job), (report) => post({ type: 'report', report }));
    if (job === wanted) post({ type: 'idle' });
  };

  const bench = async () => {
    const engine = await loading;
    post({ type: 'bench', nodes: await engine.bench(isWanted(wanted)) });
  };

  self.onmessage = (/** @type {MessageEvent<import('../modules.js').ToEngine>} */ { data }) => {
    if (data.type === 'load') loading = createEngine(data);
    if (data.type === 'job') wanted = data;
    if (data.type !== 'load') work = work.then(() => (data.type === 'job' ? run(data) : bench()));
  };
  // A fault in a search that has been resumed reaches no caller.
  self.onunhandledrejection = ({ reason }) => post({ type: 'crash', cause: String(reason) });
}
