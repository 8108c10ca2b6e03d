// Runs one task for each message, and answers on the port that came with it.
import { NOT_LOADED } from "../browser/assets";
import * as lab from "./lab.js";
import { providePython } from "./python";
import * as tasks from "./tasks.js";

export type Task = Exclude<keyof typeof tasks | keyof typeof lab, "default">;
export type Answer = { output: string } | { reason: string } | { jobs: string[] };
/** With the results of Python, by job. */
export type Question = [task: Task, inputs: unknown[], python: Map<string, string>];

type Engine = typeof tasks | typeof lab;

/** An engine loads for its first task. If it does not arrive, the next task asks for it again. */
const loads = new Map<Engine, Promise<unknown>>();

async function load(task: Task): Promise<(...given: unknown[]) => string> {
  const engine: Engine = task in tasks ? tasks : lab;
  if (!loads.has(engine)) loads.set(engine, engine.default().catch((): Promise<never> => (loads.delete(engine), Promise.reject(NOT_LOADED))));
  await loads.get(engine);
  return (engine as unknown as Record<Task, (...given: unknown[]) => string>)[task];
}

async function run([task, inputs, python]: Question): Promise<Answer> {
  let answer: Answer;
  let jobs: Set<string> | undefined;
  try {
    const perform = await load(task);
    jobs = providePython(python);
    answer = { output: perform(...inputs) };
  } catch (error: unknown) {
    if (typeof error !== "string") throw error;
    answer = { reason: error };
  }
  return jobs?.size ? { jobs: [...jobs] } : answer;
}

addEventListener("message", async ({ data, ports: [port] }: MessageEvent<Question>): Promise<void> => {
  try {
    // oxlint-disable-next-line unicorn/require-post-message-target-origin -- A port has no origin.
    port?.postMessage(await run(data));
  } catch (trap: unknown) {
    // An engine that has trapped cannot be trusted. The page hears of it, and starts another worker.
    reportError(trap);
    close();
  }
});
