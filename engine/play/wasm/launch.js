// Unpacks the modules that chuhe.html holds, and starts their workers.
import { embeddedData } from '../../../common/web/page/dom.js';

/** More would heat a phone for little gain. */
const MOST_THREADS = 8;

/** @type {Record<import('./modules.js').Part, string> | undefined} */
let parts;

/** @param {import('./modules.js').Part} name */
function unpack(name) {
  parts ??= /** @type {NonNullable<typeof parts>} */ (embeddedData());
  const text = atob(parts[name]);
  const bytes = new Uint8Array(text.length);
  for (let index = 0; index < bytes.length; index++) bytes[index] = text.charCodeAt(index);
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream('gzip'))).arrayBuffer();
}

/**
 * Emscripten gives a C++ exception as its address, and adds advice for programmers to an abort.
 * @param {string} cause
 */
const readable = (cause) => cause.replace(/^(Uncaught )?\d+$/, 'C++ exception').replace(/\. Build with .*/, '');

/**
 * @param {'tab' | 'engine' | 'threads'} name
 * @param {(message: any) => void} onMessage
 */
async function startWorker(name, onMessage) {
  const script = new Blob([await unpack(`${name}.js`)], { type: 'text/javascript' });
  // The address stays valid, since helper threads start from it too.
  const worker = new Worker(URL.createObjectURL(script), { name });
  const crash = (/** @type {string} */ cause) => onMessage({ type: 'crash', cause: readable(cause) });
  worker.onmessage = ({ data }) => (data.type === 'crash' ? crash(data.cause) : onMessage(data));
  worker.onerror = (event) => crash(event.message || event.type);
  return worker;
}

/** @param {(message: import('./modules.js').FromTab) => void} onMessage */
export async function startTab(onMessage) {
  const [worker, wasmBinary] = await Promise.all([startWorker('tab', onMessage), unpack('tab.wasm')]);
  worker.postMessage({ type: 'load', wasmBinary }, [wasmBinary]);
  return worker;
}

/** Where the page may share memory, the engine searches on just over half of the processors. */
export const allowedThreads = () => (crossOriginIsolated ? Math.min(Math.floor(navigator.hardwareConcurrency / 2) + 1, MOST_THREADS) : 1);

/**
 * @param {number} threads
 * @param {(message: import('./modules.js').FromEngine) => void} onMessage
 */
export async function startEngine(threads, onMessage) {
  const name = threads > 1 ? 'threads' : 'engine';
  const [worker, wasmBinary, xiangqiNetwork, chessNetwork, xiangqiPolicy] = await Promise.all([
    startWorker(name, onMessage), unpack(`${name}.wasm`), unpack('xiangqi.net'), unpack('chess.net'), unpack('xiangqi.policy')]);
  worker.postMessage({ type: 'load', wasmBinary, xiangqiNetwork, chessNetwork, xiangqiPolicy, threads },
    [wasmBinary, xiangqiNetwork, chessNetwork, xiangqiPolicy]);
  return worker;
}
