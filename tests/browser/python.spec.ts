// Python blocks and mocks in the page.
import { join } from "node:path";
import { expect, FIREFOX, Playground, read, ROOT, test } from "./playground";
import { serve, serveDocs } from "./site";

const PARCEL: string = read("crates/python/tests/parcel.agent");
const TILL: string = read("crates/python/tests/till.agent");
const ENDLESS = "The code was stopped at the limit of 10 million steps";
const ENGINE = /python(\.js|_bg\.wasm)$/;

/** The files of the engine that the profile asks for from now on. */
function watchEngine(app: Playground): string[] {
  const asked: string[] = [];
  app.page.context().on("request", (request) => ENGINE.test(request.url()) && asked.push(request.url()));
  return asked;
}

async function answerWithPython(app: Playground, action: string, code?: string) {
  await app.tab("Mocks");
  const form = app.page.getByRole("group", { name: action, exact: true });
  await form.getByRole("button", { name: action }).click();
  await form.getByRole("combobox", { name: "Answers with" }).selectOption("Python");
  const box = form.getByRole("textbox", { name: "Python code" });
  if (code) await box.fill(code).then(() => box.blur());
  return box;
}

test("a mock can be Python, which starts from the default result", async ({ app }) => {
  await app.openScript(TILL);
  await app.say("One", "Two", "Three");
  const box = await answerWithPython(app, "Grow");
  await expect(box).toHaveValue(/^def main\(amount\):\n {4}return {\n {8}"grown": \d+,\n {4}}$/);
  await box.fill("def main(amount):\n    return {'grown': amount / 0}");
  await box.blur();
  await expect(app.log).toContainText("ZeroDivisionError: division by zero (line 2 of the mock)");
  await box.fill("def main(amount):\n    return {'grown': amount * 3}");
  await box.blur();
  const kind = app.page.getByRole("combobox", { name: "Answers with" });
  await kind.selectOption("Outputs");
  await kind.selectOption("Python");
  await expect(box).toHaveValue(/amount \* 3/);
  await app.tab("Trace");
  await app.log.getByRole("button", { name: "till" }).nth(2).click();
  await expect(app.trace).toContainText("9 → 27");
});

test("code that the interpreter cannot stop is ended from outside, and the page works meanwhile", async ({ app }) => {
  await app.openScript(TILL);
  const box = await answerWithPython(app, "Grow", "def main():\n    n = 3\n    while True: n *= n");
  await app.say("Hello");
  await app.tab("Script");
  await expect(app.editor).toContainText("Grow");
  await expect(app.log.getByRole("status")).toHaveText("Running Python…");
  await expect(app.log).toContainText("The code was stopped after 10 seconds.", { timeout: 30_000 });
  await box.fill("def main():\n    raise ValueError('alive')");
  await box.blur();
  await expect(app.log).toContainText("ValueError: alive");
});

test("a block loads the engine on first use, and its link needs none", FIREFOX, async ({ app, profile }) => {
  const asked = watchEngine(app);
  await app.openScript(PARCEL);
  await app.tab("Script");
  await expect(app.editor).toContainText("RATE");
  expect(asked).toEqual([]);
  await app.say("4");
  await expect(app.bubbles).toHaveText(["4", "That is 12 euros."]);
  await expect(app.trace).toContainText("kilos: 4");
  expect(asked).toHaveLength(2);

  const colleague = await profile();
  const askedByColleague = watchEngine(colleague);
  await colleague.open(await app.share());
  await expect(colleague.bubbles).toHaveText(["4", "That is 12 euros."]);
  await expect(colleague.trace).toContainText("kilos: 4");
  expect(askedByColleague).toEqual([]);
});

test("an error leads to its line, and an endless loop is stopped", async ({ app }) => {
  await app.openScript(PARCEL);
  await app.tab("Script");
  await app.say("heavy", "0", "2");
  await expect(app.log.getByRole("button", { name: /^Line 2[01]:/ })).toContainText(ENDLESS);
  await expect(app.bubbles.last()).toHaveText("That is 6 euros.");
  await app.log.getByRole("button", { name: /^Line 19: .*ValueError/ }).click();
  await expect(app.page.locator(".cm-activeLine")).toContainText("kilos = int(text)");
});

test("an edit of the code reruns the chat and the tests", async ({ app }) => {
  await app.openScript(PARCEL);
  await app.say("4", "5");
  await expect(app.bubbles.last()).toHaveText("That is 15 euros.");
  await app.tab("Tests");
  await app.page.getByRole("button", { name: /as a test/ }).click();
  const tests = app.page.getByRole("tabpanel", { name: "Tests" });
  await expect(tests).toContainText("1 passed");
  await app.paste(PARCEL.replace("RATE = 3", "RATE = 10"));
  await expect(app.bubbles).toHaveText(["4", "That is 40 euros.", "5", "That is 50 euros."]);
  await expect(app.button("First change")).toBeVisible();
  await expect(tests).toContainText("That is 40 euros.");
});

test("if the engine does not load, the messages wait, even across a reload", async ({ profile }) => {
  const app = await profile({ expected: /Failed to load resource/ });
  await app.page.context().route(/python_bg/, (route) => route.abort());
  await app.openScript(PARCEL);
  await app.say("4", "5");
  await expect(app.log).toContainText("Python did not load");
  await app.page.reload();
  await expect(app.log).toContainText("Python did not load");
  await expect(app.bubbles).toHaveText(["4", "5"]);
  await app.page.context().unrouteAll();
  await app.button("Try again").click();
  await expect(app.bubbles).toHaveText(["4", "That is 12 euros.", "5", "That is 15 euros."]);
});

test("the engine is kept for use offline, but only once it has been used", async ({ profile, origins }) => {
  const site = await serve(join(ROOT, "dist"));
  origins.push(site.url);
  const link = `${site.url}#script=${encodeURIComponent(PARCEL)}`;
  const app = await (await profile({ serviceWorkers: "allow" })).open(link);
  await app.page.waitForFunction(() => navigator.serviceWorker.controller);
  expect(site.sent.filter((name: string) => name.endsWith("python_bg.wasm"))).toEqual([]);
  await app.say("4");
  await expect(app.bubbles.last()).toHaveText("That is 12 euros.");
  const engine: string = site.url + site.sent.find((name: string) => name.endsWith("python_bg.wasm"));
  await expect.poll(() => app.page.evaluate(async (address) => Boolean(await caches.match(address)), engine)).toBe(true);
  await (await app.page.context().newCDPSession(app.page)).send("Network.clearBrowserCache");
  site.close();
  const offline = await (await app.newTab()).open(link);
  await offline.say("7");
  await expect(offline.bubbles.last()).toHaveText("That is 21 euros.");
});

test("an embed runs Python for its opening messages", async ({ app, site, origins }) => {
  const page = `<!doctype html><link rel="icon" href="data:,"><script src="${site.url}embed.js"></script>
    <table-read say="4"><script type="text/agentscript">\n${PARCEL}</script></table-read>`;
  const docs = await serveDocs({ "index.html": page });
  origins.push(docs.origin);
  await app.page.goto(docs.origin);
  await expect(new Playground(app.page.frameLocator("iframe")).bubbles).toHaveText(["4", "That is 12 euros."]);
  docs.close();
});

test("a bug report keeps the code that fails", async ({ app }) => {
  await app.openScript(PARCEL);
  await app.say("4", "heavy");
  await expect(app.log).toContainText("ValueError");
  await app.button("File").click();
  await app.page.getByRole("button", { name: "Make a bug report" }).click();
  await app.page.getByRole("radio", { name: /ValueError/ }).check();
  const report: string = await app.link("Report");
  expect(report).toMatch(/RATE = 3[^]*kilos \* RATE[^]*heavy[^]*ValueError/);
  expect(report).not.toContain("12 euros");
});
