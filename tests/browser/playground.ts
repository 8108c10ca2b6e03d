// The built page, as a person meets it. Any error, policy violation or request to another origin fails the test.
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test as base, expect } from "@playwright/test";
import { adapt } from "./firefox";
import { serve } from "./site";

export const ROOT = join(import.meta.dirname, "../..");
export const read = (path) => readFileSync(join(ROOT, path), "utf8");
export const hasShared = existsSync(join(ROOT, "../shared"));
export const ORDERS = read("static/examples/orders.agent");
export const named = (label) => ORDERS.replace('"Order Desk"', `"${label}"`);
/** Marks a test that runs in Firefox too. */
export const FIREFOX = { tag: "@firefox" };

/** `page` can be the frame of an embed too. */
export class Playground {
  constructor(page, url) {
    this.page = page;
    this.url = url;
    this.editor = page.getByRole("textbox", { name: "Script editor" });
    this.console = page.getByRole("region", { name: "Console" });
    this.log = page.getByRole("log", { name: "Conversation" });
    this.bubbles = this.log.locator(".bubble");
    this.trace = page.getByRole("tabpanel", { name: "Trace" });
    this.graph = page.getByRole("group", { name: "Graph of the agent" });
    this.canvas = page.getByRole("article");
    this.picker = page.locator("dialog.picker");
    this.suggestion = page.getByRole("listbox", { name: "Completions" }).getByRole("option", { selected: true });
    this.assistant = page.getByRole("region", { name: "Assistant" });
    this.notice = page.getByRole("alert");
    this.title = page.getByRole("heading", { level: 1 });
  }

  async open(fragment = "") {
    await this.page.goto(fragment.startsWith("http") ? fragment : this.url + fragment);
    await expect(this.title).toBeAttached();
    return this;
  }

  openScript(script) {
    return this.open(`#script=${encodeURIComponent(script)}`);
  }

  tab(name) {
    return this.page.getByRole("tab", { name, exact: true }).click();
  }

  button(name) {
    return this.page.getByRole("button", { name, exact: true });
  }

  part(name) {
    return this.page.getByRole("treeitem", { name, exact: true });
  }

  /** A block of the canvas. */
  block(name) {
    return this.canvas.getByRole("group", { name, exact: true });
  }

  field(name, within = this.canvas) {
    return within.getByRole("textbox", { name, exact: true });
  }

  /** The fields of instructions, in the order of the page. By role, those with a shadow root would come last. */
  prose(within = this.canvas) {
    return within.locator(".prose .field");
  }

  /** Answers one menu after another, by typing and Enter. */
  async pick(...answers) {
    for (const answer of answers) {
      await expect(this.picker.getByRole("combobox")).toBeFocused();
      await expect(this.picker.getByRole("combobox")).toHaveValue("");
      await this.page.keyboard.type(answer);
      await this.page.keyboard.press("Enter");
    }
  }

  async press(...keys) {
    for (const key of keys) await this.page.keyboard.press(key.replace("Ctrl", "ControlOrMeta"));
  }

  /** Replaces the whole script, through the clipboard. */
  async paste(text) {
    await this.tab("Script");
    await this.editor.click();
    await this.page.evaluate((copied) => navigator.clipboard.writeText(copied), text);
    await this.page.keyboard.press("ControlOrMeta+a");
    await this.page.keyboard.press("ControlOrMeta+v");
  }

  async say(...messages) {
    for (const message of messages) {
      await this.page.getByRole("textbox", { name: "Message", exact: true }).fill(message);
      await this.page.keyboard.press("Enter");
    }
  }

  async ask(request) {
    await this.page.getByRole("textbox", { name: "Ask the assistant" }).fill(request);
    await this.page.keyboard.press("Enter");
  }

  /** With `choices` as the names of checkboxes, and whether each is on. */
  async share(choices = {}) {
    await this.button("Share").click();
    for (const [name, isOn] of Object.entries(choices)) await this.page.getByRole("checkbox", { name: new RegExp(`^${name}`) }).setChecked(isOn);
    const link = await this.link();
    await this.page.keyboard.press("Escape");
    return link;
  }

  async link(name = "Link") {
    const field = this.page.getByRole("textbox", { name, exact: true });
    await expect(field).toBeEnabled();
    return field.inputValue();
  }

  /** The name and text of the file that a button downloads. */
  async download(button) {
    const [file] = await Promise.all([this.page.waitForEvent("download"), this.page.getByRole("button", { name: button }).click()]);
    const text = readFileSync(await file.path(), "utf8");
    // Firefox would give the next file of this name another.
    await file.delete();
    return [file.suggestedFilename(), text];
  }

  /** The script, byte for byte. */
  async script() {
    await this.button("File").click();
    return (await this.download("Download the script"))[1];
  }

  /** Picks files, given by name, as the user would. */
  async choose(files) {
    await this.button("File").click();
    const [chooser] = await Promise.all([this.page.waitForEvent("filechooser"), this.page.getByRole("button", { name: "Open a file" }).click()]);
    await chooser.setFiles(Object.entries(files).map(([name, contents]) => ({ name, mimeType: "", buffer: Buffer.from(contents) })));
  }

  async drafts() {
    await this.button("Drafts").click();
    const titles = await this.page.locator("#drafts .row > :first-child").evaluateAll((rows) => rows.map((row) => row.firstChild.textContent));
    await this.page.keyboard.press("Escape");
    return titles;
  }
}

export const test = base.extend({
  browser: [
    ({ browser, channel }, use) => {
      if (channel === "moz-firefox") adapt(browser);
      return use(browser);
    },
    { scope: "worker" },
  ],
  site: [
    // oxlint-disable-next-line no-empty-pattern -- Playwright reads the pattern to see what a fixture needs.
    async ({}, use) => {
      const site = await serve(join(ROOT, "dist"));
      await use(site);
      site.close();
    },
    { scope: "worker" },
  ],
  /** The other servers that a test has set up. */
  // oxlint-disable-next-line no-empty-pattern -- As above.
  origins: async ({}, use) => use([]),
  /** Makes a browser profile of its own. `expected` matches the errors that it may log. */
  profile: async ({ browser, browserName, site, origins }, use) => {
    const [faults, contexts] = [[], []];
    const permissions = browserName === "chromium" ? ["clipboard-read", "clipboard-write"] : [];
    await use(async ({ expected = /$^/, ...options } = {}) => {
      const context = await browser.newContext({ permissions, serviceWorkers: "block", ...options });
      contexts.push(context);
      context.on("weberror", (error) => expected.test(error.error().message) || faults.push(error.error().stack));
      context.on("console", (message) => message.type() === "error" && !expected.test(message.text()) && faults.push(message.text()));
      context.on("request", (request) => [site.url, ...origins].some((own) => request.url().startsWith(own)) || faults.push(request.url()));
      const tab = async () => Object.assign(new Playground(await context.newPage(), site.url), { newTab: tab });
      return tab();
    });
    await Promise.all(contexts.map((context) => context.close()));
    expect(faults).toEqual([]);
  },
  app: async ({ profile }, use) => use(await profile()),
});

export { expect };
