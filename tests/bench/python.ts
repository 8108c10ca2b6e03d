// Python in the page: from sending a message to seeing what came of it.
import { readFileSync } from "node:fs";
import { chromium, type Page } from "@playwright/test";
import { launchOptions, serve } from "../browser/site";
import { quantile, rounded } from "./inputs";

const PARCEL: string = readFileSync("crates/python/tests/parcel.agent", "utf8");

export async function measurePython(): Promise<void> {
  const [site, browser] = await Promise.all([serve("dist"), chromium.launch(launchOptions)]);
  const times: Record<string, number[]> = { "first result": [], "a later one": [], "an endless loop": [] };
  for (let round = 0; round < 5; round++) {
    const page: Page = await browser.newPage();
    await page.goto(`${site.url}#script=${encodeURIComponent(PARCEL)}`);
    for (const [name, message] of [["first result", "4"], ["a later one", "5"], ["an endless loop", "0"]]) times[name].push(await turn(page, message));
    await page.close();
  }
  console.log("\nPython in the page, served from this machine: median ms");
  console.table(Object.fromEntries(Object.entries(times).map(([name, all]) => [name, rounded(quantile(all, 0.5))])));
  await browser.close();
  site.close();
}

async function turn(page: Page, message: string): Promise<number> {
  const box = page.getByRole("textbox", { name: "Message", exact: true });
  await box.fill(message);
  return box.evaluate((field: HTMLElement): Promise<number> => new Promise((resolve) => {
    const [start, footings] = [performance.now(), document.getElementsByClassName("footing")];
    const before: number = footings.length;
    new MutationObserver(() => footings.length > before && resolve(performance.now() - start)).observe(document.body, { subtree: true, childList: true });
    field.dispatchEvent(new KeyboardEvent("keydown", { key: "Enter", bubbles: true }));
  }));
}
