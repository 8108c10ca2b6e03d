// The page's side of a model connection. The lab says what to send and reads what comes back; `worker.ts` sends it.
import { assetAddress, NOT_LOADED } from "../browser/assets";
import { work } from "../worker/client";
import { type Connection, connections, endpoint } from "./connections";
import type { Order, Outcome } from "./worker";

export { connectionInUse, connections, forgetConnection, saveConnection, useConnection } from "./connections";

type Task = "decide" | "draft" | "tryOut";
/** The output, to be held back for `wait` seconds, or else a request to make. */
type Step = { note?: string } & ({ output: string; wait?: number } | { connection: string; body: unknown });

/** All that the lab learns of a connection. */
const named = ({ name, model }: Connection): object => ({ name, model });

/** A task that needs a real model. Once it is stopped, it sends nothing more and says nothing more. */
export class Consultation {
  private worker: Worker | undefined;
  private isStopped = false;

  /** `finish` hears of the output, or else of a message for the user. */
  constructor(connection: Connection, task: Task, inputs: string[], progress: (note: string) => void, finish: (text: string, isOutput: boolean) => void) {
    const tell = (isOutput: boolean) => (text: unknown): unknown => this.isStopped || finish(String(text), isOutput);
    this.run(connection, task, inputs, progress).then(tell(true), tell(false));
  }

  stop(): void {
    this.isStopped = true;
    this.worker?.terminate();
  }

  private async run(connection: Connection, task: Task, inputs: string[], progress: (note: string) => void): Promise<string> {
    const [others, outcomes]: [Connection[], Outcome[]] = [connections(), []];
    for (;;) {
      const soFar: string = JSON.stringify({ connection: named(connection), others: others.map(named), outcomes });
      const step: Step = JSON.parse(await work(task, [soFar, ...inputs]));
      if (this.isStopped) return "";
      if (step.note) progress(step.note);
      if ("output" in step) return new Promise((resolve): number => setTimeout(resolve, (step.wait ?? 0) * 1000, step.output));
      const chosen: Connection | undefined = connections().find((one: Connection): boolean => one.name === step.connection && others.includes(one));
      if (!chosen) return Promise.reject("The connection was changed or deleted in the meantime.");
      outcomes.push(await this.post(chosen, step.body));
    }
  }

  private post(connection: Connection, body: unknown): Promise<Outcome> {
    const worker: Worker = (this.worker = new Worker(assetAddress("model.js"), { type: "module" }));
    const order: Order = { url: endpoint(connection), key: connection.key, body: JSON.stringify(body), seconds: connection.seconds };
    return new Promise<Outcome>((resolve, reject): void => {
      worker.addEventListener("message", ({ data }: MessageEvent<Outcome>): void => resolve(data));
      worker.addEventListener("error", (): void => reject(NOT_LOADED));
      // oxlint-disable-next-line unicorn/require-post-message-target-origin -- A worker has no origin to name.
      worker.postMessage(order);
    }).finally((): void => worker.terminate());
  }
}
