import { expect, FIREFOX, ORDERS, test } from "./playground";

async function editing(app, script = ORDERS) {
  await app.openScript(script);
  await app.tab("Script");
  await app.editor.click();
}

/** Selects the first place that has `text`, through the editor's own search. */
async function find(app, text) {
  await app.press("Ctrl+Home", "Ctrl+f");
  await app.page.keyboard.type(text);
  await app.press("Enter", "Escape");
}

const line = (app) => app.editor.locator(".cm-activeLine");

test("keys, snippets, values and references complete with Tab or Enter", FIREFOX, async ({ app }) => {
  await editing(app);
  const accept = async (typed, offered, key) => {
    await app.page.keyboard.type(typed);
    await expect(app.suggestion).toContainText(offered);
    await app.press(key);
  };
  await app.press("Ctrl+End");
  await accept("suba", "subagent", "Tab");
  await app.page.keyboard.type("billing");
  await app.press("Tab");
  await app.page.keyboard.type("Bills");
  await app.press("Tab");
  await accept("Greet @cust", "@variables.customer_id", "Enter");
  await app.press("Enter");
  await accept("tran", "transition to", "Enter");
  await accept("refu", "@subagent.refunds", "Tab");
  await app.press("Enter", "Backspace", "Backspace", "Backspace");
  await accept("langu", "language", "Enter");
  await accept("def", "default_locale", "Enter");
  await accept("pt_B", "pt_BR", "Enter");
  const added = 'subagent billing:\n    description: "Bills"\n    reasoning:\n        instructions: ->\n            | Greet {!@variables.customer_id}\n';
  expect(await app.script()).toBe(`${ORDERS}${added}            transition to @subagent.refunds\nlanguage:\n    default_locale: "pt_BR"`);
});

test("hover, definition, references and rename follow a name", async ({ app }) => {
  await editing(app);
  await find(app, "@actions.Verify_Customer");
  await line(app).getByText("Verify_Customer").hover();
  await expect(app.page.locator(".tr-hover")).toContainText("Checks an email address against a postcode\nInputs: email: string, postcode: string");
  await app.press("F12");
  await expect(line(app)).toHaveText("        Verify_Customer:");
  await expect(app.part("Verify_Customer")).toHaveAttribute("aria-selected", "true");
  await expect(app.page.getByRole("navigation", { name: "Around the caret" }).getByRole("button")).toHaveText(["identity", "actions", "Verify_Customer"]);
  await app.press("Shift+F12");
  await expect(app.picker.getByRole("option")).toHaveCount(2);
  await app.press("ArrowDown", "Enter");
  await expect(line(app)).toContainText("verify: @actions.Verify_Customer");
  await app.press("F2");
  await app.pick("Check");
  await expect(line(app)).toContainText("verify: @actions.Check");
  await expect(app.editor).toBeFocused();
  expect(await app.script()).toBe(ORDERS.replace(/(?<!\/)Verify_Customer/g, "Check"));
});

test("a quick fix, fix all and format each undo in one step", FIREFOX, async ({ app }) => {
  const untidy = ORDERS.replace("verified: mutable boolean = False", "verified:   mutable boolean = false").replace("is_required: True", "is_required: true");
  await editing(app, untidy.replace("@subagent.refunds", "@subagent.refund"));
  await find(app, "@subagent.refund");
  await app.press("Ctrl+.");
  expect(await app.script()).toBe(untidy);
  await app.button("Fix all").click();
  await expect(app.console).toContainText("No errors");
  await app.button("Format").click();
  await expect.poll(() => app.script()).toBe(ORDERS);
  await app.press("Ctrl+z", "Ctrl+z");
  expect(await app.script()).toBe(untidy);
});

test("a block folds", async ({ app }) => {
  await editing(app);
  await find(app, "config:");
  await app.press("Control+Shift+BracketLeft");
  await expect(app.editor).not.toContainText("developer_name");
  await expect(app.editor).toContainText("default_agent_user");
});

test("the JSON pane follows the script, and says why there is none", async ({ app }) => {
  await editing(app);
  await app.button("JSON").click();
  const pane = app.page.getByRole("region", { name: "Compiled JSON" });
  await expect(pane).toContainText('"developer_name": "Order_Desk"');
  await app.editor.click();
  await find(app, "Order_Desk");
  await app.page.keyboard.type("Shop");
  await expect(pane).toContainText('"developer_name": "Shop"');
  await app.page.keyboard.type('"');
  await expect(pane).toContainText("There is no JSON because of line 9");
});
