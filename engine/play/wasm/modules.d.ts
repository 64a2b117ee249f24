// What passes between transport.js, the workers and their modules. The linker joins each module's script and its files
// of workers/ into one classic script, since a page from a file cannot start a worker of ES modules.
import type { Parameters } from '../page/protocol.js';

type Bytes = Uint8Array<ArrayBuffer>;

/** The parts of chuhe.html, each as gzip in base64. `threads` is the engine for a page that may share memory. */
export type Part = `${'tab' | 'engine' | 'threads'}.${'js' | 'wasm'}` | 'xiangqi.net' | 'chess.net' | 'xiangqi.policy';

export interface Store {
  entries(): string[];
  /** A string is the name of an error. */
  read(key: string): Bytes | string | undefined;
  write(key: string, bytes: Bytes): void;
  remove(entry: string): void;
  /** The name of the error that keeps something from being stored; empty if there is none. */
  failure(): string;
  /** Resolves when the changes so far are committed, or have been refused. */
  flush(): Promise<void>;
  /** Runs `work` on the entry as it is stored now, while no other tab runs any for it. */
  withLock(entry: string, work: () => Promise<void>): Promise<void>;
}

/** engine/play/session/tab.h, through tab_module.cpp. */
export interface Tab {
  handle(parameters: [string, string][], body: Bytes): Bytes;
  tick(): void;
  close(): void;
  version(): number;
  state(): Bytes;
  entry(): string;
  jobNumber(): number;
  job(): string;
  report(report: string): void;
  engineFailed(cause: string): void;
  describeCrash(cause: string): string;
  describeUnreadable(cause: string): string;
}

/** Number 0 is no job. */
export interface Job { number: number; job: string }

export type ToTab =
  | { type: 'load'; wasmBinary: ArrayBuffer }
  /** With `blank`, a `start` opens no saved entry. */
  | { type: 'action'; parameters: Parameters; body?: Blob; blank?: boolean }
  | { type: 'describe-crash'; cause: string }
  | { type: 'report'; report: string }
  | { type: 'engine-failed'; number: number; cause: string }
  | { type: 'close' };
/** `action` and `describe-crash` get a reply each, in order. */
export type FromTab =
  | { type: 'reply'; bytes: Bytes }
  | { type: 'state'; bytes: Bytes }
  | ({ type: 'job' } & Job)
  | { type: 'crash'; cause: string };

export interface EngineSettings { wasmBinary: ArrayBuffer; xiangqiNetwork: ArrayBuffer; chessNetwork: ArrayBuffer; xiangqiPolicy: ArrayBuffer; threads: number }
export type ToEngine = ({ type: 'load' } & EngineSettings) | ({ type: 'job' } & Job) | { type: 'bench' };
/** `idle` comes when no job is left to do. */
export type FromEngine =
  | { type: 'report'; report: string }
  | { type: 'idle' }
  | { type: 'bench'; nodes: number }
  | { type: 'crash'; cause: string };

declare global {
  function createTab(settings: { wasmBinary: ArrayBuffer }): Promise<{ Tab: new (store: Store) => Tab }>;
  function createEngine(settings: EngineSettings): Promise<{
    runJob(job: string, isWanted: () => Promise<boolean>, report: (report: string) => void): Promise<void> | undefined;
    bench(isWanted: () => Promise<boolean>): Promise<number>;
  }>;
  function openStore(): Promise<Store>;
  class FileReaderSync { readAsArrayBuffer(blob: Blob): ArrayBuffer }
}
