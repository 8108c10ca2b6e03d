// The npm package, in Node.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "@playwright/test";
import { check, compile, Conversation, initSync } from "../../pkg/tableread.js";
import { ORDERS, ROOT } from "./playground";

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
