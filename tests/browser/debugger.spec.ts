import { expect, ORDERS, test } from "./playground";

const OPENING = ["Where is my order A-1042?", "ana@example.com, postcode 94105"];

async function chatting(app, script = ORDERS) {
  await app.openScript(script);
  await app.say(...OPENING);
  await expect(app.bubbles).toHaveCount(5);
}

async function mocks(app, name) {
  await app.tab("Mocks");
  const section = app.page.getByRole("group", { name, exact: true });
  await section.getByRole("button", { name }).click();
  return section;
}

async function enter(field, text) {
  await field.fill(text);
  await field.press("Enter");
}

test("a decision shows its reason and runners-up, and an override replays from there", async ({ app, profile }) => {
  await chatting(app);
  const decision = app.trace.getByRole("listitem").filter({ hasText: "The model called go_to_tracking" });
  await expect(decision).toContainText(/It matches “order”.*Runners-up: go_to_refunds \d+%.*Hidden by a filter: go_to_identity/);
  await decision.getByRole("button", { name: "Override" }).click();
  await app.page.getByRole("radio", { name: "go_to_refunds" }).check();
  await app.button("Decide").click();
  await expect(app.bubbles.last()).toContainText("Shall I go ahead");
  await expect(app.trace).toContainText("Decided by a person. The mock would call go_to_tracking.");
  const colleague = await (await profile()).open(await app.share());
  await expect(colleague.bubbles).toHaveText(await app.bubbles.allTextContents());
});

test("in manual mode the user sees the prompt and makes every decision", async ({ app }) => {
  await app.open();
  await app.page.getByRole("switch", { name: "Be the model" }).click();
  await app.say("Hello, I am ana@example.com");
  await app.log.getByText("Prompt and tools").click();
  await expect(app.log).toContainText("The customer must be identified before anything else.");
  await expect(app.log).toContainText("go_to_refunds: needs @variables.verified @variables.verified = False");
  await app.page.getByRole("radio", { name: "go_to_identity" }).check();
  await app.button("Decide").click();
  await app.page.reload();
  await app.page.getByRole("radio", { name: "verify" }).check();
  await expect(app.log.getByRole("textbox", { name: "email" })).toHaveValue("ana@example.com");
  await app.log.getByRole("textbox", { name: "postcode" }).fill("94105");
  await app.button("Decide").click();
  await expect(app.trace).toContainText('in  postcode = "94105"');
  await app.page.getByRole("radio", { name: "Reply to the user" }).check();
  await app.page.getByRole("textbox", { name: "Reply" }).fill("Found you.");
  await app.button("Decide").click();
  await expect(app.bubbles.last()).toHaveText("Found you.");
  await expect(app.button("Send")).toBeEnabled();
});

test("an action can fail, answer by rule, and answer differently each time", async ({ app }) => {
  await chatting(app);
  const form = await mocks(app, "Find_Order");
  await form.getByRole("combobox", { name: "Answers with" }).selectOption("A failure");
  await expect(app.bubbles.last()).toContainText("did not work: The service did not answer");

  await form.getByRole("button", { name: "Add a later result" }).click();
  await enter(form.getByRole("group", { name: "Call 2 and later" }).getByRole("textbox", { name: "status" }), "packed");
  await form.getByRole("button", { name: "Add a rule" }).click();
  const rule = form.getByRole("group", { name: "When the inputs include" });
  await enter(rule.getByRole("textbox", { name: "order_number" }), "B-200");
  await enter(rule.getByRole("textbox", { name: "status" }), "lost at sea");
  await app.say("Where is order B-200?");
  await expect(app.bubbles.last()).toContainText("lost at sea");
  await app.say("Where is order C-300?");
  await expect(app.bubbles.last()).toContainText("packed");

  await form.getByRole("button", { name: "Reset" }).click();
  await expect(app.log).not.toContainText("did not work");
});

test("context is set before the chat, and any variable between turns", async ({ app }) => {
  const script = ORDERS.replace("variables:\n", "variables:\n    visits: linked number\n        source: @MessagingSession.Visits\n");
  await app.openScript(script.replace("| The customer must", "| After {!@variables.visits} visits, the customer must"));
  const visits = (await mocks(app, "Conversation context")).getByRole("textbox", { name: "visits" });
  await enter(visits, "many");
  expect(await visits.evaluate((input) => input.validationMessage)).toContain("Write a number");
  await enter(visits, "7");
  await app.say("Hello");
  await app.tab("Trace");
  await app.trace.getByText("Prompt and tools").first().click();
  await expect(app.trace).toContainText("After 7 visits");
  await app.tab("Variables");
  await app.page.getByRole("combobox", { name: "verified" }).selectOption("True");
  await app.say(OPENING[0]);
  await expect(app.bubbles.last()).toContainText("shipped");
});

test("rewinding takes a message back and keeps the old course as a branch", async ({ app }) => {
  await chatting(app);
  const before = await app.bubbles.allTextContents();
  await app.button("Rewind to this message").last().click();
  await expect(app.bubbles).toHaveText(before.slice(0, 3));
  await expect(app.page.getByRole("textbox", { name: "Message" })).toHaveValue(OPENING[1]);
  await app.say("I want to talk to a person");
  await expect(app.log).toContainText("Handed over");
  await app.page.reload();
  await app.button("Branches").click();
  await app.page.getByRole("button", { name: /^ana@example.com.*2 turns/ }).click();
  await expect(app.bubbles).toHaveText(before);
});

test("an edit replays the conversation and marks the first step that differs", async ({ app }) => {
  await chatting(app);
  await app.paste(ORDERS.replace("= @outputs.is_verified", "= False"));
  await app.log.getByRole("button", { name: "First change" }).click();
  await expect(app.trace.locator(".differs")).toContainText(/False → False.*Before: Set verified\s+False → True/);
  await expect(app.editor.locator(".cm-activeLine")).toContainText("set @variables.verified = False");
  await expect(app.log).not.toContainText("shipped");
  await app.editor.press("ControlOrMeta+z");
  await expect(app.bubbles.last()).toContainText("shipped");
  await expect(app.log).not.toContainText("First change");
});

test("stepping moves the lit path and the variables with it", async ({ app }) => {
  await chatting(app);
  await expect(app.graph.locator(".vertex.taken")).toHaveText([/Router/, /Identity/, /Tracking/]);
  await app.tab("Side by side");
  await app.trace.getByRole("button", { name: /^Set verified/ }).click();
  await expect(app.editor.locator(".tr-taken").last()).toContainText("set @variables.verified");
  await app.tab("Variables");
  const verified = app.page.getByRole("row", { name: /^verified/ }).getByRole("cell");
  await expect(verified).toHaveText("Truewas False");
  await app.button("Previous step").click();
  await expect(verified).toHaveText("False");
  await expect(app.editor.locator(".tr-taken").last()).toContainText("verify: @actions");
  await expect(app.page.getByRole("article").locator(".taken > .head")).toHaveCount(2);
});
