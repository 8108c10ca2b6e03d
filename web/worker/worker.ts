// Runs one task for each message, and answers on the port that came with it.
import { NOT_LOADED } from "../browser/assets";
import * as lab from "./lab.js";
import * as tasks from "./tasks.js";

export type Task = Exclude<keyof typeof tasks | keyof typeof lab, "default">;
export type Answer = { output: string } | { reason: string };

type Engine = typeof tasks | typeof lab;

/** An engine loads for its first task. If it does not arrive, the next task asks for it again. */
const loads = new Map<Engine, Promise<unknown>>();

async function run(task: Task, inputs: unknown[]): Promise<string> {
  const engine: Engine = task in tasks ? tasks : lab;
  if (!loads.has(engine)) loads.set(engine, engine.default().catch((): Promise<never> => (loads.delete(engine), Promise.reject(NOT_LOADED))));
  await loads.get(engine);
  return (engine as unknown as Record<Task, (...given: unknown[]) => string>)[task](...inputs);
}

addEventListener("message", async ({ data: [task, inputs], ports: [port] }: MessageEvent<[Task, unknown[]]>): Promise<void> => {
  const answer: Answer = await run(task, inputs).then(
    (output: string): Answer => ({ output }),
    (error: unknown): Answer => ({ reason: typeof error === "string" ? error : `That did not work: ${String(error)}` }),
  );
  // oxlint-disable-next-line unicorn/require-post-message-target-origin -- A port has no origin.
  port?.postMessage(answer);
});
