// The page in Chromium: a cold load, typing, and a long chat.
import { chromium } from "@playwright/test";
import { launchOptions, serve } from "../browser/site";
import { quantile, rounded, SHAPES } from "./inputs";

export async function measurePage() {
  const [site, browser] = await Promise.all([serve("dist"), chromium.launch(launchOptions)]);
  const open = async (script, prepare = async () => {}) => {
    const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
    await prepare(page);
    await page.goto(site.url + (script ? `#script=${encodeURIComponent(script)}` : ""), { waitUntil: "commit" });
    const shown = await page.waitForFunction(() => document.querySelector(".console") && performance.now());
    return [page, await shown.jsonValue()];
  };
  await (await open())[0].close();
  const [cold, loaded] = await open("", throttle);
  await cold.close();
  console.log(`\nPage: cold load to diagnostics at 10 Mbit/s and 40 ms: ${rounded(loaded)} ms`);
  const table = {};
  for (const bytes of [7_000, 150_000, 1_000_000]) table[`${bytes / 1000} kB`] = await typing((await open(SHAPES.subagents(bytes)))[0]);
  console.table(table);
  await chatting((await open())[0]);
  await browser.close();
  site.close();
}

async function throttle(page) {
  const session = await page.context().newCDPSession(page);
  await session.send("Network.emulateNetworkConditions", { offline: false, latency: 40, downloadThroughput: 1_250_000, uploadThroughput: 1_250_000 });
}

/** The main thread's time for `act` and for whatever follows it within `wait`, in milliseconds. */
async function busy(page, session, act, wait) {
  const spent = async () => (await session.send("Performance.getMetrics")).metrics.find(({ name }) => name === "TaskDuration").value;
  const before = await spent();
  await act();
  await page.waitForTimeout(wait);
  return ((await spent()) - before) * 1000;
}

async function meter(page) {
  const session = await page.context().newCDPSession(page);
  await session.send("Performance.enable", { timeDomain: "threadTicks" });
  return (act, wait = 40) => busy(page, session, act, wait);
}

async function typing(page) {
  await page.getByRole("tab", { name: "Side by side" }).click();
  await page.getByText("# The gate is logic").click();
  await page.keyboard.press("End");
  const [measure, keys] = [await meter(page), []];
  for (const letter of " and then some more words to type in".repeat(2)) keys.push(await measure(() => page.keyboard.type(letter)));
  const pause = await measure(() => {}, 800);
  await page.close();
  return { "keystroke, median ms": rounded(quantile(keys, 0.5)), "95th percentile": rounded(quantile(keys, 0.95)), "after a pause": rounded(pause) };
}

async function chatting(page) {
  const measure = await meter(page);
  await page.getByRole("textbox", { name: "Message", exact: true }).click();
  const turns = [];
  for (let turn = 0; turn < 520; turn++) {
    await page.keyboard.insertText(turn === 1 ? "ana@example.com, postcode 94105" : `Where is my order A-${1000 + turn}?`);
    const send = () => page.keyboard.press("Enter");
    if (turn < 20 || turn >= 500) turns.push(await measure(send));
    else await send();
  }
  const [early, late] = [turns.slice(0, 20), turns.slice(20)].map((times) => rounded(quantile(times, 0.5)));
  console.log(`A turn in the page, median: ${early} ms at first, ${late} ms after 500 turns`);
}
