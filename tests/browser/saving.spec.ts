import { expect, FIREFOX, named, ORDERS, read, test } from "./playground";

test("the draft and its conversation survive a reload at once", FIREFOX, async ({ app }) => {
  await app.open();
  await app.paste(named("Mine"));
  await app.say("Where is my order?");
  const said = await app.bubbles.allTextContents();
  await app.page.reload();
  await expect(app.bubbles).toHaveText(said);
  expect(await app.script()).toBe(named("Mine"));
});

test("drafts are named, switched between and deleted", async ({ app }) => {
  await app.open();
  await app.button("Save").click();
  await app.button("File").click();
  await app.page.getByRole("textbox", { name: "Name of this draft" }).fill("Monday");
  await app.press("Enter", "Escape");
  await app.openScript(named("Theirs"));
  await expect(app.title).toHaveText("Theirs");
  expect(await app.drafts()).toEqual(["Monday"]);
  await app.say("Hello");
  await app.button("Drafts").click();
  await app.page.getByRole("button", { name: /^Monday/ }).click();
  await expect(app.title).toHaveText("Monday");
  expect(await app.script()).toBe(ORDERS);
  app.page.once("dialog", (dialog) => dialog.accept());
  await app.button("Drafts").click();
  await app.button("Delete Theirs").click();
  await app.page.reload();
  expect(await app.drafts()).toEqual(["Monday"]);
});

test("two tabs that change one draft both keep their work", async ({ app }) => {
  await app.open();
  await app.button("Save").click();
  const other = await (await app.newTab()).open();
  await other.paste(named("Second"));
  await expect.poll(() => app.drafts()).toEqual(["Second"]);
  await app.paste(named("First"));
  await expect(app.notice).toContainText("Another tab has changed this draft");
  for (const [tab, label] of [[app, "First"], [other, "Second"]]) {
    await tab.page.reload();
    expect(await tab.script()).toBe(named(label));
  }
});

test("storage that is full is reported, until there is room again", async ({ app }) => {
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
  await expect(app.notice).toContainText("not being saved");
  await app.page.evaluate(() => localStorage.clear());
  await app.button("Save").click();
  await expect(app.page.getByText("Saved in this browser")).toBeVisible();
  await expect(app.notice).toHaveCount(0);
});

test("where storage is blocked, the page says so and asks before leaving work behind", async ({ app }) => {
  await app.page.addInitScript(() => Object.defineProperty(window, "localStorage", { get: () => new URL("refused") }));
  await app.open();
  await app.paste(named("Mine"));
  await expect(app.notice).toContainText("full or blocked");
  const asked = app.page.waitForEvent("dialog").then((dialog) => dialog.dismiss());
  await Promise.all([asked, app.button("New").click()]);
  expect(await app.script()).toBe(named("Mine"));
});

test("a version is committed with warnings, refused with errors, compared and restored", async ({ app }) => {
  const [warned, broken] = [ORDERS.replace("subagent refunds:", "topic refunds:").replace("@subagent.refunds", "@topic.refunds"), ORDERS.replace("@subagent.tracking", "@subagent.lost")];
  const changes = app.page.getByRole("group", { name: "Changes" });
  await app.open();
  for (const [script, note] of [[ORDERS, "Clean"], [warned, "Warned"]]) {
    await app.paste(script);
    await app.button("Versions").click();
    await app.page.getByRole("textbox", { name: "What changed" }).fill(note);
    await app.button("Commit version").click();
    await expect(app.button("Commit version")).toBeDisabled();
    await app.press("Escape");
  }
  await expect(app.console).toContainText("warning");
  await app.paste(broken);
  await app.page.reload();
  await app.button("Versions").click();
  await expect(app.page.getByRole("dialog")).toContainText("1 error, so it cannot be committed");
  await expect(app.button("Commit version")).toBeDisabled();
  await app.page.getByRole("button", { name: /^Version 2 Warned/ }).click();
  await expect(changes.locator("del, ins")).toHaveText([/@subagent.refunds$/, /@topic.refunds$/, "-subagent refunds:", "+topic refunds:"]);
  await app.page.getByRole("button", { name: /^Version 1 Clean/ }).click();
  await app.page.getByRole("checkbox", { name: "Compare with now" }).check();
  await expect(changes.locator("ins")).toHaveText([/@subagent.lost$/]);
  await app.button("Restore").click();
  expect(await app.script()).toBe(ORDERS);
  await app.page.reload();
  await app.button("Versions").click();
  await app.page.getByRole("button", { name: /^Not committed/ }).click();
  await app.button("Restore").click();
  expect(await app.script()).toBe(broken);
});

test("a dropped script opens byte for byte beside the draft, with its scenario", async ({ app }) => {
  const script = `\ufeff${read("static/examples/bike-hire.agent").replaceAll("\n", "\r\n")}`;
  await app.open();
  await app.paste(named("Mine"));
  const dataTransfer = await app.page.evaluateHandle((files) => {
    const transfer = new DataTransfer();
    for (const [name, text] of files) transfer.items.add(new File([text], name));
    return transfer;
  }, [["a.json", read("static/examples/bike-hire.json")], ["b.agent", script]]);
  await app.editor.dispatchEvent("drop", { dataTransfer });
  await expect(app.log.locator(".exchange")).toHaveCount(JSON.parse(read("static/examples/bike-hire.json")).turns.length);
  await app.button("File").click();
  expect(await app.download("Download the script")).toEqual(["Bike_Hire.agent", script]);
  expect(await app.drafts()).toEqual(["Bike Hire", "Mine"]);
});

test("a project file comes back whole, and a file that cannot be read says why", async ({ app }) => {
  const frozen = read("tests/fixtures/links/v2.json");
  await app.open();
  await app.choose({ "Frozen.tableread.json": frozen });
  await expect(app.title).toHaveText("Kept");
  for (const [name, contents, cause] of [
    ["wide.agent", Buffer.from(ORDERS, "utf16le"), "UTF-16"],
    ["huge.agent", "#".repeat(4_000_001), "4 MB"],
    ["next.json", '{"tableread": 2}', "newer Tableread"],
    ["notes.md", "Hello", "starts with its title"],
  ]) {
    await app.choose({ [name]: contents });
    await expect(app.notice).toContainText(cause);
  }
  await app.button("File").click();
  const { view, ...project } = JSON.parse((await app.download("Download the project"))[1]).project;
  const { view: original, ...expected } = JSON.parse(frozen).project;
  expect([project, view.step]).toEqual([expected, original.step]);
});

test("a draft in format 1 opens whole", async ({ app }) => {
  await app.open();
  const project = JSON.stringify(JSON.parse(read("tests/fixtures/links/v1.json")));
  await app.page.evaluate((text) => localStorage.setItem("tableread:v1:draft:1", text), `{"id":"1","title":"Frozen","saved":1}\n${project}`);
  await app.page.reload();
  await expect(app.bubbles).toHaveText(["Find Emma", "That failed.", "Again", "Shelf B2."]);
});
