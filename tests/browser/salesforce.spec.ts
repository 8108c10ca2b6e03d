import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, hasShared, named, ORDERS, ROOT, test } from "./playground";

const BUNDLES = "force-app/main/default/aiAuthoringBundles";
const SPEC = "name: Desk\nsubjectType: AGENT\nsubjectName: Order_Desk\ntestCases:\n  - utterance: Where is my order?\n    expectedTopic: identity\n";
const LEGACY = "Topic Name: Parcel Help\nClassification: Finds a parcel\n\nInstructions:\n  1. Ask for the parcel number\n\nActions:\n  - Find Parcel (Flow: Find_Parcel)\n    Input: parcel_number (Collect from user)\n    Output: status\n";

function project() {
  const folder = test.info().outputPath("project");
  const other = named("Other Desk").replace("Order_Desk", "Other_Desk");
  const files = { [`${BUNDLES}/Order_Desk/Order_Desk.agent`]: ORDERS, [`${BUNDLES}/Other_Desk/Other_Desk.agent`]: other, "specs/desk.yaml": SPEC, "node_modules/a/a.agent": ORDERS };
  for (const [path, text] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), text);
  }
  return folder;
}

async function drop(app, folder) {
  const session = await app.page.context().newCDPSession(app.page);
  for (const type of ["dragEnter", "dragOver", "drop"]) await session.send("Input.dispatchDragEvent", { type, x: 600, y: 400, data: { items: [], files: [folder], dragOperationsMask: 1 } });
}

async function pick(app, folder) {
  await app.button("File").click();
  const [chooser] = await Promise.all([app.page.waitForEvent("filechooser"), app.page.getByRole("button", { name: "Open a folder" }).click()]);
  await chooser.setFiles(folder);
}

for (const bring of [drop, pick]) {
  test(`a project folder, by ${bring.name}, offers its bundles, and one opens with its spec`, async ({ app }) => {
    await app.open();
    await bring(app, project());
    const agents = app.page.getByRole("dialog").getByRole("listitem");
    await expect(agents).toHaveText([/^Order_Desk/, /^Other_Desk/]);
    await agents.first().click();
    await expect(app.page.getByText("Saved in this browser")).toBeVisible();
    await app.tab("Tests");
    await expect(app.page.getByRole("tabpanel", { name: "Tests" })).toContainText("1 passed");
  });
}

test("a bundle holds the latest edit byte for byte, lists its needs, and opens again", async ({ app, profile }) => {
  const script = `\ufeff${ORDERS.replaceAll("\n", "\r\n")}`;
  await app.openScript(script);
  await app.tab("Script");
  await app.editor.click();
  await app.press("Ctrl+End");
  await app.page.keyboard.type("# é");
  await app.button("File").click();
  await app.page.getByRole("button", { name: "Export a Salesforce bundle" }).click();
  for (const need of ["Find_Order", "orders@example.com"]) await expect(app.page.getByRole("region", { name: "Needs" })).toContainText(need);
  const [file] = await Promise.all([app.page.waitForEvent("download"), app.button("Download the bundle").click()]);
  await app.press("Escape");
  const [zip, other] = [readFileSync(await file.path()), await (await profile()).open()];
  await other.choose({ [file.suggestedFilename()]: zip });
  await expect(other.page.getByText("Saved in this browser")).toBeVisible();
  expect(await other.script()).toBe(await app.script());
  expect(await other.script()).toMatch(/^\ufeff#[^]*\r\n *# é$/);
  await other.choose({ "cut.zip": zip.subarray(0, 100) });
  await expect(other.page.getByRole("dialog")).toContainText("The zip was not opened");
});

test("a legacy agent's text is converted, from a file or pasted, with a list to review", async ({ app, profile }) => {
  const other = await (await profile()).open();
  await other.choose({ "agent.txt": LEGACY });
  await app.open();
  await app.paste(LEGACY);
  await app.button("Convert this legacy agent").click();
  for (const tab of [app, other]) {
    expect((await tab.download("Download the list"))[1]).toMatch(/^- \[ \] /);
    await tab.press("Escape");
    await expect(tab.console).toContainText("No errors");
    expect(await tab.script()).toContain("flow://Find_Parcel");
  }
});

test("every public legacy agent is converted and answers", async ({ app }) => {
  test.skip(!hasShared, "there is no ../shared");
  const legacy = join(ROOT, "../shared/legacy");
  const folders = readdirSync(legacy, { withFileTypes: true }).filter((entry) => entry.isDirectory());
  await app.open();
  await pick(app, legacy);
  await expect(app.page.getByRole("dialog").getByRole("listitem")).toHaveCount(folders.length);
  await app.press("Escape");
  for (const { name } of folders) {
    await pick(app, join(legacy, name));
    await expect(app.button("Download the list")).toBeVisible();
    await app.press("Escape");
    await expect(app.console).toContainText("No errors");
    await app.say("Hello, what can you do?");
    await expect(app.log.locator(".exchange .bubble.agent").first()).not.toBeEmpty();
    await expect(app.log.locator(".stopped")).toHaveCount(0);
  }
});
