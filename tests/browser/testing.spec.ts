import { expect, ORDERS, read, test } from "./playground";

const GATE = "@subagent.refunds\n                available when @variables.verified";
const OPEN = ORDERS.replace(GATE, "@subagent.refunds");
const panel = (app, name) => app.page.getByRole("tabpanel", { name });

test("a conversation becomes a test, which fails at the edit that breaks it and shows where", async ({ app }) => {
  await app.open();
  await app.say("Where is my order A-1042?", "ana@example.com, postcode 94105");
  await app.tab("Tests");
  await app.button("Keep this conversation as a test").click();
  await expect(panel(app, "Tests")).toContainText("1 passed, 0 failedThey reach 3 of 4 subagents, 4 of 7 tools, 4 of 4 branches");
  await app.paste(ORDERS.replace("= @outputs.status", '= "lost"'));
  const failure = app.page.getByRole("button", { name: /^Fails/ });
  await expect(failure).toContainText('Turn 2. Variable order_statusExpected"shipped"Actual"lost"');
  await failure.click();
  await expect(app.trace.locator("[aria-current=step]")).toContainText("Set order_status");
  await expect(app.editor.locator(".cm-activeLine")).toContainText('= "lost"');
  await expect(app.page.getByText("1 test failing")).toBeAttached();
});

test("a test's expectations are edited in a form, and kept", async ({ app }) => {
  await app.open();
  await app.say("Where is my order?");
  await app.tab("Tests");
  await app.button("Keep this conversation as a test").click();
  await app.button("Edit this test").click();
  const form = app.page.getByRole("dialog");
  const fill = async (name, text) => {
    await form.getByRole("textbox", { name, exact: true }).fill(text);
    await app.press("Tab");
  };
  await fill("Name", "Strangers are checked");
  await fill("Avoids", "identity");
  await expect(form.getByRole("status")).toContainText("Fails: Strangers are checked");
  await fill("Avoids", "tracking, Find_Order");
  await expect(form.getByRole("status")).toContainText("Passes");
  await form.getByText("Other variables").click();
  await form.getByRole("combobox", { name: "@variables.verified" }).selectOption("True");
  await expect(form.getByRole("status")).toContainText("ExpectedTrueActualFalse");
  await app.page.reload();
  await app.tab("Tests");
  await expect(panel(app, "Tests")).toContainText(/Strangers are checked.*ExpectedTrue/);
});

test("coverage shows in the gutter and on the canvas while the tests are in view", async ({ app }) => {
  await app.open("#example=orders");
  await app.tab("Side by side");
  await app.part("Router").click();
  await app.tab("Tests");
  await expect(app.block("hand_over")).toContainText("Not tested");
  await expect(app.block("go_to_identity")).not.toContainText("Not tested");
  await expect(app.page.getByTitle("No test reaches this").first()).toBeVisible();
  await expect(app.page.getByTitle("A test reaches this", { exact: true }).first()).toBeVisible();
  await app.tab("Explore");
  await expect(app.page.getByText("Not tested")).toHaveCount(0);
  await app.button("Explore").click();
  await app.page.getByRole("button", { name: /^Add \d tests? to cover/ }).click();
  await expect(panel(app, "Tests")).toContainText("0 failedThey reach 4 of 4 subagents, 7 of 7 tools, 4 of 4 branches");
  await expect(app.page.getByTitle("No test reaches this")).toHaveCount(0);
});

test("a spec is imported, says what it cannot check, and goes back out in both formats", async ({ app, profile }) => {
  const spec = "name: Desk\nsubjectType: AGENT\nsubjectName: Order_Desk\ntestCases:\n  - utterance: Where is my order?\n    expectedTopic: identity\n    expectedOutcome: Asks who it is\n  - utterance: Hi\n    expectedOutcome: Is polite\n";
  await app.open();
  await app.choose({ "desk.yaml": spec });
  await expect(panel(app, "Tests")).toContainText("1 passed, 0 failed, 1 not checked");
  await expect(app.page.getByRole("button", { name: /^Not checked: .*Is polite/ })).toBeVisible();
  const [name, xml] = await app.download("Export as XML");
  const other = await (await profile()).open();
  await other.choose({ [name]: xml });
  await expect(panel(other, "Tests")).toContainText("1 passed");
  expect((await other.download("Export as YAML"))[1]).toBe((await app.download("Export as YAML"))[1]);
  await other.choose({ "deep.yaml": `${spec}deep: ${"[".repeat(200)}${"]".repeat(200)}` });
  await expect(other.notice).toContainText(/deep.yaml.* was not opened.*128/);
});

test("a rule is broken by the shortest conversation, which can be shared, and kept as a test until it is mended", async ({ app, profile }) => {
  await app.openScript(OPEN);
  await app.tab("Explore");
  const rule = app.page.getByRole("form", { name: "New rule" });
  await rule.getByRole("combobox", { name: "Never" }).selectOption("@actions.Issue_Refund");
  const condition = rule.getByRole("combobox", { name: "While" });
  await condition.fill("not @variables.verifed");
  await app.button("Add the rule").click();
  expect(await condition.evaluate((field) => field.validationMessage)).toContain("Did you mean @variables.verified");
  await condition.fill("not @variables.verified");
  await app.button("Add the rule").click();
  await app.button("Explore").click();
  const rules = app.page.getByRole("list", { name: "Rules" });
  await expect(rules).toContainText("Found in 1 turn");
  await expect(app.page.getByRole("list", { name: "Findings" })).toContainText("@variables.customer_id was never set");
  await rules.getByRole("button", { name: "Open in the chat" }).click();
  await expect(app.trace.locator("[aria-current=step]")).toContainText("Ran Issue_Refund");
  const colleague = await (await profile()).open(await app.share());
  await expect(colleague.trace.locator("[aria-current=step]")).toContainText("Ran Issue_Refund");

  await app.tab("Explore");
  await rules.getByRole("button", { name: "Keep as a test" }).click();
  await expect(panel(app, "Tests")).toContainText("0 passed, 1 failed");
  await app.paste(ORDERS);
  await expect(panel(app, "Tests")).toContainText("1 passed, 0 failed");
  await app.page.reload();
  await app.tab("Explore");
  await app.button("Explore").click();
  await rules.getByText("None: every state explored, with these sample values.").click();
  await expect(rules).toContainText("Verify_Customer.is_verified: True, False");
});

test("a long search shows its progress, leaves the page usable, and can be cancelled", async ({ app }) => {
  const names = Array.from({ length: 30 }, (_, index) => `v${index}`);
  const tools = names.map((name) => `            set_${name}: @utils.setVariables\n                available when not @variables.${name}\n                with ${name} = True\n`);
  const variables = names.map((name) => `    ${name}: mutable boolean = False\n`);
  const all = names.map((name) => `@variables.${name}`).join(" and ");
  await app.openScript(ORDERS.replace("variables:\n", `variables:\n${variables.join("")}`).replace("            hand_over: @utils.escalate\n", `${tools.join("")}$&                available when ${all}\n`));
  await app.tab("Explore");
  await app.button("Explore").click();
  await expect.poll(() => app.page.getByRole("progressbar").evaluate((bar) => bar.value)).toBeGreaterThan(0);
  await app.say("Hello");
  await expect(app.bubbles).toHaveCount(3);
  await app.button("Cancel").click();
  await expect.poll(() => app.page.workers().length).toBe(0);
  await expect(app.button("Explore")).toBeVisible();
});

test("a bug report is small, leaves out private data, and its link shows the fault", async ({ app, profile }) => {
  await app.openScript(read("static/examples/first.agent").replace("{!@variables.name}", '{!@variables.name + 1}, of bot@shop.io').replace('name: mutable string = ""', 'name: mutable string = "zora@shop.io"'));
  await app.say("Hello");
  await app.button("File").click();
  await app.page.getByRole("button", { name: "Make a bug report" }).click();
  await app.page.getByRole("radio", { name: /Cannot apply/ }).check();
  await app.link("Report");
  if (await app.button("Replace them").isVisible()) await app.button("Replace them").click();
  await app.link("Report");
  await app.button("Copy the report").click();
  const report = await app.page.evaluate(() => navigator.clipboard.readText());
  expect(report).toMatch(/### Script[^]*### Steps[^]*### Expected[^]*### Actual[^]*Cannot apply[^]*Tableread \d/);
  expect(report).not.toMatch(/shop\.io|Get_Forecast/);
  const colleague = await (await profile()).open(report.match(/http:[^\s)>]+/)[0]);
  await expect(colleague.log).toContainText("Cannot apply + to a string and a number");
});
