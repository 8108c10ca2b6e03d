// The limits in the page, whose stack and memory are smaller than the command's.
import { expect, FIREFOX, ORDERS, test } from "./playground";

const agent = (logic: string) => `config:\n  developer_name: "A"\nvariables:\n  text: mutable string = "a"\nstart_agent a:\n  description: "A"\n  before_reasoning:\n${logic}`;

/** The subagent and its hook are two levels of blocks, and the string is one level of the expression. */
function nested(depth: number): string {
  const conditions = Array.from({ length: depth - 2 }, (_, level) => `${" ".repeat(4 + level)}if True:\n`).join("");
  return agent(`${conditions}${" ".repeat(2 + depth)}set @variables.text = ${"(".repeat(depth - 1)}"b"${")".repeat(depth - 1)}\n`);
}

test("a script nested to the limit is drawn and runs, and one level more is named", FIREFOX, async ({ app }) => {
  await app.openScript(nested(128));
  await app.tab("Side by side");
  await app.part("A").click();
  await expect(app.canvas).toContainText("text");
  await app.say("Hello");
  await expect(app.log.locator(".exchange")).toHaveCount(1);
  await expect(app.console).not.toContainText("limit");
  await app.button("Format").click();
  await expect.poll(() => app.script()).toContain(`\n${" ".repeat(4 * 128)}set`);
  await app.openScript(agent(`    set @variables.text = ${"(".repeat(128)}1${")".repeat(128)}\n`));
  await expect(app.console).toContainText("more than 128 deep");
});

test("a value doubles up to the limit, and then stops the turn", async ({ app }) => {
  await app.openScript(agent("    set @variables.text = @variables.text + @variables.text\n".repeat(19)));
  await app.say("Hello");
  await expect(app.trace).toContainText("Set text");
  await expect(app.log).not.toContainText("limit");
  await app.say("Again");
  await expect(app.log).toContainText("limit of 1 MB");
});

test("a draft that could not be opened again does not replace the one that can", async ({ app }) => {
  await app.openScript(ORDERS);
  await app.say("Hello");
  await app.press("Ctrl+s");
  await app.choose({ "deep.json": `{"turns": [], "context": {"verified": ${"[".repeat(125)}${"]".repeat(125)}}}` });
  await expect(app.notice).toContainText(/not being saved.*limit of 128/);
  app.page.on("dialog", (dialog) => dialog.accept());
  await app.page.reload();
  await expect(app.bubbles).toHaveCount(3);
});
