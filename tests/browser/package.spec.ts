// The npm package, in Node.
import { execSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, test } from "@playwright/test";
import { buildSync } from "esbuild";
import { loadPython } from "../../pkg/python-node.js";
import { check, compile, Conversation, initSync, makeLink, openLink, runScenario, usePython } from "../../pkg/tableread.js";
import { ORDERS, read, ROOT } from "./playground";

initSync({ module: readFileSync(join(ROOT, "pkg/tableread_bg.wasm")) });

test("check counts lines and UTF-16 columns from 1", () => {
  expect(check(ORDERS)).toEqual([]);
  const [error] = check(ORDERS.replace("| Choose the", "| 😀 {!@variables.verifeid}"));
  expect(error).toMatchObject({ line: 41, column: 24, endColumn: 43, severity: "error", code: "undefined-reference" });
});

test("compile gives AgentJSON, or the errors", () => {
  expect(compile(ORDERS).output.agent_version.initial_node).toBe("router");
  expect(compile("config:")).toMatchObject({ output: null, diagnostics: expect.arrayContaining([expect.objectContaining({ severity: "error" })]) });
});

test("a conversation keeps its variables and records itself", () => {
  const conversation = new Conversation(ORDERS);
  expect(conversation.say("Where is my order?")).toMatchObject({ subagents: ["router", "identity"], outcome: "replied" });
  expect(conversation.say("ana@example.com, postcode 94105").actions).toEqual(["Verify_Customer"]);
  expect(conversation.variables.verified).toBe(true);
  expect(conversation.scenario().turns).toHaveLength(2);
});

test("a script over the limit is refused by name", () => {
  const huge = "#".repeat(4_000_001);
  expect(check(huge)).toMatchObject([{ code: "limit-exceeded" }]);
  expect(() => new Conversation(huge)).toThrow("4 MB");
});

const VERIFY = { call: "verify", args: { email: "ana@example.com", postcode: "94105" } };
const VERIFIED = { outputs: { is_verified: true, customer_id: "C-7" } };
const DETAILS = "ana@example.com, postcode 94105";

test("the caller's model and actions may be async, and the mock does the rest", async () => {
  const [requests, calls] = [[], []];
  const conversation = new Conversation(ORDERS, {
    model: async (request) => {
      requests.push(request);
      if (request.subagent === "identity") return VERIFY;
      if (calls.length) return { say: "Welcome back." };
    },
    actions: { Verify_Customer: async (inputs) => calls.push(inputs) && VERIFIED },
  });
  expect(await conversation.send("Where is my order?")).toMatchObject({ subagents: ["router", "identity", "router"], replies: ["Welcome back."] });
  expect(calls).toEqual([VERIFY.args]);
  expect(conversation.variables.customer_id).toBe("C-7");
  expect(requests[1].messages).toContainEqual({ role: "user", content: "Where is my order?" });
  expect(requests[1].tools).toMatchObject([{ name: "verify", parameters: { properties: { email: { type: "string" } }, required: ["email", "postcode"] } }]);
  expect(runScenario(ORDERS, conversation.scenario()).status).toBe("passed");
});

test("a throw or a malformed answer undoes the turn, and says why", async () => {
  let [model, action] = [() => {}, () => VERIFIED];
  const conversation = new Conversation(ORDERS, { model: () => model(), actions: { Verify_Customer: () => action() } });
  conversation.say("Where is my order?");
  const [before, cause] = [conversation.scenario(), new Error("no network")];
  action = () => Promise.reject(cause);
  await expect(conversation.send(DETAILS)).rejects.toMatchObject({ message: expect.stringContaining("`Verify_Customer` threw: no network"), cause });
  const faults = [
    [() => JSON.parse("{"), "`Verify_Customer` threw"],
    [() => ({ is_verified: true }), "unknown field `is_verified`"],
    [() => ({ outputs: { id: 1n } }), "not JSON"],
    [() => Promise.reject(cause), "await send"],
    [() => conversation.say("Hello"), "under way"],
  ];
  for (const [fault, message] of faults) {
    action = fault;
    expect(() => conversation.say(DETAILS)).toThrow(message);
  }
  model = () => ({ call: "refund" });
  expect(() => conversation.say(DETAILS)).toThrow('Its tools are ["go_to_identity","hand_over"]');
  expect(conversation.scenario()).toEqual(before);
  [model, action] = [() => {}, () => VERIFIED];
  conversation.say(DETAILS);
  expect(conversation.variables.customer_id).toBe("C-7");
});

test("context and mocks are used, and a misspelt one is refused", () => {
  const mocks = { Find_Order: [{ outputs: { status: "lost" } }] };
  const conversation = new Conversation(ORDERS, { context: { verified: true }, mocks });
  conversation.say("Where is order A-1042?");
  expect(conversation.variables.order_status).toBe("lost");
  expect(() => new Conversation(ORDERS, { context: { verifeid: true } })).toThrow("no variable `verifeid`");
  expect(() => new Conversation(ORDERS, { actions: { Find: () => {} } })).toThrow("no action `Find`");
  expect(() => new Conversation(ORDERS, { modle: () => {} })).toThrow("`modle`");
});

const judged = (expected) => runScenario(ORDERS, { turns: [{ user: "Where is my order?", expect: expected }] });

test("a scenario says where it fails", () => {
  expect(judged({ ends_in: "tracking" })).toMatchObject({ status: "failed", failures: [{ turn: 1, message: expect.stringContaining("identity") }] });
  expect(judged({ unchecked: ["It is polite"] })).toEqual({ status: "unchecked", failures: [], unchecked: ["It is polite"] });
  expect(() => judged({ ends: "tracking" })).toThrow("`ends`");
});

test("a link opens as it was made", () => {
  const project = { script: ORDERS, conversation: { turns: [{ user: "Hello" }] } };
  const link = makeLink(project, "https://example.com/play/#old");
  expect(link).toMatch(/^https:\/\/example\.com\/play\/#v2=/);
  expect(openLink(link)).toEqual(project);
  expect(openLink(makeLink(ORDERS))).toEqual({ script: ORDERS });
  expect(() => openLink(link.slice(0, -40))).toThrow("cut short");
});

test("outside the checkout, the packed tarball checks and runs a script", () => {
  const cwd = mkdtempSync(join(tmpdir(), "tableread-"));
  const run = (line) => execSync(line, { cwd, encoding: "utf8" }).trim();
  const write = (name, text) => writeFileSync(join(cwd, name), text);
  const use = `import { check, Conversation } from "tableread";
    const source = ${JSON.stringify(ORDERS)};
    const chat = new Conversation(source, { model: async ({ tools }) => ({ say: tools[0].name }) });
    console.log(String(check(source).length), check("config:")[0].severity, (await chat.send("Hello")).replies[0]);\n`;
  const printed = "0 error go_to_identity";
  try {
    write("package.json", '{ "type": "module" }');
    run(`npm install --offline --no-audit --no-fund ./${run(`npm pack --silent "${join(ROOT, "pkg")}"`)}`);
    write("use.js", use);
    expect(run("node use.js")).toBe(printed);

    write("use.ts", `${use}// @ts-expect-error\nnew Conversation(source, { model: () => "Hello" });`);
    expect(run(`"${join(ROOT, "node_modules/.bin/tsc")}" --noEmit --strict --module nodenext --target esnext use.ts`)).toBe("");

    write("python.js", `import { usePython } from "tableread"; import { loadPython } from "tableread/python"; usePython(await loadPython());\n${use}`);
    expect(run("node python.js")).toBe(printed);

    write("page.js", `import init from "tableread"; import wasm from "tableread/tableread_bg.wasm"; await init({ module_or_path: wasm });\n${use}`);
    buildSync({ absWorkingDir: cwd, entryPoints: ["page.js"], outfile: "bundle.js", bundle: true, format: "esm", target: "es2023", loader: { ".wasm": "binary" } });
    rmSync(join(cwd, "node_modules"), { recursive: true });
    expect(run("node bundle.js")).toBe(printed);
  } finally {
    rmSync(cwd, { recursive: true });
  }
});

test("Python needs its own module, and outlives code that runs away", async () => {
  const till = read("crates/python/tests/till.agent");
  const chat = (python: string) => new Conversation(till, { mocks: { Grow: [{ python }] } });
  const doubling = chat("def main(amount):\n    print(amount)\n    return {'grown': amount * 2}");
  expect(() => doubling.say("Hello")).toThrow("tableread/python");
  const scenario = { actions: { Grow: [{ python: "def main(): 1 / 0" }] }, turns: [{ user: "Hello", expect: { outcome: "error" } }] };
  expect(() => runScenario(till, scenario)).toThrow("tableread/python");

  usePython(await loadPython());
  expect(runScenario(till, scenario).status).toBe("passed");
  expect(chat("def main():\n    while True: pass").say("Hello").error).toContain("10 million steps");
  expect(chat("def main():\n    return {'a': 'x' * 10 ** 9}").say("Hello").error).toContain("64 MB");
  // Monty does not check its limit inside `join`.
  expect(chat("def main():\n    ''.join(['x' * 10 ** 7] * 100)").say("Hello").error).toContain("crashed the interpreter");
  expect(doubling.say("Hello").printed).toEqual(["1"]);
  expect(doubling.variables.total).toBe(2);
});
