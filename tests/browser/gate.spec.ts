// An agent that verifies a customer before it lets them near their account, built with the canvas alone.
import { expect, read, test } from "./playground";

const where = (element) => (element.matches(":focus") ? "here" : document.activeElement.compareDocumentPosition(element.getRootNode().host ?? element) & Node.DOCUMENT_POSITION_FOLLOWING ? "later" : "earlier");
const button = (within, label) => within.getByRole("button", { name: label, exact: typeof label === "string" });

const HANDS = {
  "the pointer": (app) => ({
    reach: (target) => target.click(),
    use: (target) => target.click(),
    async choose(...answers) {
      for (const answer of answers) {
        await app.picker.getByRole("combobox").fill(answer);
        await app.picker.getByRole("option").first().click();
      }
    },
  }),
  "the keyboard alone": (app) => {
    async function reach(target) {
      const isPart = (await target.getAttribute("role")) === "treeitem";
      for (let presses = 0, place; (place = await target.evaluate(where)) !== "here"; presses++) {
        expect(presses, "presses to reach it").toBeLessThan(120);
        const inTree = isPart && (await app.page.locator("[role=treeitem]:focus").count()) > 0;
        await app.press({ later: inTree ? "ArrowDown" : "Tab", earlier: inTree ? "ArrowUp" : "Shift+Tab" }[place]);
      }
    }
    return { reach, use: async (target) => (await reach(target), app.press("Enter")), choose: (...answers) => app.pick(...answers) };
  },
};

for (const [name, hands] of Object.entries(HANDS)) {
  test(`a verification gate is built from nothing with ${name}, and holds in the chat`, async ({ app }) => {
    test.slow();
    const { reach, use, choose } = hands(app);
    const { keyboard } = app.page;
    const write = async (field, text) => {
      await reach(field);
      await app.press("Ctrl+a");
      await keyboard.type(text);
    };
    /** What was just added has the focus, in the field that is to be filled in first. */
    const fill = async (field, text) => {
      await expect(field).toBeFocused();
      await keyboard.type(text);
    };
    const slash = async (word) => {
      await keyboard.type(`/${word}`);
      await expect(app.suggestion).toContainText(word);
      await app.press("Enter");
    };
    const prose = (within) => app.prose(within).last();

    await app.open();
    await use(app.button("New"));
    await use(app.button("Start an agent"));
    await write(app.field("Developer name"), "Gate");
    for (const [variable, type] of [["customer_verified", "boolean"], ["failed_attempts", "number"]]) {
      await use(app.button("Add"));
      await choose("Variable", variable);
      await use(button(app.block(variable), "Type: string"));
      await choose(type);
    }
    await use(app.button("Add"));
    await choose("Subagent", "Identity Verification");
    await fill(app.field("Description"), "Verifies customer identity before accessing account");

    await use(app.button("Add an action"));
    await choose("verify_identity");
    const action = app.block("verify_identity");
    await fill(app.field("What it does", action), "Checks customer identity by email");
    await write(app.field("Target", action), "apex://VerifyIdentityAction");
    await use(button(action, "Add an input"));
    await choose("email");
    await fill(app.field("What it holds", app.block("email")), "Customer email address");
    await use(button(action, "Add an output"));
    await choose("verified");
    await fill(app.field("What it holds", app.block("verified")), "Whether identity was verified");
    await use(button(app.block("verified"), "Type: string"));
    await choose("boolean");

    const instructions = app.block("Instructions");
    await reach(prose(instructions));
    await slash("Conditional");
    await choose("failed_attempts");
    await fill(app.field("Value"), "3");
    await use(app.button("Operator: is"));
    await choose("is at least");
    await reach(prose(app.block("If failed_attempts")));
    await keyboard.type("Too many failed attempts. Connecting you with a human agent.\n");
    await slash("Transition");
    await choose("Escalation");
    await reach(prose(instructions));
    await slash("Conditional");
    await choose("customer_verified");
    await reach(prose(app.block("If customer_verified")));
    await slash("Transition");
    await choose("Account Management");
    await reach(prose(instructions));
    await keyboard.type("Please provide your email address to verify your identity.");

    const tools = app.block("Actions available for reasoning");
    const addTool = async (...answers) => (await use(app.button("Add an action for reasoning")), choose(...answers));
    const rename = async (old, fresh) => (await write(app.field("Name", tools.getByRole("group", { name: old, exact: true })), fresh), app.press("Enter"));
    await addTool("Run an action", "verify_identity");
    await rename("verify_identity", "verify");
    await use(button(app.block("verify"), /^Store verified/));
    await choose("customer_verified");
    await use(app.button("Add a follow-up"));
    await choose("Conditional", "verified", "Set a variable", "failed_attempts");
    await use(button(app.block("If verified"), "Value: True"));
    await choose("False");
    await use(button(app.block("Set failed_attempts"), "Change Value"));
    await choose("One more");
    await addTool("Transition", "account_management");
    await fill(app.field("When to use it", app.block("go_to_account_management")), "Proceed to account management");
    await use(button(app.block("go_to_account_management"), "Add a filter"));
    await choose("customer_verified");
    await addTool("Escalate");
    await fill(app.field("When to use it", app.block("escalate")), "Transfer to human agent");

    await use(app.part("Escalation"));
    await reach(prose(instructions));
    await slash("Escalate");
    await use(app.part("Account Management"));
    await reach(prose(instructions));
    await keyboard.type("Help the customer with their account.");

    await expect(app.console).toContainText("No errors");
    expect(await app.script()).toBe(read("tests/fixtures/canvas/gate.agent"));
    await app.say("I need to verify my identity", "ana@example.com");
    await expect(app.trace).toContainText("Ran verify_identity");
    await expect(app.log.locator(".path").last()).toHaveText("router › identity_verification › account_management");

    await app.button("Restart the conversation").click();
    await app.tab("Mocks");
    await app.page.getByRole("tabpanel", { name: "Mocks" }).getByRole("button", { name: /verify_identity/ }).click();
    await app.page.getByRole("combobox", { name: "verified" }).selectOption("False");
    await app.say("I need to verify my identity", "a@example.com", "b@example.com", "c@example.com");
    await expect(app.log).toContainText("Handed over to a person");
    await expect(app.log).not.toContainText("account_management");
  });
}
