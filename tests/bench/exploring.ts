// The page's own worker under Node: exploring every accepted public script, and shrinking a fault in the largest.
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { buildSync } from "esbuild";
import { quantile, rounded, SHAPES, time } from "./inputs";

const read = (path) => readFileSync(path, "utf8");

export async function measureExploring() {
  const build = readdirSync("dist").find((name) => name.startsWith("build-"));
  // The bindings expect this beside them.
  buildSync({ entryPoints: ["web/worker/python.ts"], bundle: true, format: "esm", outdir: "target/wasm-bindgen/release" });
  const [everyday, lab] = await Promise.all(["tasks", "lab"].map((name) => import(pathToFileURL(resolve(`target/wasm-bindgen/release/${name}.js`)).href)));
  everyday.initSync({ module: readFileSync(`dist/${build}/tasks_bg.wasm`) });
  const [{ memory }, tasks] = [lab.initSync({ module: readFileSync(`dist/${build}/lab_bg.wasm`) }), { ...everyday, ...lab }];
  globalThis.postMessage = () => {};
  if (existsSync("../shared")) {
    const index = read("../shared/corpus/index.jsonl").trim().split("\n").map((line) => JSON.parse(line));
    const scripts = index.filter(({ accepted }) => accepted).map(({ file }) => read(`../shared/corpus/${file}`));
    corpus(tasks, scripts);
    console.log(`The worker's memory at its highest: ${rounded(memory.buffer.byteLength / 1e6)} MB`);
    shrinking(tasks, scripts.toSorted((a, b) => b.length - a.length)[0]);
  }
  growth(tasks);
}

function corpus(tasks, scripts) {
  const runs = scripts.map((script) => {
    let found;
    const spent = time(() => (found = JSON.parse(tasks.explore(script, "[]"))));
    return { spent, ...found };
  });
  const share = (holds) => `${runs.filter(holds).length} of ${runs.length}`;
  const times = runs.map(({ spent }) => spent);
  console.log(`\nExploring. Exhaustively: ${share(({ extent }) => extent === "whole")}`);
  console.log(`Within two seconds, exhaustively or to six turns: ${share(({ spent, extent }) => spent <= 2000 && (extent === "whole" || extent.turns >= 6))}`);
  console.log(`Median ${rounded(quantile(times, 0.5))} ms, 95th percentile ${rounded(quantile(times, 0.95))} ms, slowest ${rounded(quantile(times, 1))} ms`);
  const table = {};
  for (const { findings } of runs) {
    for (const sort of new Set(findings.map((finding) => finding.sort))) {
      table[sort] = { findings: (table[sort]?.findings ?? 0) + findings.filter((finding) => finding.sort === sort).length, scripts: (table[sort]?.scripts ?? 0) + 1 };
    }
  }
  console.table(table);
}

/** Each fault is planted in the first line that sets one variable from another. */
function shrinking(tasks, script) {
  const [line, target] = script.match(/set @variables\.(\w+) = @variables\.\w+/);
  const reaching = JSON.parse(tasks.explore(script.replace(line, `${line}[20]`), "[]")).findings.find(({ sort }) => sort === "error").witness.scenario;
  const turns = reaching.turns.map(({ user, model }) => ({ user, overrides: model }));
  const test = { ...reaching, turns: turns.with(turns.length - 1, { ...turns.at(-1), expect: { variables: { [target]: "other" } } }) };
  const projects = {
    diagnostic: { script: script.replace(line, `${line}x`) },
    "run-time error": { script: script.replace(line, `${line}[20]`), conversation: reaching },
    "failing test": { script, scenarios: [test] },
  };
  const table = {};
  for (const [name, project] of Object.entries(projects)) {
    let shrunk;
    const spent = time(() => (shrunk = JSON.parse(tasks.shrink(JSON.stringify(project), "0"))));
    table[name] = { ms: rounded(spent), lines: shrunk.project.script.trimEnd().split("\n").length, fault: JSON.stringify(shrunk.fault.kind) };
  }
  console.log("Shrinking the largest script");
  console.table(table);
}

function growth(tasks) {
  const table = {};
  for (const [shape, bytes] of [["subagents", 7_000], ["subagents", 150_000], ["subagents", 1_500_000], ["tools", 150_000], ["actions", 150_000], ["variables", 150_000]]) {
    const script = SHAPES[shape](bytes);
    const project = JSON.stringify({ script });
    const tests = `[${Array(20).fill(read("static/examples/orders.json"))}]`;
    const works = { explore: () => tasks.explore(script, "[]"), "20 tests": () => tasks.test(script, tests), share: () => tasks.share(project, "", ""), diff: () => tasks.diff(script, script.replaceAll("the", "a")) };
    for (const [name, request] of [["an edit", "Add a subagent for gift cards"], ["a review", "Review the script"]]) works[name] = () => tasks.assist(project, "", request);
    table[`${bytes / 1000} kB of ${shape}`] = Object.fromEntries(Object.entries(works).map(([name, work]) => [name, rounded(time(work))]));
  }
  console.log("The worker's tasks, in ms");
  console.table(table);
}
