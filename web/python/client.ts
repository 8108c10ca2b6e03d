// The page's side of Python. Its worker starts for the first job, and does one at a time.
import { assetAddress } from "../browser/assets";

const NOT_LOADED = "Python did not load. Check your connection, then try again.";
/** In seconds. The interpreter's own limits come long before this. */
const BACKSTOP = 10;
const MOST_KEPT = 2000;

const results = new Map<string, string>();
let engine: Promise<Worker> | undefined;
let queue: Promise<unknown> = Promise.resolve();

export const recallPython = (job: string): string | undefined => results.get(job);

/** Rejects only if the engine does not load, with a message for the user. */
export function runPython(job: string): Promise<string> {
  const result: Promise<string> = queue.then(async (): Promise<string> => results.get(job) ?? keep(job, await execute(job)));
  queue = result.catch((): void => {});
  return result;
}

function keep(job: string, result: string): string {
  const [oldest = ""] = results.keys();
  if (results.size >= MOST_KEPT) results.delete(oldest);
  results.set(job, result);
  return result;
}

async function execute(job: string): Promise<string> {
  const worker: Worker = await (engine ??= start());
  // oxlint-disable-next-line unicorn/require-post-message-target-origin -- A worker has no origin.
  worker.postMessage(job);
  const result: string | undefined = await nextMessage(worker, AbortSignal.timeout(BACKSTOP * 1000));
  if (result === undefined) discard(worker);
  return result ?? JSON.stringify({ error: `The code was stopped after ${BACKSTOP} seconds.` });
}

async function start(): Promise<Worker> {
  const worker = new Worker(assetAddress("python.js"), { type: "module" });
  if (!(await nextMessage<boolean>(worker))) {
    discard(worker);
    return Promise.reject(NOT_LOADED);
  }
  // From now on it is worth keeping for use offline.
  // oxlint-disable-next-line unicorn/require-post-message-target-origin -- As above.
  if (parent === window) navigator.serviceWorker?.ready.then(({ active }: ServiceWorkerRegistration): void => active?.postMessage("python"));
  return worker;
}

function discard(worker: Worker): void {
  worker.terminate();
  engine = undefined;
}

/** Nothing, if the worker fails or the deadline passes. */
function nextMessage<T>(worker: Worker, deadline?: AbortSignal): Promise<T | undefined> {
  const done = new AbortController();
  return new Promise<T | undefined>((resolve): void => {
    worker.addEventListener("message", ({ data }: MessageEvent<T>): void => resolve(data), done);
    worker.addEventListener("error", (): void => resolve(undefined), done);
    deadline?.addEventListener("abort", (): void => resolve(undefined), done);
  }).finally((): void => done.abort());
}
