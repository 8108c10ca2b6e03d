import { readFileSync } from "node:fs";
import { expect, FIREFOX, ORDERS, test } from "./playground";

const AWKWARD = 'Say "hi" \\n \\ # not a comment | pipe\n| next 😀 <img src=x onerror=alert(1)> &amp; {!oops\n  # indented: yes';
const FIND = "| Get the order number, then call {!@actions.find_order}.";

async function onPage(app, name, script = ORDERS) {
  await app.openScript(script);
  await app.part(name).click();
  await app.field("System override").hover();
  await expect(app.canvas.locator(".cm-editor").first()).toBeAttached();
  return app.prose().first();
}

async function downloaded(app, button) {
  const [download] = await Promise.all([app.page.waitForEvent("download"), app.button(button).click()]);
  return readFileSync(await download.path(), "utf8");
}

test("what is typed stays text, in the page and after a reload", async ({ app }) => {
  await onPage(app, "Tracking");
  const fields = [app.field("Description"), app.field("System override"), app.prose().last()];
  for (const field of fields) {
    await field.click();
    await app.press("Ctrl+a", "Ctrl+a");
    await app.page.keyboard.insertText(AWKWARD);
  }
  await expect(app.console).toContainText("No errors");
  await app.page.reload();
  await app.part("Tracking").click();
  await expect(fields[0]).toHaveValue(AWKWARD);
  await expect(app.canvas.locator(".cm-editor")).toHaveCount(3);
  for (const field of fields.slice(1)) {
    await field.click();
    await app.press("Ctrl+a", "Ctrl+a", "Ctrl+c");
    expect(await app.page.evaluate(() => navigator.clipboard.readText())).toBe(AWKWARD);
  }
  await expect(app.page.locator("img[src=x]")).toHaveCount(0);
});

test("the caret stays put through pauses, and while an input method composes", async ({ app }) => {
  const prose = await onPage(app, "Tracking");
  await app.tab("Side by side");
  const session = await app.page.context().newCDPSession(app.page);
  for (const field of [app.field("Description"), app.field("Label"), prose]) {
    await field.click();
    await app.press("Ctrl+Home");
    await app.page.keyboard.type("[]");
    await app.press("ArrowLeft");
    await app.page.keyboard.type("a b ", { delay: 260 });
    for (const text of ["に", "にほ", "にほん"]) {
      await session.send("Input.imeSetComposition", { text, selectionStart: text.length, selectionEnd: text.length });
      await app.page.waitForTimeout(260);
    }
    await session.send("Input.insertText", { text: "日本" });
    await app.page.keyboard.type("!");
    await expect(field).toBeFocused();
  }
  const typed = "[a b 日本!]";
  const expected = ORDERS.replace('description: "Says where', `label: "${typed}"\n    description: "${typed}Says where`).replace(FIND, FIND.replace("| ", `| ${typed}`));
  expect(await app.script()).toBe(expected);
});

test("typing is kept while the editor is still on its way", FIREFOX, async ({ app }) => {
  let arrive;
  const held = new Promise((resolve) => (arrive = resolve));
  await app.page.route("**/editor.js", async (route) => (await held, route.continue()));
  await app.openScript(ORDERS);
  await app.part("Tracking").click();
  await app.prose().last().click();
  await app.page.keyboard.type("Early\nwords.");
  await app.press("ArrowLeft");
  arrive();
  await expect(app.canvas.locator(".cm-focused")).toBeVisible();
  await app.page.keyboard.type(" count");
  expect(await app.script()).toContain("            | Early\n              words count.\n        actions:");
});

test("one undo history spans the canvas and the script", FIREFOX, async ({ app }) => {
  await onPage(app, "Tracking");
  await app.field("Description").fill("From the canvas");
  await app.press("Alt+m");
  await expect(app.editor).toBeFocused();
  await app.press("Ctrl+End");
  await app.page.keyboard.type("# from the script");
  await app.press("Alt+m");
  await app.part("Variables").click();
  await app.field("Name", app.block("verified")).fill("is_known");
  await app.press("Enter");
  const changed = await app.script();
  expect(changed).toBe(`${ORDERS.replace(/Says where[^"]*/, "From the canvas").replace(/(variables\.| {4})verified\b/g, "$1is_known")}# from the script`);
  await app.press("Ctrl+z", "Ctrl+z");
  await app.tab("Script");
  await app.editor.click();
  await app.press("Ctrl+z");
  expect(await app.script()).toBe(ORDERS);
  await app.tab("Canvas");
  await expect(app.field("Description")).toHaveValue(/^Says where/);
  for (let step = 0; step < 3; step++) await app.button("Redo").click();
  expect(await app.script()).toBe(changed);
});

test("instructions show Markdown and chips, and take the article's shortcuts", FIREFOX, async ({ app }) => {
  const prose = await onPage(app, "Tracking");
  await prose.click();
  await app.press("Ctrl+End", "Enter");
  await app.page.keyboard.type("# Tone\n- be brief\n---\nGreet @custo");
  await expect(app.suggestion).toContainText("customer_id");
  await app.press("Tab", "Enter");
  await app.page.keyboard.type("and/or a / b\nkindly");
  await app.press("Ctrl+a", "Ctrl+b", "Ctrl+i", "Ctrl+b");
  await app.field("Description").click();
  await expect(prose.locator(".tr-chip")).toHaveText(["find_order", "customer_id"]);
  await expect(prose.locator(".tr-heading")).toHaveText("Tone");
  await expect(prose.locator(".tr-emphasis")).toHaveText("kindly");
  await expect(prose.locator(".tr-bullet, .tr-rule")).toHaveCount(2);
  const lines = ["# Tone", "- be brief", "---", "Greet {!@variables.customer_id}", "and/or a / b", "*kindly*"];
  expect(await app.script()).toBe(ORDERS.replace(FIND, [FIND, ...lines].join("\n              ")));
  await app.press("Ctrl+s");
  await expect(app.page.getByText("Saved in this browser")).toBeVisible();
  await app.button("Keyboard shortcuts").click();
  await expect(app.page.getByRole("dialog", { name: "Keyboard shortcuts" })).toContainText("Ctrl+A+A");
});

test("pasted rich text becomes Markdown", async ({ app }) => {
  const prose = await onPage(app, "Tracking");
  const html = `<b style="font-weight:normal"><h2>Rules</h2><p>Be <span style="font-weight:700">kind</span> about <em>order_id</em>.<img src="https://example.com/x.png"></p>
    <ol><li>Ask</li><li>Check</li></ol><hr><ul><li>Done</li></ul></b>`;
  await prose.click();
  await app.press("Ctrl+a", "Ctrl+a");
  // Writing to the real clipboard would apply the styles, against the page's policy.
  await prose.getByRole("textbox").evaluate((element, text) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/html", text);
    element.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true, cancelable: true }));
  }, html);
  const markdown = "| ## Rules\n\nBe **kind** about *order_id*.\n\n1. Ask\n2. Check\n\n---\n\n- Done";
  expect(await app.script()).toBe(ORDERS.replace(FIND, markdown.replace(/\n(?=.)/g, "\n              ")));
});

test("a slash reaches the other sections of the subagent", FIREFOX, async ({ app }) => {
  await onPage(app, "Refunds");
  for (const [command, ...answers] of [["After", "Set a variable", "verified"], ["Add action", "End the session"], ["Model", "GPT41"]]) {
    await app.prose().last().click();
    await app.press("Ctrl+End");
    await app.page.keyboard.type(` /${command}`);
    await expect(app.suggestion).toContainText(command);
    await app.press("Enter");
    await app.pick(...answers);
  }
  const added = "            end_session: @utils.end_session\n    after_reasoning:\n        set @variables.verified = False\n";
  const model = '    model_config:\n        model: "model://sfdc_ai__DefaultGPT41"\n';
  expect(await app.script()).toBe(ORDERS.replace(/late or unwanted"\n/, `$&${model}`) + added);
});

test("blocks move by keyboard, by dragging and through the clipboard", async ({ app }) => {
  await onPage(app, "Router");
  const order = async () => [...(await app.script()).matchAll(/(\w+): @utils/g)].map(([, name]) => name.replace("go_to_", "")).join(" ");
  await app.button("Menu of go_to_identity").focus();
  await app.press("Alt+ArrowDown", "Alt+ArrowDown");
  await expect(app.button("Menu of go_to_identity")).toBeFocused();
  expect(await order()).toBe("tracking refunds identity hand_over");
  await app.block("hand_over").hover();
  await app.button("Menu of hand_over").dragTo(app.block("go_to_tracking"), { targetPosition: { x: 200, y: 4 } });
  expect(await order()).toBe("hand_over tracking refunds identity");
  await app.button("Menu of go_to_tracking").focus();
  await app.press("Ctrl+x");
  await app.button("Menu of go_to_identity").focus();
  await app.press("Ctrl+v");
  expect(await order()).toBe("hand_over refunds identity tracking");
  expect((await app.script()).split("\n").toSorted()).toEqual(ORDERS.split("\n").toSorted());
});

test("a subagent is renamed, duplicated, and deleted with a look at what refers to it", async ({ app }) => {
  await onPage(app, "Tracking");
  await app.press("F2");
  await app.pick("where is it");
  expect(await app.script()).toBe(ORDERS.replace(/(subagent[. ])tracking/g, "$1where_is_it"));
  await app.part("Where Is It").click({ button: "right" });
  await app.pick("Duplicate");
  await expect(app.page.getByRole("navigation", { name: "Open pages" })).toHaveText("OverviewWhere Is ItWhere Is It Copy");
  await app.part("Where Is It").click();
  await app.press("Delete");
  await expect(app.picker.getByRole("option")).toContainText(["Delete it, and the step that needs it", "Delete only this", "Router, line 47"]);
  await app.press("Enter");
  await expect(app.part("Where Is It")).toHaveCount(0);
  await expect(app.console).toContainText("No errors");
  expect(await app.script()).not.toContain("go_to_tracking");
});

test("an output makes its variable, and a condition can be written as text", async ({ app }) => {
  await app.openScript(ORDERS.replace("@actions.Issue_Refund\n", "$&                available when @variables.verified\n"));
  await app.part("Refunds").click();
  await app.button("Contents of refund").click();
  await app.button("Store refund_amount: Select variable").click();
  await expect(app.picker.getByRole("option").first()).toHaveText("Create a variable refund_amount currency");
  await app.press("Enter");
  await app.button("Change the condition").click();
  await app.pick("Write it as text");
  await expect(app.field("Condition")).toBeFocused();
  await app.page.keyboard.type(" and len(@variables.customer_id) >\n");
  await expect(app.canvas.getByRole("alert")).toContainText("The script is as it was");
  await app.page.keyboard.type(" 3\n");
  await expect(app.canvas.getByRole("alert")).toHaveCount(0);
  const script = await app.script();
  expect(script).toContain("    refund_amount: mutable currency = 0\n");
  expect(script).toContain("available when @variables.verified and len(@variables.customer_id) > 3\n");
  expect(script).toMatch(/set @variables.refund_amount = @outputs.refund_amount\n$/);
});

test("problems show in place, the console leads to them, and broken lines stay editable", async ({ app }) => {
  await app.openScript(ORDERS.replace("with customer_id = @variables.customer_id", "with customer_id = @variables.custmer_id").replace('== "shipped":', "== :"));
  await app.console.getByRole("button", { name: /no variable custmer_id/ }).click();
  await expect(app.page.locator(".flawed:focus")).toHaveText("custmer_id");
  await app.canvas.getByRole("button", { name: "Write @variables.customer_id" }).click();
  await app.console.getByRole("button", { name: /^Line/ }).click();
  await expect(app.field("Script of this block")).toBeFocused();
  await app.press("Ctrl+Home", "End", "ArrowLeft");
  await app.page.keyboard.type('"shipped"');
  await app.press("Ctrl+Enter");
  await expect(app.field("Value", app.block("If order_status"))).toHaveValue("shipped");
  expect(await app.script()).toBe(ORDERS);
  await app.button("Menu of If order_status").click();
  await app.pick("Show script");
  await expect(app.field("Script of this block")).toContainText('if @variables.order_status == "shipped":');
});

test("a script can be pasted into an empty canvas", async ({ app }) => {
  await app.open();
  await app.button("New").click();
  await app.page.getByRole("textbox", { name: "Paste a script" }).click();
  await app.page.evaluate((text) => navigator.clipboard.writeText(text), ORDERS);
  await app.press("Ctrl+v");
  await expect(app.graph).toContainText("Refunds");
  expect((await app.script()).trimEnd()).toBe(ORDERS.trimEnd());
});

test("the graph pans, zooms, and exports as SVG and Mermaid", async ({ app }) => {
  await app.openScript(ORDERS.replace("subagent refunds:", 'subagent refunds:\n    label: "<R> & \\"co\\""'));
  const left = async () => (await app.graph.boundingBox()).x;
  const { width } = await app.graph.boundingBox();
  for (let step = 0; step < 3; step++) await app.button("Zoom in").click();
  expect((await app.graph.boundingBox()).width).toBeGreaterThan(width * 1.9);
  const before = await left();
  await app.page.mouse.move(700, 330);
  await app.page.mouse.down();
  await app.page.mouse.move(600, 330, { steps: 5 });
  await app.page.mouse.up();
  expect(await left()).toBeCloseTo(before - 100, -1);
  await app.button("Fit the graph").click();
  expect((await app.graph.boundingBox()).width).toBeCloseTo(width, 0);

  const svg = await downloaded(app, "Export as SVG");
  const texts = await app.page.evaluate((text) => [...new DOMParser().parseFromString(text, "image/svg+xml").querySelectorAll("text[fill]")].map((one) => one.textContent), svg);
  expect(texts).toEqual(expect.arrayContaining(['<R> & "co"', "not verified"]));
  expect(await downloaded(app, "Export as Mermaid")).toContain('n0 -->|"not verified"| n1');
});
