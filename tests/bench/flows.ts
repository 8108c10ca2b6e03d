// Long flows, through the package, the command and the page.
import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { chromium } from "@playwright/test";
import { launchOptions, serve } from "../browser/site";
import { flow, race, rounded } from "./inputs";

export async function measureFlows() {
  const ours = await import(pathToFileURL(resolve("pkg/tableread.js")).href);
  ours.initSync({ module: readFileSync("pkg/tableread_bg.wasm") });
  const [site, browser] = await Promise.all([serve("dist"), chromium.launch(launchOptions)]);
  const table = {};
  // The page gets it in a link, and Chromium takes none over 2 MB.
  for (const bytes of [7_000, 150_000, 1_000_000]) {
    const input = flow(bytes);
    const command = (line) => () => {
      const { status } = spawnSync("target/release/tableread", line.split(" "), { input, stdio: ["pipe", "ignore", "inherit"] });
      if (status !== 0) throw new Error(`tableread ${line} failed`);
    };
    const turn = () => {
      const conversation = new ours.Conversation(input);
      conversation.say("Hello");
      conversation.free();
    };
    const works = { "package, check": () => ours.check(input), "package, turn": turn, "command, check": command("check -"), "command, turn": command("run - --say Hello") };
    const times = race(3, ...Object.values(works)).map(rounded);
    const row = Object.fromEntries(Object.keys(works).map((name, index) => [name, times[index]]));
    table[`${bytes / 1000} kB`] = { ...row, ...(await inPage(await browser.newPage(), site.url, input)) };
  }
  console.log("\nFlows: milliseconds, by the size of the script");
  console.table(table);
  await browser.close();
  site.close();
}

async function inPage(page, url, script) {
  await page.goto(`${url}#script=${encodeURIComponent(script)}`, { waitUntil: "commit" });
  const shown = await page.waitForFunction(() => document.querySelector(".console") && performance.now());
  await page.getByRole("textbox", { name: "Message", exact: true }).fill("Hello");
  const start = performance.now();
  await page.keyboard.press("Enter");
  await page.getByRole("log", { name: "Conversation" }).getByText("All done").first().waitFor();
  const times = { "page, open": rounded(await shown.jsonValue()), "page, turn": rounded(performance.now() - start) };
  await page.close();
  return times;
}
