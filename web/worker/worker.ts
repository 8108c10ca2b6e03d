// Runs one task for each message, and answers on the port that came with it.
import { NOT_LOADED } from "../browser/assets";
import init, * as tasks from "./tasks.js";

export type Task = Exclude<keyof typeof tasks, "default">;
export type Answer = { output: string } | { reason: string };

/** If the engine does not arrive, the next task asks for it again. */
let ready: Promise<unknown> | undefined;

addEventListener("message", async ({ data: [task, inputs], ports: [port] }: MessageEvent<[Task, string[]]>): Promise<void> => {
  const answer: Answer = await (ready ??= init().catch((): Promise<never> => ((ready = undefined), Promise.reject(NOT_LOADED))))
    .then((): Answer => ({ output: (tasks[task] as (...texts: string[]) => string)(...inputs) }))
    .catch((error: unknown): Answer => ({ reason: typeof error === "string" ? error : `That did not work: ${String(error)}` }));
  // oxlint-disable-next-line unicorn/require-post-message-target-origin -- A port has no origin.
  port?.postMessage(answer);
});
