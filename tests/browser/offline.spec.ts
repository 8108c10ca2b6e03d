import { cpSync, readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, ROOT, test } from "./playground";
import { serve } from "./site";

const DIST = join(ROOT, "dist");
const kept = (app) => app.page.evaluate(async () => (await caches.keys()).map((name) => name.split(" ").at(-1)));

async function visit(profile, origins) {
  const site = await serve(DIST);
  origins.push(site.url);
  const app = await (await profile({ serviceWorkers: "allow" })).open(site.url);
  await app.page.waitForFunction(() => navigator.serviceWorker.controller);
  return [site, app];
}

/** The same site as another build. */
function rebuilt(name) {
  const [folder, old] = [test.info().outputPath(name), readdirSync(DIST).find((entry) => entry.startsWith("build-"))];
  cpSync(DIST, folder, { recursive: true });
  renameSync(join(folder, old), join(folder, name));
  for (const file of ["index.html", "offline.js"]) writeFileSync(join(folder, file), readFileSync(join(DIST, file), "utf8").replaceAll(old, name));
  return folder;
}

const buildsOf = (app) => app.page.evaluate(() => [...new Set(performance.getEntriesByType("resource").map(({ name }) => name.match(/build-\w+/)?.[0]))]);
const update = (app) => app.page.evaluate(async () => {
  const { installing } = await (await navigator.serviceWorker.getRegistration()).update();
  while (!["activated", "redundant", undefined].includes(installing?.state)) await new Promise((resolve) => setTimeout(resolve, 50));
});

/** Uses each file that loads on demand. */
async function useEverything(app) {
  await app.button("Examples").click();
  await app.page.getByRole("button", { name: /^Bike Hire/ }).click();
  await app.tab("Script");
  await expect(app.editor).toContainText("Bike_Hire");
  expect(await app.share()).toContain("#v2=");
  await app.button("Lessons").click();
  await app.page.getByRole("button", { name: /Conditions/ }).click();
  await expect(app.page.getByRole("region", { name: "Checks" })).toContainText("Fails");
}

test("after one visit, everything works with the server gone", async ({ profile, origins }) => {
  const [site, app] = await visit(profile, origins);
  await (await app.page.context().newCDPSession(app.page)).send("Network.clearBrowserCache");
  site.close();
  await useEverything(await (await app.newTab()).open(site.url));
});

test("a new deployment takes over whole, while an open tab keeps the old one", async ({ profile, origins }) => {
  const [site, old] = await visit(profile, origins);
  const [first] = await kept(old);
  site.folder = rebuilt("build-second");
  const fresh = await (await old.newTab()).open(site.url);
  await update(fresh);
  for (const [app, build] of [[fresh, "build-second"], [old, first]]) {
    await useEverything(app);
    expect(await buildsOf(app)).toEqual([build]);
  }
  site.folder = rebuilt("build-third");
  await update(fresh);
  await expect.poll(() => kept(fresh)).toEqual(["build-second", "build-third"]);
  site.close();
  await fresh.page.reload();
  await useEverything(fresh);
  expect(await buildsOf(fresh)).toEqual(["build-third"]);
});

test("a deployment that is half done does not replace the kept one", async ({ profile, origins }) => {
  const [site, app] = await visit(profile, origins);
  const [first] = await kept(app);
  site.folder = rebuilt("build-half");
  rmSync(join(site.folder, "build-half/editor.js"));
  await update(app);
  site.close();
  await app.page.reload();
  await useEverything(app);
  expect(await buildsOf(app)).toEqual([first]);
});
