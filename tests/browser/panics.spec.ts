// The engine is made to trap by breaking functions of the browser that it calls.
import { expect, FIREFOX, named, ORDERS, type Playground, test } from "./playground";

const TRAPS = { expected: /unreachable|call stack|much recursion|out of bounds/ };

const halted = (app: Playground) => app.page.getByRole("alertdialog", { name: "Tableread has stopped" });

/** Yew panics if the browser refuses an attribute. The graph names a subagent in one. */
function refusePoison() {
  const { setAttribute } = Element.prototype;
  Element.prototype.setAttribute = function (name: string, value: string) {
    if (String(value).includes("Poison")) throw new Error("refused");
    setAttribute.call(this, name, value);
  };
}

/** The engine reads the clock at each edit, before anything is saved, and when it opens a script. */
function exhaustStackAtNextClock() {
  const { now } = Date;
  const descend = (): number => descend() + 1;
  Date.now = () => (/wasm/.test(new Error().stack ?? "") ? ((Date.now = now), descend()) : now());
}

async function restart(app: Playground) {
  await Promise.all([app.page.waitForEvent("load"), halted(app).getByRole("button", { name: "Restart" }).click()]);
  await expect(app.title).toBeAttached();
}

test("the key that stops the engine is in the download, and there after a restart", FIREFOX, async ({ profile }) => {
  const app = await (await profile(TRAPS)).openScript(ORDERS);
  await app.say("Hello");
  await app.tab("Script");
  await app.editor.click();
  await app.press("Ctrl+End", "#", "Ctrl+s");
  await app.page.evaluate(exhaustStackAtNextClock);
  await app.press("!");
  await expect(halted(app)).toContainText("Your script is kept");
  await app.press("Escape", "Escape");
  expect(await app.download("Download the script")).toEqual(["rescued.agent", `${ORDERS}#!`]);
  await restart(app);
  await expect(app.bubbles).toHaveCount(3);
  await app.page.reload();
  expect(await app.script()).toBe(`${ORDERS}#!`);
});

test("a script that panics as it opens is not opened again, and stays a draft", async ({ profile }) => {
  const app = await profile(TRAPS);
  await app.page.addInitScript(refusePoison);
  await app.openScript(named("Mine"));
  await app.part("Tracking").click();
  await app.field("Label").fill("Poison");
  await expect(halted(app)).toContainText("panicked at");
  await halted(app).getByRole("button", { name: "Restart" }).click();
  await expect(halted(app)).toContainText("a restart opens an empty script");
  expect((await app.download("Download the script"))[1]).toContain('label: "Poison"');
  await restart(app);
  await expect(app.title).toHaveText("Untitled agent");
  await expect(halted(app)).toHaveCount(0);
  expect(await app.drafts()).not.toEqual([]);
});

test("what a field has not written yet is shown", async ({ profile }) => {
  const app = await (await profile(TRAPS)).openScript(ORDERS);
  await app.part("Tracking").click();
  await app.canvas.locator("textarea.name").first().fill("parcels");
  await app.page.evaluate(exhaustStackAtNextClock);
  await app.page.evaluate(() => (location.hash = "script=a"));
  await expect(halted(app).getByRole("textbox")).toHaveValue("parcels");
});

test("a worker that traps says so, and the next task has a new one", async ({ profile }) => {
  const app = await (await profile(TRAPS)).openScript(`${ORDERS}#   é  \n\n\n`);
  await app.tab("Script");
  const [worker] = await Promise.all([app.page.waitForEvent("worker"), app.share()]);
  // The bindings hand this length to the allocator, which cannot find so much.
  await worker.evaluate(() => void (TextEncoder.prototype.encodeInto = () => ({ read: 0, written: 2 ** 31 - 1 })));
  await app.button("Format").click();
  await expect(app.notice).toContainText("a fault in Tableread");
  await app.button("Format").click();
  await expect.poll(() => app.script()).toMatch(/é\n$/);
  await expect(halted(app)).toHaveCount(0);
});
