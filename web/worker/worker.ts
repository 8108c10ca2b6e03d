// Runs one task for each message, and answers on the port that came with it.
import init, * as tasks from "./tasks.js";

export type Task = Exclude<keyof typeof tasks, "default">;
export type Answer = { output: string } | { reason: string };

const ready: Promise<unknown> = init();

addEventListener("message", async ({ data: [task, input], ports: [port] }: MessageEvent<[Task, string]>): Promise<void> => {
  const answer: Answer = await ready
    .then((): Answer => ({ output: tasks[task](input) }))
    .catch((error: unknown): Answer => ({ reason: typeof error === "string" ? error : `That did not work: ${String(error)}` }));
  // oxlint-disable-next-line unicorn/require-post-message-target-origin -- A port has no origin.
  port?.postMessage(answer);
});
