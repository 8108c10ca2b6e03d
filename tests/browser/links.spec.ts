import { expect, named, ORDERS, read, test } from "./playground";

test("a link opens on the same view, block and step, with the mocks and tests", async ({ app, profile }) => {
  await app.open("#example=water-bill");
  await app.say("Thank you");
  await app.tab("Side by side");
  await app.log.getByTitle("Show this turn's trace").nth(2).click();
  await app.trace.getByRole("button", { name: /Ran Pay_Bill/ }).click();
  const colleague = await (await profile()).open(await app.share());
  await expect(colleague.bubbles).toHaveText(await app.bubbles.allTextContents());
  await expect(colleague.page.getByRole("tab", { name: "Side by side" })).toHaveAttribute("aria-selected", "true");
  await expect(colleague.trace.locator("[aria-current=step]")).toContainText("Ran Pay_Bill");
  await expect(colleague.canvas.locator(".selected > .head")).toHaveText(await app.canvas.locator(".selected > .head").textContent());
  await colleague.tab("Tests");
  await expect(colleague.page.getByRole("button", { name: /^Passes: A payment/ })).toBeVisible();
});

test("a link holds only what was chosen, and never the versions", async ({ app, profile }) => {
  await app.open("#example=water-bill");
  await app.button("Versions").click();
  await app.button("Commit version").click();
  await app.press("Escape");
  const parts = async (choices) => {
    const other = await (await profile()).open(await app.share(choices));
    await other.button("File").click();
    const { project } = JSON.parse((await other.download("Download the project"))[1]);
    const { conversation, setup, scenarios, versions } = project;
    return Object.entries({ turns: conversation?.turns[0], context: conversation?.context, mocks: setup?.mocks, scenarios, versions }).flatMap(([name, part]) => (part ? [name] : []));
  };
  expect(await parts({})).toEqual(["turns", "context", "mocks", "scenarios"]);
  expect(await parts({ Conversation: false, Tests: false })).toEqual(["context", "mocks"]);
  expect(await parts({ Conversation: false, Context: false, Mocks: false })).toEqual(["scenarios"]);
  expect(await parts({ "Plain text": true })).toEqual([]);
});

test("private data is pointed out, and replaced in the link alone", async ({ app, profile }) => {
  const script = ORDERS.replace("orders@example.com", "bot@shop.io");
  await app.openScript(script);
  await app.say("Where is my order A-1042?", "zora@shop.io, postcode 94105");
  await app.button("Share").click();
  await expect(app.page.getByRole("region", { name: "Private data" })).toContainText(/3 things.*Agent userbot@shop.io.*zora@shop.io.*94105/);
  await app.button("Replace them").click();
  await app.link();
  await app.button("Copy link").click();
  const colleague = await (await profile()).open(await app.page.evaluate(() => navigator.clipboard.readText()));
  await expect(colleague.log).toContainText("person1@example.com");
  await expect(colleague.trace).toContainText("Ran Find_Order");
  await colleague.button("File").click();
  expect((await colleague.download("Download the project"))[1]).not.toMatch(/shop\.io|94105/);
  await app.press("Escape");
  expect(await app.script()).toBe(script);
});

test("a link that is too long comes with a file that opens", async ({ app, profile }) => {
  const script = ORDERS + Array.from({ length: 1500 }, (_, line) => `# ${Math.sin(line).toString(36)}\n`).join("");
  await app.openScript(script);
  await app.button("Share").click();
  await expect(app.page.getByRole("dialog")).toContainText("too long for chat");
  const [name, contents] = await app.download("Download the project file");
  const colleague = await (await profile()).open();
  await colleague.choose({ [name]: contents });
  await expect.poll(() => colleague.script()).toBe(script);
});

for (const [damage, spoil, message] of [
  ["cut", (link) => link.slice(0, -40), "cut short"],
  ["changed", (link) => `${link.slice(0, -60)}${link.at(-60) === "A" ? "B" : "A"}${link.slice(-59)}`, "damaged"],
  ["newer", (link) => link.replace("#v2=", "#v9="), "newer Tableread"],
  ["huge", () => `#${read("tests/fixtures/links/oversized.txt").trim()}`, "16 MB"],
]) {
  test(`a ${damage} link says so and leaves the draft alone`, async ({ app }) => {
    await app.open();
    const link = spoil(await app.share());
    await app.paste(named("Mine"));
    for (const tab of [app, await app.newTab()]) {
      await tab.open(link);
      await expect(tab.notice).toContainText(message);
      expect(await tab.script()).toBe(named("Mine"));
    }
  });
}

test("back and forward go through what was open, and lose no edit", async ({ app }) => {
  await app.open();
  await app.paste(named("Mine"));
  await app.openScript(named("Theirs"));
  await expect(app.title).toHaveText("Theirs");
  await app.paste(named("Theirs, changed"));
  await app.button("Examples").click();
  await app.page.getByRole("button", { name: /^Bike Hire/ }).click();
  const titles = ["Mine", "Theirs", "Theirs, changed", "Bike Hire"];
  for (const [step, order] of [["goBack", titles.toReversed()], ["goForward", titles]]) {
    await expect(app.title).toHaveText(order[0]);
    for (const title of order.slice(1)) {
      await app.page[step]();
      await expect(app.title).toHaveText(title);
    }
  }
  expect(await app.drafts()).toEqual(["Theirs, changed", "Mine"]);
});

for (const version of ["v1", "v2"]) {
  test(`a frozen link in ${version} opens whole`, async ({ app }) => {
    await app.open(`#${read(`tests/fixtures/links/${version}.txt`).trim()}`);
    await expect(app.bubbles).toHaveText(["Find Emma", "That failed.", "Again", "Shelf B2."]);
  });
}

test("markup and addresses in a link stay text, in every pane", async ({ app, profile }) => {
  const markup = "<img src=http://images.invalid/a.png> ![a](http://images.invalid/b.png) [b](javascript:alert(1)) <a href=javascript:alert(1)>c</a>";
  const turns = [{ user: markup, model: [{ say: markup }] }];
  const script = named(markup).replace("Choose the subagent", markup);
  await app.open();
  await app.choose({ "a.json": JSON.stringify({ tableread: 1, project: { script, conversation: { turns }, scenarios: [{ about: markup, turns }] } }) });
  await expect(app.title).toHaveText(markup);
  const colleague = await (await profile()).open(await app.share());
  await expect(colleague.bubbles.last()).toHaveText(markup);
  await colleague.part("Router").click();
  await colleague.prose().first().click();
  await colleague.tab("Tests");
  await expect(colleague.page.getByRole("tabpanel", { name: "Tests" })).toContainText(markup);
  await expect(colleague.page.locator("main a, main img:not(.cm-widgetBuffer)")).toHaveCount(0);
});
