// Flows: the canvas that builds them, and the chat that runs them.
import { expect, FIREFOX, hasShared, read, test } from "./playground";

const SHIPPING = read("static/examples/shipping-risk.agent");
const TRIAGE = read("tests/fixtures/flows/triage.agent");

const node = (app, name) => app.graph.getByRole("button", { name, exact: true });
const link = (app, from, to) => app.graph.getByRole("button", { name: `Add between ${from} and ${to}` }).first();
const inPage = (app, name, within = app.canvas) => within.getByRole("button", { name, exact: typeof name === "string" });

async function drag(app, source, target) {
  await target.scrollIntoViewIfNeeded();
  await source.hover();
  await app.page.mouse.down();
  const box = await target.boundingBox();
  await app.page.mouse.move(box.x + box.width / 2, box.y + box.height / 2, { steps: 4 });
  await app.page.mouse.up();
}

const add = (app, activity, from, to) => drag(app, app.page.getByRole("group", { name: /^Activities/ }).getByRole("button", { name: activity }), link(app, from, to));

async function rename(app, old, name) {
  await node(app, old).dblclick();
  await expect(app.field("Name of the block", app.graph)).toBeFocused();
  await app.page.keyboard.type(name);
  await app.press("Enter");
}

async function write(app, field, text) {
  await field.click();
  await app.press("Ctrl+a");
  await app.page.keyboard.insertText(text);
}

async function choose(app, button, ...answers) {
  await button.click();
  await app.pick(...answers);
}

test("the shipping risk flow is built from nothing on the canvas, and runs", async ({ app, profile }) => {
  test.slow();
  await app.open();
  await app.button("New").click();
  await app.button("Start a flow").click();

  await add(app, "Agent", "Start", "End");
  await rename(app, "Agent Block", "survey");
  await write(app, app.prose().first(), "Consult supply_chain, and then give the outlook.\nIt is severe with a storm.\nIt is calm by road.");
  await app.button("Expand").click();
  await expect(app.graph).toBeHidden();
  await write(app, app.field("Temperature"), "0");
  await app.button("Show the flow").click();
  await choose(app, inPage(app, "Add a field"), "order_id");
  await choose(app, inPage(app, "Add a field"), "outlook");
  await choose(app, inPage(app, "Add a setting", app.block("outlook")), "Allowed values");
  await write(app, app.field("Allowed values"), '["calm", "unsettled", "severe"]');
  await app.press("Enter");
  await choose(app, inPage(app, "Add an agent or a tool"), "Define a new", "supply_chain");
  await choose(app, inPage(app, "Add an agent or a tool", app.block("supply_chain")), "Define a new", "ports");
  await expect(app.block("ports")).toContainText("is determined by the agent");
  await choose(app, inPage(app, "Add an agent or a tool", app.block("ports")), "port_status");

  await add(app, "Tool", "Survey", "End");
  await app.pick("get_order");
  await choose(app, inPage(app, "Add an input"), "order_id");
  await node(app, "Get Order").click();
  await choose(app, inPage(app, "order_id: Not given"), "survey.output.order_id");

  await add(app, "Python", "Get Order", "End");
  await rename(app, "Python Block", "score");
  await write(app, app.field("Name", app.block("text")), "outlook");
  await app.press("Enter");
  await choose(app, inPage(app, /^outlook: /), "survey.output.outlook");
  await write(app, app.field("Name", app.block("words")), "advice");
  await app.press("Enter");
  await choose(app, inPage(app, "Type: number"), "string");
  for (const input of ["amount", "days_left"]) {
    await choose(app, inPage(app, "Add an input"), input);
    await choose(app, inPage(app, "Type: string", app.block(input)), "number");
    await choose(app, inPage(app, `${input}: Not given`), `@executor.get_order.output.${input}`);
  }
  await choose(app, inPage(app, "Add an output"), "method");
  await write(app, app.field("Code"), SHIPPING.match(/code: \|\n([^]*?)\n\n    book_shipping/)[1].replace(/^ {12}/gm, ""));
  for (const output of ["advice", "method"]) await choose(app, inPage(app, `Store ${output}: Select variable`), "");

  await add(app, "Message", "Score", "End");
  await rename(app, "Message Block", "recommend");
  await choose(app, inPage(app, /^State: /), "TASK_STATE_INPUT_REQUIRED");
  await choose(app, inPage(app, "Change Text"), '@variables.advice + " Shall I book it?"');

  await add(app, "Router", "Recommend", "End");
  await app.pick('startswith(@request.payload.message.parts[0].text, "Yes")');
  await rename(app, "Router Block", "approved");
  await choose(app, app.graph.getByRole("button", { name: "Add between Approved and End" }).last(), "Lead elsewhere", "A new end");
  await write(app, app.field("Text"), "Nothing was booked.");
  await add(app, "Tool", "Approved", "End");
  await app.pick("book_shipping");
  await node(app, "End").click();
  await choose(app, inPage(app, /^Text: /), '"Booked, with " + @variables.method + " shipping."');
  await expect(app.console).toContainText("No errors");

  await app.say("Order B-2210 goes by sea in a storm");
  await expect(app.bubbles.last()).toHaveText("The risk is 71 of 100, so I recommend expedited shipping. Shall I book it?");
  await expect(app.graph.locator(".vertex.taken")).toHaveText([/Start/, /Survey/, /Supply Chain/, /Ports/, /Get Order/, /Score/, /Recommend/]);
  await app.say("Yes");
  await expect(app.bubbles.last()).toHaveText("Booked, with expedited shipping.");
  const colleague = await (await profile()).open(await app.share());
  await expect(colleague.bubbles).toHaveText(await app.bubbles.allTextContents());
});

test("blocks are moved, connected and deleted by pointer and by keyboard, and each step undoes", FIREFOX, async ({ app }) => {
  await app.openScript(TRIAGE);
  await app.button("Fit the graph").click();
  await drag(app, node(app, "Open"), link(app, "Sort", "Desk"));
  await expect(link(app, "Post", "Sort")).toBeAttached();
  await expect(link(app, "Open", "Desk")).toBeAttached();
  await node(app, "Open").focus();
  await app.press("Alt+ArrowUp");
  expect(await app.script()).toBe(TRIAGE);

  await node(app, "Thanks").click();
  await drag(app, node(app, "Thanks").locator(".port"), node(app, "Accounts"));
  await expect(link(app, "Thanks", "Accounts")).toBeAttached();
  await node(app, "Thanks").focus();
  await app.press("Delete");
  await expect(node(app, "Thanks")).toHaveCount(0);
  await expect(app.console).toContainText("No errors");
  await app.press("Ctrl+z", "Ctrl+z");
  expect(await app.script()).toBe(TRIAGE);
});

test("a drag that is called off, or let go outside the flow, changes nothing", FIREFOX, async ({ app }) => {
  await app.openScript(TRIAGE);
  await drag(app, app.button("Python"), app.log);
  await app.button("Agent").hover();
  await app.page.mouse.down();
  await link(app, "Post", "Open").hover({ force: true });
  await app.press("Escape");
  await app.page.mouse.up();
  expect(await app.script()).toBe(TRIAGE);
});

test("another seed draws again, and a failed call is retried in the trace", async ({ app }) => {
  await app.openScript(TRIAGE.replace('"small"', '"small"\n    temperature: 2\n    retry_count: 1'));
  await app.say("A fine on a novel, and an invoice");
  await app.tab("Variables");
  const replies = new Set();
  for (let seed = 1; seed < 12; seed++) {
    await app.button("Next seed").click();
    await expect(app.page.getByText(`The mock samples from seed ${seed}.`)).toBeVisible();
    replies.add(await app.bubbles.nth(1).textContent());
  }
  expect([...replies].toSorted()).toEqual(["This is a stand-in result from catalogue.", "This is a stand-in result from treasurer."]);
  await app.tab("Trace");
  await app.trace.getByRole("button", { name: "Override" }).first().click();
  await app.page.getByRole("radio", { name: /^Fail/ }).check();
  await app.button("Decide").click();
  await expect(app.trace).toContainText("The model call failed: No answer. Retry 1 of 1.");
  await expect(app.bubbles.nth(1)).toContainText("stand-in result");
});

for (const [file, message, reply] of [
  ["it-help-investigation", "Ticket 4711: the VPN is down for the entire office", /^Ticket 4711 has been escalated/],
  ["agentfabric-customer-support-netwrok", "I was charged twice on my invoice", /billing_agent/],
]) {
  test(`the public flow ${file} runs to its end`, async ({ app }) => {
    test.skip(!hasShared, "There is no ../shared");
    await app.openScript(read(`../shared/flows/${file}.agent`));
    await expect(app.console).toContainText("No errors");
    await app.say(message);
    await expect(app.bubbles.nth(1)).toHaveText(reply);
    await app.tab("Variables");
    await expect(app.page.getByRole("textbox", { name: "task.state" })).toHaveValue("TASK_STATE_COMPLETED");
  });
}
