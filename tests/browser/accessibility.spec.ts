import { AxeBuilder } from "@axe-core/playwright";
import { expect, ORDERS, test } from "./playground";

const FLAWED = ORDERS.replace("{!@actions.verify}.", "{!@actions.verfy}.\n              # Tone\n              - **Kind**").replace("subagent refunds:", "topic refunds:").replace('== "shipped":', "== :");

for (const colorScheme of ["light", "dark"]) {
  test(`axe finds nothing in any pane, in the ${colorScheme} theme`, async ({ profile }) => {
    test.slow();
    const app = await (await profile({ colorScheme })).openScript(FLAWED);
    const check = (state) =>
      test.step(state, async () => {
        // Reading the style sheets again is a request that the page's policy forbids.
        const { violations } = await new AxeBuilder({ page: app.page }).options({ preload: false }).analyze();
        expect.soft(violations.flatMap(({ id, nodes }) => nodes.map(({ html, failureSummary }) => `${id}: ${html.slice(0, 200)} ${failureSummary}`)), state).toEqual([]);
      });
    await check("overview");
    await app.say("Where is my order A-1042?", "ana@example.com, postcode 94105");
    await app.part("Identity").click();
    for (const name of ["verify", "Verify_Customer", "email"]) await app.canvas.getByRole("button", { name: `Contents of ${name}`, exact: true, expanded: false }).first().click();
    await app.trace.getByText("Prompt and tools").first().click();
    await check("a subagent, and the trace");
    await app.prose().click();
    await app.page.keyboard.type(" @");
    await expect(app.suggestion).toBeVisible();
    await check("a list of resources");
    await app.press("Escape");
    await app.button("Add").click();
    await check("a menu");
    await app.press("Escape");
    await app.part("Variables").click();
    await app.tab("Variables");
    await check("variables");
    await app.part("Tracking").click();
    await app.tab("Side by side");
    await app.tab("Mocks");
    await app.page.getByRole("tabpanel", { name: "Mocks" }).getByRole("button", { name: /Find_Order/ }).click();
    await check("both views, and the mocks");
    await app.paste(ORDERS);
    await app.button("JSON").click();
    await app.button("Find and replace").click();
    await expect(app.page.getByRole("textbox", { name: "Compiled JSON" })).toContainText("Order_Desk");
    await check("the script, its search and its JSON");
    for (const name of ["Keyboard shortcuts", "Share", "Examples", "Lessons", "Versions", "File"]) {
      await app.button(name).click();
      await expect(app.page.getByText(/^(Loading|Making the link)…$/)).toHaveCount(0);
      await check(name);
      await app.press("Escape");
    }
    await app.tab("Canvas");
    await app.button("New").click();
    await check("an empty script");
    await app.open("#lesson=5");
    await app.page.getByText("Hint 3").click();
    await expect(app.page.getByRole("region", { name: "Checks" })).toContainText("Expected");
    await app.say("I am zora@shop.io");
    await app.tab("Tests");
    await app.button("Keep this conversation as a test").click();
    await check("a lesson, and the tests");
    await app.button("Versions").click();
    await app.button("Commit version").click();
    await app.page.getByRole("button", { name: /^Version 1/ }).click();
    await expect(app.page.getByRole("group", { name: "Changes" })).toContainText("+config");
    await check("a version");
    await app.press("Escape");
    await app.button("Share").click();
    await app.button("Replace them").click();
    await app.link();
    await check("private data");
  });
}
