// The page's side of the worker, which starts when it is first asked for something.
import { assetAddress, NOT_LOADED } from "../browser/assets";
import type { Answer, Task } from "./worker";

let worker: Worker | undefined;

/** Rejects with a message for the user. */
export function work(task: Task, inputs: string[]): Promise<string> {
  const running: Worker = (worker ??= new Worker(assetAddress("worker.js"), { type: "module" }));
  const [{ port1, port2 }, done] = [new MessageChannel(), new AbortController()];
  return new Promise<string>((resolve, reject): void => {
    const fail = (): void => {
      worker = undefined;
      reject(NOT_LOADED);
    };
    running.addEventListener("error", fail, { signal: done.signal });
    port1.addEventListener("message", ({ data }: MessageEvent<Answer>): void => ("output" in data ? resolve(data.output) : reject(data.reason)));
    port1.start();
    running.postMessage([task, inputs], [port2]);
  }).finally((): void => {
    done.abort();
    port1.close();
  });
}
