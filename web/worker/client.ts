// The page's side of the worker, which starts when it is first asked for something.
import { assetAddress, NOT_LOADED } from "../browser/assets";
import type { Answer, Task } from "./worker";

const start = (): Worker => new Worker(assetAddress("worker.js"), { type: "module" });

let shared: Worker | undefined;

/** Rejects with a message for the user. */
export function work(task: Task, inputs: unknown[]): Promise<string> {
  return ask((shared ??= start()), task, inputs, (): void => (shared = undefined));
}

/** Long work has a worker to itself, so that it holds up nothing else and can be stopped. */
export class Job {
  readonly answer: Promise<string>;
  private readonly worker: Worker = start();

  constructor(task: Task, inputs: unknown[], progress: (share: number) => void) {
    this.worker.addEventListener("message", ({ data }: MessageEvent<number>): void => progress(data));
    this.answer = ask(this.worker, task, inputs, (): void => {});
  }

  stop(): void {
    this.worker.terminate();
  }
}

function ask(worker: Worker, task: Task, inputs: unknown[], onLoss: () => void): Promise<string> {
  const [{ port1, port2 }, done] = [new MessageChannel(), new AbortController()];
  return new Promise<string>((resolve, reject): void => {
    const fail = (): void => {
      onLoss();
      reject(NOT_LOADED);
    };
    worker.addEventListener("error", fail, { signal: done.signal });
    port1.addEventListener("message", ({ data }: MessageEvent<Answer>): void => ("output" in data ? resolve(data.output) : reject(data.reason)));
    port1.start();
    worker.postMessage([task, inputs], [port2]);
  }).finally((): void => {
    done.abort();
    port1.close();
  });
}
