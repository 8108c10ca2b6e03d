// The scripts that are timed, and the timing itself.
import { existsSync, readdirSync, readFileSync } from "node:fs";

const read = (path) => readFileSync(path, "utf8");

/** The accepted recipe and community scripts or, without the corpus, our own examples. */
export function realScripts() {
  if (!existsSync("../shared")) {
    console.log("There is no ../shared, so these figures are for the examples.");
    return readdirSync("static/examples").filter((name) => name.endsWith(".agent")).map((name) => read(`static/examples/${name}`));
  }
  const index = read("../shared/corpus/index.jsonl").trim().split("\n").map((line) => JSON.parse(line));
  return index.filter(({ file, accepted }) => accepted && /^(recipes|community)\//.test(file)).map(({ file }) => read(`../shared/corpus/${file}`));
}

/** By their size in kB. */
export function largestScripts(count) {
  const largest = realScripts().toSorted((a, b) => b.length - a.length).slice(0, count);
  return Object.fromEntries(largest.map((script) => [`real, ${Math.round(Buffer.byteLength(script) / 1000)} kB`, script]));
}

/** `head`, then `part(0)`, `part(1)` and so on, up to `bytes`. */
function repeated(bytes, head, part, tail = () => "") {
  let [text, end] = [head, ""];
  for (let n = 0; text.length + end.length < bytes - 1000; n++) [text, end] = [text + part(n), end + tail(n)];
  return text + end;
}

const ORDERS = read("static/examples/orders.agent");
const TRACKING = ORDERS.slice(ORDERS.indexOf("subagent tracking:"), ORDERS.indexOf("subagent refunds:"));
const SMALL = 'config:\n  developer_name: "Big"\nstart_agent desk:\n  description: "Desk"\n  reasoning:\n';

/** Scripts of a given size that each stress one thing. */
export const SHAPES = {
  subagents: (bytes) => repeated(bytes, ORDERS, (n) => TRACKING.replace("tracking", `tracking_${n}`)),
  variables: (bytes) =>
    repeated(bytes, `${SMALL}    instructions: ->\n`, (n) => `      set @variables.v${n} = @variables.v${n} + 1\n`, (n) => `${n ? "" : "variables:\n"}  v${n}: mutable number = 0\n`),
  tools: (bytes) =>
    repeated(bytes, `${SMALL}    actions:\n`, (n) => `      go${n}: @utils.transition to @subagent.s${n}\n`, (n) => `subagent s${n}:\n  description: "Part ${n}"\n`),
  actions: (bytes) =>
    repeated(bytes, `${SMALL}    actions:\n`, (n) => `      do${n}: @actions.a${n}\n`, (n) => `${n ? "" : "  actions:\n"}    a${n}:\n      description: "Act"\n      target: "flow://A${n}"\n`),
  errors: (bytes) => repeated(bytes, `${SMALL}    instructions: ->\n`, (n) => `      | Hello {!@variables.v${n}}\n      set = ${n}\n`),
};

const FLOW = `# @dialect: AGENTFABRIC=1
config:
  agent_name: "long"
  default_llm: @llm.main
llm:
  main:
    target: "llm://main"
    kind: "OpenAI"
    model: "small"
actions:
  look_up:
    target: "mcp://records"
    kind: "mcp:tool"
    tool_name: "look_up"
trigger start:
  kind: "a2a"
  target: "brokers://long/a2a"
  on_message: ->
    transition to @generator.think0
`;

const link = (n) => `generator think${n}:
  prompt: | Sum up what is known about the order so far, in a sentence that the next step can look up in the records.
  on_exit: ->
    transition to @executor.act${n}
executor act${n}:
  do: ->
    run @actions.look_up
      with query = @generator.think${n}.output
  on_exit: ->
    transition to @generator.think${n + 1}
`;

/** One chain of model calls and tools, all of which a message passes through. */
export function flow(bytes) {
  const end = 'echo end:\n  kind: "a2a:status_update_event"\n  state: "TASK_STATE_COMPLETED"\n  message: a2a.message({parts: [a2a.textPart("All done")]})\n';
  return repeated(bytes, FLOW, link).replace(/@generator\.think\d+\n$/, "@echo.end\n") + end;
}

export const quantile = (values, share) => values.toSorted((a, b) => a - b)[Math.floor((values.length - 1) * share)];

export function time(work) {
  const start = performance.now();
  work();
  return performance.now() - start;
}

/** The median time of each piece of work, in milliseconds. They take turns, so that noise hits all alike. */
export function race(rounds, ...works) {
  const times = Array.from({ length: rounds + 2 }, () => works.map(time)).slice(2);
  return works.map((_, index) => quantile(times.map((round) => round[index]), 0.5));
}

export const rounded = (number) => Number(number.toPrecision(3));
