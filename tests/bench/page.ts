// The page in Chromium: a cold load, typing, and a long chat.
import { chromium } from "@playwright/test";
import { launchOptions, serve } from "../browser/site";
import { largestScripts, quantile, rounded, SHAPES } from "./inputs";

const WORDS = " and then some more words to type in".repeat(2);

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
  const scripts = { "150 kB of subagents": SHAPES.subagents(150_000), "of variables": SHAPES.variables(150_000), "of actions": SHAPES.actions(150_000), ...largestScripts(3) };
  const canvas = {};
  for (const [name, script] of Object.entries(scripts)) canvas[name] = await browsing((await open(script))[0]);
  console.log("The canvas, in ms");
  console.table(canvas);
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
  await page.getByRole("treeitem", { name: "Router" }).click();
  await page.getByRole("textbox", { name: "Script editor" }).getByText("Choose the subagent").click();
  await page.keyboard.press("End");
  return keystrokes(page);
}

/** Types where the focus is, and closes the page. */
async function keystrokes(page) {
  const [measure, keys] = [await meter(page), []];
  for (const letter of WORDS) keys.push(await measure(() => page.keyboard.type(letter)));
  const pause = await measure(() => {}, 800);
  const delay = await toDiagnostics(page);
  await page.close();
  return { "to diagnostics": rounded(delay), keystroke: rounded(quantile(keys, 0.5)), "95th percentile": rounded(quantile(keys, 0.95)), "after a pause": rounded(pause) };
}

/** From a key going down to the console showing its effect: a slip is made and mended in turn. */
async function toDiagnostics(page) {
  await page.keyboard.insertText(" {!@system_variables.user_input or None}");
  await page.keyboard.press("ArrowLeft");
  await page.evaluate(() => {
    let pressed;
    window.delays = [];
    addEventListener("keydown", ({ timeStamp }) => (pressed = timeStamp), true);
    const note = () => (window.delays.push(performance.now() - pressed), (pressed = NaN));
    new MutationObserver(note).observe(document.querySelector(".console"), { subtree: true, childList: true, characterData: true });
  });
  for (let round = 0; round < 30; round++) await page.keyboard.press(round % 2 ? "Backspace" : "x", { delay: 60 });
  return quantile(await page.evaluate(() => window.delays.filter(Number.isFinite)), 0.5);
}

/** Clicks, and gives the time until the next frame has been painted. */
function untilPainted(element) {
  const start = performance.now();
  element.click();
  return new Promise((resolve) => requestAnimationFrame(() => scheduler.postTask(() => resolve(performance.now() - start), { priority: "user-blocking" })));
}

/** Opens up to 40 pages, and types into the longest instructions among them. */
async function browsing(page) {
  const [measure, opens, wholes] = [await meter(page), [], []];
  const items = page.locator('[role="treeitem"][aria-level="1"]');
  const count = Math.min(await items.count(), 40);
  const open = (index) => items.nth(index).evaluate((item) => item.click());
  await open(3);
  await page.locator(".field.formatted").first().hover();
  await page.locator(".sheet .cm-editor").first().waitFor();
  await page.mouse.move(0, 0);
  let [longest, most] = [0, 0];
  for (let index = count - 1; index >= 0; index--) {
    const item = await items.nth(index).elementHandle();
    wholes.push(await measure(async () => opens.push(await item.evaluate(untilPainted)), 200));
    const length = await page.evaluate(() => Math.max(0, ...[...document.querySelectorAll(".prose .field")].map((field) => (field.shadowRoot ?? field).textContent.length)));
    if (length > most) [longest, most] = [index, length];
  }
  await open(most > 0 ? longest : 6);
  await page.locator(most > 0 ? ".prose .field" : ".field.formatted").first().click();
  const opening = { "open a page": quantile(opens, 0.5), slowest: quantile(opens, 1), "slowest, all work": quantile(wholes, 1) };
  return { ...Object.fromEntries(Object.entries(opening).map(([name, time]) => [name, rounded(time)])), ...(await keystrokes(page)) };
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
