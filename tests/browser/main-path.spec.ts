import { expect, FIREFOX, hasShared, ORDERS, read, test } from "./playground";

test("paste, break, mend, chat, share, and see the same conversation elsewhere", FIREFOX, async ({ app, profile }) => {
  await app.open();
  await app.button("New").click();
  await app.paste(ORDERS.replace('"Order Desk"', '"Pasted Desk"'));
  await expect(app.title).toHaveText("Pasted Desk");
  await expect(app.console).toContainText("No errors");

  await app.page.keyboard.press("ControlOrMeta+End");
  await app.page.keyboard.type("                set @variables.order_statsu = @outputs.refund_reference");
  const problem = app.console.getByRole("button", { name: /no variable order_statsu.*Did you mean @variables.order_status/ });
  await expect(app.editor.locator(".cm-lintRange-error")).toHaveText("@variables.order_statsu");
  await app.press("Ctrl+Home");
  await problem.click();
  await expect(app.editor).toBeFocused();
  await expect(app.editor.locator(".cm-activeLine")).toContainText("order_statsu");
  await app.console.getByRole("button", { name: "Write @variables.order_status" }).click();
  await expect(app.console).toContainText("No errors");

  await app.say("Where is my order A-1042?", "ana@example.com, postcode 94105");
  await expect(app.bubbles.last()).toContainText("shipped");
  await expect(app.trace).toContainText("Ran Find_Order");
  await app.tab("Variables");
  await expect(app.page.getByRole("combobox", { name: "verified" })).toHaveValue("True");

  const colleague = await (await profile()).open(await app.share());
  await expect(colleague.title).toHaveText("Pasted Desk");
  await expect(colleague.bubbles).toHaveText(await app.bubbles.allTextContents());
  await expect(colleague.trace).toContainText("Ran Find_Order");
  expect(await colleague.script()).toBe(await app.script());
});

test("a first visit has an example to talk to", FIREFOX, async ({ app }) => {
  await app.open();
  await expect(app.graph).toContainText("Identity");
  await app.button("Can I talk to a person?").click();
  await expect(app.log).toContainText("Handed over to a person");
  await app.button("Start again").click();
  await expect(app.bubbles).toHaveCount(1);
});

test("the graph, the explorer and the trace lead to blocks and lines", FIREFOX, async ({ app }) => {
  await app.open();
  await app.tab("Side by side");
  await app.graph.getByRole("button", { name: /Refunds/ }).click();
  await expect(app.page.getByRole("treeitem", { name: "Refunds" })).toHaveAttribute("aria-selected", "true");
  await expect(app.page.getByRole("article")).toContainText("Issue_Refund");
  await app.say("Where is my order?");
  await app.trace.getByRole("button", { name: /if @variables.verified|@variables.verified is false/ }).click();
  await expect(app.editor.locator(".cm-activeLine")).toContainText("if @variables.verified:");
  await expect(app.page.getByRole("article").locator(".selected > .head")).toContainText("verified");
});

test("a turn that reaches a broken line stops and points at it", async ({ app }) => {
  await app.openScript(ORDERS.replace("if @variables.verified:", "if @variables.verified ==:"));
  await app.say("Hello");
  await app.log.getByRole("button", { name: /^Line \d+/ }).click();
  await expect(app.field("Script of this block")).toContainText("==:");
  await app.tab("Script");
  await expect(app.editor.locator(".cm-activeLine")).toContainText("==:");
});

test("markup in a script or a message stays text", async ({ app }) => {
  const markup = "<img src=x onerror=alert(1)> & <b>bold</b>";
  await app.openScript(ORDERS.replace("Order Desk", markup).replace("Hello! I can", markup));
  await app.say(markup);
  await expect(app.title).toHaveText(markup);
  await expect(app.bubbles.nth(1)).toHaveText(markup);
  await expect(app.page.locator("b, img[src=x]")).toHaveCount(0);
});

test("an edit keeps a file's byte order mark and line ends", FIREFOX, async ({ app }) => {
  const windows = read("tests/fixtures/reports/windows-file.agent");
  await app.openScript(windows);
  await app.tab("Script");
  await app.editor.click();
  await app.page.keyboard.press("ControlOrMeta+Home");
  await app.page.keyboard.type("# é😀\n");
  expect(await app.script()).toBe(`\ufeff# é😀\r\n${windows.slice(1)}`);
});

test("a phone shows one pane at a time", async ({ profile }) => {
  const phone = await (await profile({ viewport: { width: 375, height: 700 } })).open();
  await expect(phone.log).toBeHidden();
  await phone.tab("Chat");
  await phone.say("Hello");
  await expect(phone.bubbles).toHaveCount(3);
  expect(await phone.page.evaluate(() => document.documentElement.scrollWidth)).toBe(375);
});

test("every accepted recipe opens without errors, draws and answers", async ({ app }) => {
  test.skip(!hasShared, "there is no ../shared");
  test.slow();
  const index = read("../shared/corpus/index.jsonl").trim().split("\n").map((line) => JSON.parse(line));
  const recipes = index.filter(({ file, accepted }) => accepted && file.startsWith("recipes/"));
  expect(recipes).toHaveLength(32);
  for (const { file } of recipes) {
    await test.step(file, async () => {
      await app.page.goto("about:blank");
      await app.openScript(read(`../shared/corpus/${file}`));
      await expect(app.console).toContainText("No errors");
      await expect(app.graph).toContainText(/Start agent|Classifier/);
      await app.say("Hello, what can you do?");
      await expect(app.log.locator(".exchange .bubble.agent").first()).not.toBeEmpty();
      await expect(app.log.locator(".stopped")).toHaveCount(0);
    });
  }
});

test("the editor and the worker load only when they are needed", async ({ app }) => {
  const loaded = () => app.page.evaluate(() => performance.getEntriesByType("resource").some(({ name }) => !/\/(boot\.js|app_bg\.wasm|styles\.css|icon\.svg)$/.test(name)));
  await app.openScript(ORDERS.replace("subagent refunds:", "topic refunds:").replace("@subagent.refunds", "@topic.refunds"));
  await app.say("Hello");
  await expect(app.bubbles).toHaveCount(3);
  expect(await loaded()).toBe(false);
  await app.console.getByRole("button", { name: /^Write subagent/ }).click();
  await expect(app.console).not.toContainText("warning");
  expect([await loaded(), await app.script()]).toEqual([false, ORDERS]);
  await app.part("Refunds").click();
  await expect.poll(loaded).toBe(true);
});
