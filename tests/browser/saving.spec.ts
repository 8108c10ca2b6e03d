import { expect, ORDERS, read, test } from "./playground";

const named = (label) => ORDERS.replace('"Order Desk"', `"${label}"`);

test("the draft and its conversation survive a reload at once", async ({ app }) => {
  await app.open();
  await app.paste(named("Mine"));
  await app.say("Where is my order?");
  const said = await app.bubbles.allTextContents();
  await app.page.reload();
  await expect(app.bubbles).toHaveText(said);
  expect(await app.script()).toBe(named("Mine"));
});

for (const [damage, spoil, message] of [
  ["cut", (link) => link.slice(0, -40), "cut short"],
  ["changed", (link) => `${link.slice(0, -60)}${link.at(-60) === "A" ? "B" : "A"}${link.slice(-59)}`, /damaged|cut short/],
  ["newer", (link) => link.replace("#v1=", "#v9="), "newer Tableread"],
]) {
  test(`a ${damage} link says so and leaves the draft alone`, async ({ app }) => {
    await app.open();
    const link = spoil(await app.share());
    await app.paste(named("Mine"));
    for (const tab of [app, await app.newTab()]) {
      await tab.open(link);
      await expect(tab.page.getByRole("alert")).toContainText(message);
      expect(await tab.script()).toBe(named("Mine"));
    }
  });
}

test("editing what a link opened makes a second draft", async ({ app }) => {
  await app.open();
  await app.paste(named("Mine"));
  await app.openScript(named("Theirs"));
  await expect(app.title).toHaveText("Theirs");
  await app.say("Hello");
  await expect(app.page.getByText("Saved in this browser")).toBeVisible();
  await app.button("Drafts").click();
  await app.page.getByRole("button", { name: /^Mine/ }).click();
  expect(await app.script()).toBe(named("Mine"));
});

test("storage that is full is reported", async ({ app }) => {
  await app.open();
  await app.page.evaluate(() => {
    for (let size = 1 << 22, key = 0; size > 0; key++) {
      try {
        localStorage.setItem(`filler${key}`, "x".repeat(size));
      } catch {
        size >>= 1;
      }
    }
  });
  await app.say("Hello");
  await expect(app.page.getByRole("alert")).toContainText("not being saved");
});

test("a link and a draft in format 1 open whole", async ({ app, profile }) => {
  await app.open(`#${read("tests/fixtures/links/v1.txt").trim()}`);
  await expect(app.bubbles).toHaveText(["Find Emma", "That failed.", "Again", "Shelf B2."]);
  const later = await (await profile()).open();
  const project = JSON.stringify(JSON.parse(read("tests/fixtures/links/v1.json")));
  await later.page.evaluate((text) => localStorage.setItem("tableread:v1:draft:1", text), `{"id":"1","title":"Frozen","saved":1}\n${project}`);
  await later.page.reload();
  await expect(later.bubbles).toHaveText(await app.bubbles.allTextContents());
});
