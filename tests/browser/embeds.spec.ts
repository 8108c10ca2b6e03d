// Examples inside a page on another site.
import { test as base, expect, FIREFOX, named, ORDERS, Playground, read } from "./playground";
import { serveDocs } from "./site";

const test = base.extend({
  /** Opens a page with this body, and gives a way into each example on it. */
  docs: async ({ profile, site, origins }, use) => {
    const servers = [];
    await use(async (body, { files = {}, ...options } = {}) => {
      const page = `<!doctype html><meta name="viewport" content="width=device-width"><link rel="icon" href="data:,"><script async src="${site.url}embed.js"></script>${body}`;
      const { origin } = servers[servers.push(await serveDocs({ "index.html": page, ...files })) - 1];
      origins.push(origin);
      const host = await profile({ viewport: { width: 736, height: 900 }, ...options });
      await host.page.goto(origin);
      return Object.assign(host, { example: (index = 0) => new Playground(host.page.frameLocator("iframe").nth(index)) });
    });
    servers.forEach((server) => server.close());
  },
});

const inline = (script, attributes = "") => `<table-read ${attributes}><script type="text/agentscript">\n${script.replace(/^(?=.)/gm, "      ")}  </script></table-read>`;

async function carriedOut(host, example) {
  const [page] = await Promise.all([host.page.context().waitForEvent("page"), example.button("Open in the playground").click()]);
  await page.setViewportSize({ width: 1440, height: 900 });
  return new Playground(page);
}

test("an inline script is live, and its edits and chat go along to the playground", FIREFOX, async ({ docs }) => {
  const host = await docs(inline(ORDERS));
  const example = host.example();
  await example.editor.click();
  await host.press("Ctrl+Home");
  await host.page.keyboard.type("# Mine\n");
  await example.button("Where is my order?").click();
  const playground = await carriedOut(host, example);
  await expect(playground.bubbles).toHaveText(await example.bubbles.allTextContents());
  expect(await playground.script()).toBe(`# Mine\n${ORDERS}`);
  await example.button("Reset the example").click();
  await expect(example.bubbles).toHaveCount(1);
  await expect(example.editor).not.toContainText("# Mine");
});

test("a code block, a file, a link and the code from Share all work", async ({ app, docs }) => {
  await app.openScript(named("Shared"));
  await app.say("Hello");
  await app.button("Share").click();
  await app.page.getByText("Embed it in a page").click();
  const block = `<table-read><pre><code>${named("Block").replaceAll("\n", "<br>")}</code></pre></table-read>`;
  const files = { "a.agent": read("static/examples/bike-hire.agent"), "a.json": read("static/examples/bike-hire.json") };
  const body = `${block}<table-read src="a.agent" conversation="a.json"></table-read>${await app.link("Embed code")}${await app.link("Iframe code")}`;
  const host = await docs(body, { files, viewport: { width: 736, height: 1900 } });
  for (const [selector, title, turns] of [["table-read:nth-of-type(1) iframe", "Block", 0], ["[src='a.agent'] iframe", "Bike Hire", JSON.parse(files["a.json"]).turns.length], ["[link] iframe", "Shared", 1], ["iframe[loading]", "Shared", 1]]) {
    const example = new Playground(host.page.frameLocator(selector));
    await expect(example.title).toHaveText(title);
    await expect(example.log.locator(".exchange")).toHaveCount(turns);
  }
});

test("the options choose panes, theme, messages and lines, and forbid edits", async ({ docs }) => {
  const host = await docs(inline(ORDERS, 'panes="script canvas chat" theme="dark" readonly lines="36-37,39" say="Hello\nWhere is my order?"'));
  const example = host.example();
  await expect(example.log.locator(".bubble.user")).toHaveText(["Hello", "Where is my order?"]);
  await expect(example.editor.locator(".tr-emphasised")).toHaveText([35, 36, 38].map((line) => ORDERS.split("\n")[line]));
  await expect(example.page.locator("body")).toHaveCSS("background-color", "rgb(19, 20, 24)");
  await expect(example.console).toHaveCount(0);
  await example.editor.click();
  await host.page.keyboard.type("no");
  await example.tab("Canvas");
  await example.prose().first().click();
  await host.page.keyboard.type("never");
  await expect(example.canvas).not.toContainText("never");
  await expect(example.field("Description").first()).not.toBeEditable();
  expect(await (await carriedOut(host, example)).script()).toBe(ORDERS);
});

test("an example follows its page between light and dark", async ({ docs }) => {
  const host = await docs(inline(ORDERS), { colorScheme: null });
  for (const [scheme, colour] of [["dark", "rgb(19, 20, 24)"], ["normal", "rgb(246, 247, 249)"]]) {
    await host.page.evaluate((value) => (document.documentElement.style.colorScheme = value), scheme);
    await expect(host.example().page.locator("body")).toHaveCSS("background-color", colour);
  }
});

test("mistakes in an embed are named, and a link cannot choose what is framed", async ({ docs }) => {
  const body = `${inline(ORDERS, 'panes="code"')}<table-read link="javascript:alert(1)//#v2=AAAA"></table-read><table-read src="gone.agent"></table-read>`;
  const host = await docs(body, { expected: /404/, viewport: { width: 736, height: 1400 } });
  await expect(host.page.frameLocator("[panes] iframe").getByRole("alert")).toContainText("The option panes takes");
  await expect(host.page.frameLocator("[link] iframe").getByRole("alert")).toContainText("cut short");
  await expect(host.notice).toContainText("no file to be had at gone.agent");
});

test("twenty examples load when seen, share one engine, and leave focus, scroll, history and drafts alone", async ({ docs, site }) => {
  test.slow();
  const examples = Array.from({ length: 20 }, (_, index) => inline(named(`Desk ${index}`), `lines="120" say="Hello" panes="${index % 2 ? "canvas" : "script"} chat trace explorer"`));
  const before = site.sent.length;
  const host = await docs(`<input autofocus><div style="height: 2000px"></div>${examples.join("")}`);
  await host.page.evaluate(() => customElements.whenDefined("table-read").then(() => new Promise((resolve) => setTimeout(resolve, 300))));
  expect(site.sent.slice(before)).toEqual(["embed.js"]);
  const state = () => host.page.evaluate(() => [scrollY, document.activeElement.tagName, history.length]);
  const [, , entries] = await state();
  for (let index = 0; index < 20; index++) {
    // Only its top edge comes into view.
    const top = await host.page.locator("table-read").nth(index).evaluate((element) => (scrollTo(0, element.offsetTop - innerHeight + 40), scrollY));
    await expect(host.example(index).title).toHaveText(`Desk ${index}`);
    await expect(host.example(index).page.locator(".cm-editor, .selected").first()).toBeAttached();
    expect(await state()).toEqual([top, "INPUT", entries]);
  }
  const sent = site.sent.slice(before);
  expect(sent).toEqual([...new Set(sent)]);
  expect(sent.filter((name) => name.endsWith(".wasm"))).toHaveLength(1);
});

test("an example on the playground's own site neither reads nor writes its drafts", async ({ app, site }) => {
  await app.open();
  await app.paste(named("Mine"));
  await app.page.goto(`${site.url}sample.html`);
  const stored = () => app.page.evaluate(() => JSON.stringify(localStorage));
  const [before, example] = [await stored(), new Playground(app.page.frameLocator("iframe").first())];
  await expect(example.bubbles.last()).toHaveText("You need the key first.");
  await example.editor.getByText("False").dblclick();
  await app.page.keyboard.type("True");
  await expect(example.bubbles.last()).not.toHaveText("You need the key first.");
  await example.tab("Canvas");
  await app.press("Ctrl+S");
  expect([before.includes("Mine"), await stored()]).toEqual([true, before]);
});

test("it fits 720 by 420 side by side, and a phone as tabs", async ({ docs }) => {
  const host = await docs(inline(ORDERS));
  const example = host.example();
  const overflow = () => example.page.locator("html").evaluate((root) => [root.scrollWidth - root.clientWidth, root.scrollHeight - root.clientHeight]);
  expect(await host.page.locator("table-read").boundingBox()).toMatchObject({ width: 720, height: 420 });
  await expect(example.editor).toBeVisible();
  await expect(example.button("Send")).toBeInViewport({ ratio: 1 });
  expect(await overflow()).toEqual([0, 0]);
  await host.page.setViewportSize({ width: 360, height: 700 });
  await expect(example.log).toBeHidden();
  await example.tab("Chat");
  await expect(example.button("Send")).toBeInViewport({ ratio: 1 });
  await expect(example.button("Open in the playground")).toBeInViewport({ ratio: 1 });
  expect(await overflow()).toEqual([0, 0]);
});
