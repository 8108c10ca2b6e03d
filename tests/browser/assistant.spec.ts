// The assistant's pane, with no model.
import { AxeBuilder } from "@axe-core/playwright";
import { expect, ORDERS, test } from "./playground";

const NICKNAME = "Add a variable called nickname";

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
