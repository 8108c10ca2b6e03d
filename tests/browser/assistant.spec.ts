// The assistant's pane, with no model.
import { AxeBuilder } from "@axe-core/playwright";
import { expect, ORDERS, test } from "./playground";

const NICKNAME = "Add a variable called nickname";
const UNGATED = ORDERS.replace(/(?<=@subagent.refunds\n).*\n/, "");

const added = (app) => app.assistant.locator("ins");

test("a change is shown as a diff, applied only when accepted, and undone in one step", async ({ app }) => {
  await app.openScript(ORDERS);
  await app.ask(NICKNAME);
  await expect(added(app).first()).toContainText("nickname: mutable");
  const lines = (await added(app).allTextContents()).map((line) => `${line.slice(1)}\n`).join("");
  await app.button("Decline").click();
  await expect(app.assistant).toContainText("Declined");
  expect(await app.script()).toBe(ORDERS);

  await app.ask(NICKNAME);
  await app.button("Accept").click();
  await expect(app.part("nickname")).toBeVisible();
  await app.press("Ctrl+z");
  await expect(app.part("nickname")).toBeHidden();
  expect(await app.script()).toBe(ORDERS);
  await app.button("Accept").click();
  expect(await app.script()).toBe(ORDERS.replace("\nstart_agent", `${lines}\nstart_agent`));
});

test("a proposal follows the text, and is withdrawn when it no longer fits", async ({ app }) => {
  await app.openScript(ORDERS);
  await app.ask(NICKNAME);
  await expect(app.button("Accept")).toBeVisible();
  const clashes = [ORDERS.replace("last looked up", "last seen"), ORDERS.replace("variables:\n", 'variables:\n    nickname: mutable string = ""\n')];
  for (const clash of clashes) {
    await app.paste(clash);
    await expect(app.assistant).toContainText("this no longer fits");
    await expect(app.button("Accept")).toHaveCount(0);
    await app.paste(ORDERS);
    await expect(app.button("Accept")).toBeEnabled();
  }

  const moved = `# Señal\n# 二\n${ORDERS.replace("Be brief", "Be very brief")}`;
  await app.paste(moved);
  await expect(app.assistant.locator(".diff small")).toHaveText("Line 35");
  await app.button("Accept").click();
  expect((await app.script()).replace(/(?<=looked up"\n) {4}nickname.*\n( {8}.*\n)*/, "")).toBe(moved);
  await expect(app.part("nickname")).toBeVisible();
});

test("the items of a review lead to their lines, and their fixes can be accepted one after another", async ({ app }) => {
  await app.openScript(UNGATED.replace("{!@actions.find_order}", "find_order"));
  await app.tab("Script");
  await app.page.getByRole("textbox", { name: "Ask the assistant" }).click();
  await app.button("Review my agent").click();
  const [name, gate] = ["as plain text", "Require verification"].map((hasText) => app.assistant.getByRole("listitem").filter({ hasText }).first());
  await expect(gate.getByRole("button", { name: /^Line/ })).toHaveText("Line 125");
  await app.ask(NICKNAME);
  await app.assistant.getByRole("group", { name: "nickname" }).getByRole("button", { name: "Accept" }).click();
  await gate.getByRole("button", { name: /^Line 12[6-9]/ }).click();
  await expect(app.editor).toBeFocused();
  await expect(app.editor.locator(".cm-activeLine")).toContainText("refund: @actions.Issue_Refund");
  for (const item of [name, gate]) {
    await item.getByRole("button", { name: "Accept" }).click();
    await expect(item).toContainText("Accepted");
  }
  expect(await app.script()).toMatch(/nickname.*call {!@actions.find_order}.*Issue_Refund\n +available when @variables.verified/s);
  await expect(app.console).toContainText("No errors");
});

test("an accepted rule or scenario joins the project's tests", async ({ app }) => {
  await app.openScript(UNGATED);
  await app.ask("Test that a refund needs verification");
  await app.button("Accept").first().click();
  await app.button("Show the rule").click();
  await app.button("Explore").click();
  await expect(app.page.getByRole("list", { name: "Rules" }).locator(".passed")).toContainText("Never @actions.Issue_Refund while not @variables.verified");

  await app.ask('Test that "Can I talk to a person?" escalates');
  await app.assistant.locator(".exchange").nth(1).getByRole("button", { name: "Accept" }).first().click();
  await app.button("Show the test").click();
  await expect(app.page.getByRole("tabpanel", { name: "Tests" }).locator("li.passed")).toHaveCount(1);
});

test("it explains the selected block, a problem and a turn", async ({ app }) => {
  await app.openScript(ORDERS.replace("order_status ==", "order_statu ==").replace("{!@actions.refund}", "{!@actions.refnd}"));
  const last = app.assistant.locator(".exchange").last();
  await app.button("Explain this problem").last().click();
  await expect(last).toContainText("refnd");
  await expect(last).not.toContainText("order_statu");
  await app.part("Identity").click();
  await app.button("Explain this block").click();
  await expect(last).toContainText("Checks who the customer is");
  await app.say("Where is my order?", "Hello?");
  await app.log.locator(".path").first().click();
  await app.button("Explain").click();
  await expect(last).toContainText("Where is my order?");
});

test("it works by keyboard, and starts afresh with another script", async ({ app }) => {
  await app.openScript(ORDERS);
  const box = app.page.getByRole("textbox", { name: "Ask the assistant" });
  await app.press("Ctrl+k");
  await expect(box).toBeFocused();
  await app.page.keyboard.type(`${NICKNAME}\n`);
  await expect(app.button("Accept")).toBeVisible();
  for (let presses = 0; presses < 10 && !(await app.button("Accept").evaluate((button) => button === document.activeElement)); presses++) await app.press("Shift+Tab");
  await app.press("Enter");
  await expect(app.assistant).toContainText("Accepted");
  await app.press("Escape");
  await expect(app.assistant.getByRole("log")).toBeHidden();
  await expect(box).toBeFocused();

  await app.button("New").click();
  await box.click();
  await expect(app.assistant.getByRole("log")).toContainText("Build, review and test");
});

test("what it does not understand stays text, and it offers what it can do", async ({ app }) => {
  await app.openScript(ORDERS);
  await app.ask("<img src=x> zzz");
  await expect(app.assistant.locator(".bubble")).toHaveText("<img src=x> zzz");
  const choice = app.assistant.locator(".exchange .suggestions button").first();
  const words = await choice.textContent();
  await choice.click();
  await expect(app.assistant.locator(".bubble").last()).toHaveText(words);
  await expect(app.assistant.locator(".exchange").last().locator(".told").first()).toBeVisible();
});

test("if its engine does not load, the request can be tried again", async ({ profile }) => {
  const app = await (await profile({ expected: /Failed to load resource/ })).openScript(ORDERS);
  await app.page.context().route("**/lab_bg.wasm", (route) => route.abort(), { times: 1 });
  await app.ask(NICKNAME);
  await expect(app.assistant).toContainText("Part of Tableread did not load.");
  await app.button("Try again").click();
  await expect(app.button("Accept")).toBeVisible();
});

for (const [colorScheme, viewport] of [["light", { width: 1440, height: 900 }], ["dark", { width: 360, height: 640 }]]) {
  test(`the pane and the connections are accessible, ${colorScheme} at ${viewport.width} px`, async ({ profile }) => {
    const app = await (await profile({ colorScheme, viewport })).openScript(ORDERS);
    const violations = async () => (await new AxeBuilder({ page: app.page }).options({ preload: false }).analyze()).violations;
    await app.ask(NICKNAME);
    await expect(app.button("Accept")).toBeInViewport();
    expect(await violations()).toEqual([]);
    await app.button("Connect a model").click();
    expect(await violations()).toEqual([]);
  });
}
