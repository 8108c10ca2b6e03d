// The page's side of the worker, which starts when it is first asked for something.
import { assetAddress, NOT_LOADED } from "../browser/assets";
import { runPython } from "../python/client";
import type { Answer, Question, Task } from "./worker";

const start = (): Worker => new Worker(assetAddress("worker.js"), { type: "module" });

let shared: Worker | undefined;
const askShared = (question: Question): Promise<Answer> => ask((shared ??= start()), question, (): void => (shared = undefined));

/** By task, so that an answer which waits for Python is not overtaken. */
const latest = new Map<Task, Promise<unknown>>();

/** Rejects with a message for the user. */
export function work(task: Task, inputs: unknown[]): Promise<string> {
  const answer: Promise<string> = Promise.resolve(latest.get(task)).then((): Promise<string> => complete(task, inputs, askShared));
  latest.set(task, answer.catch((): void => {}));
  return answer;
}

/** Long work has a worker to itself, so that it holds up nothing else and can be stopped. */
export class Job {
  readonly answer: Promise<string>;
  private readonly worker: Worker = start();

  constructor(task: Task, inputs: unknown[], progress: (share: number) => void) {
    this.worker.addEventListener("message", ({ data }: MessageEvent<number>): void => progress(data));
    this.answer = complete(task, inputs, (question: Question): Promise<Answer> => ask(this.worker, question, (): void => {}));
  }

  stop(): void {
    this.worker.terminate();
  }
}

/** Asks again for as long as the task lacks results of Python. */
async function complete(task: Task, inputs: unknown[], send: (question: Question) => Promise<Answer>, python = new Map<string, string>()): Promise<string> {
  const answer: Answer = await send([task, inputs, python]);
  if (!("jobs" in answer)) return "output" in answer ? answer.output : Promise.reject(answer.reason);
  await Promise.all(answer.jobs.map(async (job: string): Promise<unknown> => python.set(job, await runPython(job))));
  return complete(task, inputs, send, python);
}

function ask(worker: Worker, question: Question, onLoss: () => void): Promise<Answer> {
  const [{ port1, port2 }, done] = [new MessageChannel(), new AbortController()];
  return new Promise<Answer>((resolve, reject): void => {
    const fail = (event: Event): void => {
      event.preventDefault();
      onLoss();
      reject(event instanceof ErrorEvent ? `That did not work, because of a fault in Tableread. Your script is untouched. (${event.message})` : NOT_LOADED);
    };
    worker.addEventListener("error", fail, { signal: done.signal });
    port1.addEventListener("message", ({ data }: MessageEvent<Answer>): void => resolve(data));
    port1.start();
    worker.postMessage(question, [port2]);
  }).finally((): void => {
    done.abort();
    port1.close();
  });
}
