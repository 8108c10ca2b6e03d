// A real model's connection, against a stand-in for its endpoint.
import { join } from "node:path";
import { calls, connect, fails, KEY, says, SILENCE, test } from "./endpoint";
import { expect, ORDERS, ROOT } from "./playground";
import { serve, serveDocs } from "./site";

const MESSAGE = "I am ada@example.com, postcode N1 9GU";
const VERIFY = calls("verify", { email: "ada@example.com", postcode: "N1 9GU" });
const TURN = [calls("go_to_identity"), VERIFY, says("Thank you, <b>Ada</b>.")];

const request = (app) => app.page.getByRole("group", { name: "The model's request" });
const sent = ({ requests }) => requests.map(({ body, headers }) => [body.model, body.temperature, headers.authorization]);
const stored = (app) => app.page.evaluate(() => JSON.stringify([{ ...localStorage }, { ...sessionStorage }, history.state, location.href]));

/** Long enough for a request to have arrived, had there been one. */
const lull = (app) => app.page.waitForTimeout(1000);

async function playTurn(app, endpoint) {
  endpoint.answers.push(...TURN);
  await app.say(MESSAGE);
  await expect(app.bubbles.last()).toHaveText("Thank you, <b>Ada</b>.");
}

test("by default, no request leaves the page's origin", async ({ profile, site, endpoint }) => {
  const app = await profile({ serviceWorkers: "allow" });
  const asked = [];
  app.page.context().on("request", (made) => asked.push(made.url()));
  await app.openScript(ORDERS);
  await app.say("Where is my order?");
  await app.ask("Add a variable called nickname");
  await app.button("Accept").click();
  await app.button("Review my agent").click();
  await expect(app.assistant.locator(".told").nth(2)).toBeVisible();
  await app.button("Model connections").click();
  await app.page.getByLabel("Address").fill(endpoint.address);
  await lull(app);
  expect(asked.length).toBeGreaterThan(4);
  expect(asked.filter((url) => !url.startsWith(site.url))).toEqual([]);
  expect(endpoint.knocks).toBe(0);
});

test("a model plays a turn, which a link replays with no model", async ({ app, endpoint, profile }) => {
  await connect(await app.openScript(ORDERS), endpoint);
  expect(endpoint.knocks).toBe(0);
  await playTurn(app, endpoint);
  await expect(app.trace.getByText("Decided by the model tiny.")).toHaveCount(3);

  const [first, second, third] = endpoint.requests;
  expect([first.path, first.headers.authorization, first.headers.referer, first.body.model]).toEqual(["/v1/chat/completions", `Bearer ${KEY}`, undefined, "tiny"]);
  expect(first.body.tools.map((tool) => tool.function.name)).toEqual(["go_to_identity", "hand_over"]);
  expect(second.body.tools[0].function.parameters.required).toEqual(["email", "postcode"]);
  expect(third.body.messages.at(-1)).toMatchObject({ role: "tool", content: '{"is_verified":true}' });

  const other = await (await profile()).open(await app.share());
  await expect(other.bubbles.last()).toHaveText("Thank you, <b>Ada</b>.");
  await expect(other.trace.getByText("Decided by the model tiny.")).toHaveCount(3);
  await other.say("Where is my order?");
  await expect(other.bubbles).toHaveCount(5);
  expect(endpoint.requests).toHaveLength(3);
});

test("opening, replaying and editing never call the model", async ({ app, endpoint }) => {
  await connect(await app.openScript(ORDERS), endpoint);
  await playTurn(app, endpoint);
  endpoint.answers.push(SILENCE);
  await app.say("Where is my order?");
  await expect.poll(() => endpoint.requests.length).toBe(4);
  const [link, knocks] = [await app.share(), endpoint.knocks];

  await app.paste(ORDERS.replace("Be brief", "Be very brief"));
  await expect(request(app)).toContainText("The script or the conversation changed, so the request was cancelled.");
  await expect(app.bubbles.nth(2)).toHaveText("Thank you, <b>Ada</b>.");
  await app.paste(ORDERS.replaceAll("go_to_identity", "identify"));
  await app.page.reload();
  await expect(app.bubbles.nth(3)).toHaveText("Where is my order?");

  // The link was made in the middle of a turn, which the mock finishes.
  const tab = await (await app.newTab()).open(link);
  await expect(tab.bubbles).toHaveCount(5);
  await expect(request(tab)).toBeHidden();
  await lull(app);
  expect(endpoint.knocks).toBe(knocks);
});

test("a link, a file or an embed cannot set an endpoint or use one", async ({ app, endpoint, origins, site }) => {
  await app.open(`?endpoint=${endpoint.address}#script=${encodeURIComponent(ORDERS)}`);
  await app.choose({ "a.tableread.json": JSON.stringify({ tableread: 1, project: { script: ORDERS, setup: { connected: true } } }) });
  await expect(app.notice).toContainText("unknown field connected");
  await app.say("Where is my order?");
  await expect(app.bubbles).toHaveCount(3);

  await connect(app, endpoint, { keepsKey: true });
  const embed = `${site.url}embed.html#say=Hello&script=${encodeURIComponent(ORDERS)}`;
  await app.open(embed);
  await app.say("Where is my order?");
  await expect(app.bubbles).toHaveCount(5);
  await expect(app.button("Model connections").or(app.assistant)).toHaveCount(0);

  const docs = await serveDocs({ "index.html": `<iframe width="900" height="600" src="${embed}"></iframe>` });
  origins.push(docs.origin);
  await app.page.goto(docs.origin);
  await expect(app.page.frameLocator("iframe").locator(".bubble")).toHaveCount(3);
  docs.close();
  expect(endpoint.knocks).toBe(0);
});

const FAILURES = {
  "a timeout": [SILENCE, "The request timed out after 2 s."],
  "a rate limit": [fails(429, "Slow down.", { "retry-after": "7" }), "rate limit was reached (HTTP 429). Try again in 7 s. It said: “Slow down.”"],
  "a wrong key": [fails(401, `Incorrect key: ${KEY.slice(0, 10)}…`), "The key is wrong or missing (HTTP 401)."],
  "an unknown model": [fails(404, "model 'tiny' not found"), "no such model or path (HTTP 404)"],
  "a server's fault": [fails(500, "<img src=x> broke"), "The endpoint failed (HTTP 500). It said: “<img src=x> broke”"],
  "an answer of another kind": [{ body: { status: "ok" } }, "The answer is not a chat completion"],
  "an oversized answer": [says("x".repeat(5e6)), "larger than the limit of 4 MB"],
  "malformed arguments": [calls("verify", '{"email": "ada@'), "The model called verify with malformed arguments: they are not a JSON object."],
  "a missing argument": [calls("verify", { email: "ada@example.com" }), "malformed arguments: postcode is missing."],
  "an unknown tool": [calls("refund"), "The model called refund, a tool that it was not offered. On offer: verify."],
};

for (const [name, [answer, message]] of Object.entries(FAILURES)) {
  test(`after ${name}, the chat says so, and the turn goes on from where it was`, async ({ app, endpoint }) => {
    await connect(await app.openScript(ORDERS), endpoint, { "Timeout in seconds": answer === SILENCE ? "2" : "60" });
    endpoint.answers.push(TURN[0], answer, ...TURN.slice(1));
    await app.say(MESSAGE);
    await expect(request(app)).toContainText(message);
    await expect(request(app)).not.toContainText(KEY.slice(0, 10));
    await expect(app.bubbles.last()).toHaveText(MESSAGE);
    await app.button("Try again").click();
    await expect(app.bubbles.last()).toHaveText("Thank you, <b>Ada</b>.");
    expect(endpoint.requests).toHaveLength(4);
    expect(endpoint.requests[2].body).toEqual(endpoint.requests[1].body);
  });
}

test("a refused origin is explained, and the mock can take the turn", async ({ app, endpoint, site }) => {
  await connect(await app.openScript(ORDERS), endpoint);
  endpoint.allowsOrigin = false;
  await app.say("Where is my order?");
  await expect(request(app)).toContainText(`or it refuses this page's origin. Check that it is running, and that it allows ${new URL(site.url).origin}`);
  await app.button("Let the mock decide").click();
  await expect(app.bubbles).toHaveCount(3);
  await expect(app.trace).not.toContainText("Decided by the model");

  endpoint.allowsOrigin = true;
  endpoint.answers.push(says("Back again."));
  await app.say("Hello?");
  await expect(app.bubbles.last()).toHaveText("Back again.");
});

test("a request can be cancelled, and a person can take over", async ({ app, endpoint }) => {
  await connect(await app.openScript(ORDERS), endpoint);
  endpoint.answers.push(SILENCE, says("Who is asking?"));
  await app.say("Where is my order?");
  await expect(request(app)).toContainText("tiny is deciding…");
  await expect.poll(() => endpoint.requests.length).toBe(1);
  await app.button("Cancel").press("Enter");
  await expect(request(app)).toContainText("You cancelled the request.");
  await expect(app.button("Try again")).toBeFocused();
  await expect.poll(() => endpoint.requests[0].isGivenUp).toBe(true);

  await app.page.getByRole("switch", { name: "Be the model" }).click();
  await app.button("Decide").click();
  await app.page.getByRole("switch", { name: "Be the model" }).click();
  await expect(app.bubbles.last()).toHaveText("Who is asking?");
  await expect(app.trace.getByText(/^Decided by/)).toHaveText([/a person/, /the model tiny/]);
});

test("a script chooses the connection and its parameters, and has a failed call retried", async ({ app, endpoint, serveEndpoint, profile }) => {
  const config = 'subagent identity:\n    model_config:\n        model: "model://careful"\n        params: {"temperature": 0.2, "retry_count": 1}\n';
  const careful = await serveEndpoint();
  await connect(await app.openScript(ORDERS.replace("subagent identity:\n", config)), endpoint);
  await connect(app, careful, { Name: "careful", Model: "large", Key: "" });
  endpoint.answers.push(TURN[0]);
  careful.answers.push(fails(429, "Account 4711 is over its quota.", { "retry-after": "2" }), fails(503, "Loading."), says("Who is asking?"));
  await app.say("Where is my order?");
  await expect(request(app)).toContainText("rate limit was reached (HTTP 429). Trying again in 2 s…");
  await expect(request(app)).toContainText("The endpoint failed (HTTP 503).");
  await app.button("Try again").click();
  await expect(app.bubbles.last()).toHaveText("Who is asking?");
  expect(sent(endpoint)).toEqual([["tiny", undefined, `Bearer ${KEY}`]]);
  expect(sent(careful)).toEqual(Array.from({ length: 3 }, () => ["large", 0.2, undefined]));

  const other = await (await profile()).open(await app.share());
  await expect(other.trace).toContainText(/Retry 1 of 1\..*Decided by the model large/);
  await expect(other.trace).not.toContainText("4711");
});

test("the model's turn goes on after an action that Python answers", async ({ app, endpoint }) => {
  const mocks = { Verify_Customer: [{ python: "def main(email, postcode):\n    return {'is_verified': '@' not in email, 'customer_id': ''}" }] };
  await app.open();
  await app.choose({ "a.tableread.json": JSON.stringify({ tableread: 1, project: { script: ORDERS, setup: { mocks } } }) });
  await expect(app.title).toHaveText("Order Desk");
  await connect(app, endpoint);
  await playTurn(app, endpoint);
  expect(endpoint.requests[2].body.messages.at(-1).content).toBe('{"is_verified":false}');
});

test("a redirect is not followed", async ({ app, endpoint, serveEndpoint }) => {
  const elsewhere = await serveEndpoint();
  await connect(await app.openScript(ORDERS), endpoint);
  endpoint.answers.push(fails(307, "Moved.", { location: `${elsewhere.address}/chat/completions` }));
  await app.say("Hello");
  await expect(request(app)).toContainText("The endpoint redirects to another address.");
  expect(elsewhere.knocks).toBe(0);
});

test("the key is in nothing that the page shows, stores or hands out, even when it is echoed", async ({ app, endpoint }) => {
  await connect(await app.openScript(ORDERS), endpoint);
  endpoint.answers.push(fails(400, `Bad header: Bearer ${KEY}`), TURN[0], calls("verify", { email: KEY, postcode: "N1" }), says(`Your key is ${KEY}.`));
  await app.say("Hello");
  await expect(request(app)).toContainText("Bad header: Bearer [key]");
  await app.button("Try again").click();
  await expect(app.bubbles.last()).toHaveText("Your key is [key].");
  await expect(app.trace).toContainText('email = "[key]"');

  const link = await app.share();
  await app.button("File").click();
  const [, file] = await app.download("Download the project");
  expect(file).not.toContain(endpoint.origin);
  const everything = [file, await stored(app), await app.page.content(), JSON.stringify(endpoint.requests.map((made) => made.body))];
  await app.open(link);
  await app.button("File").click();
  everything.push((await app.download("Download the project"))[1]);
  for (const text of everything) expect(text).not.toContain("0123456789");
});

test("a key is kept only on request, and does not follow its connection to another server", async ({ app, endpoint, serveEndpoint }) => {
  const keySent = async (to) => {
    to.answers.push(calls("ping"));
    await app.button("Test").click();
    await expect(app.page.getByRole("dialog")).toContainText("It works, and the model can call tools.");
    return to.requests.at(-1).headers.authorization;
  };
  const edit = async (label, value) => {
    await app.button("Edit").click();
    await app.page.getByLabel(label, { exact: true }).fill(value);
    await app.page.getByRole("checkbox", { name: "Keep the key" }).check();
    await app.button("Save the connection").click();
  };
  const reopen = () => app.page.reload().then(() => app.button("Model connections").click());
  await connect(await app.open(), endpoint);
  await reopen();
  expect(await keySent(endpoint)).toBeUndefined();
  await edit("Key", KEY);
  await edit("Address", `${endpoint.origin}/`);
  await reopen();
  expect(await keySent(endpoint)).toBe(`Bearer ${KEY}`);
  expect(endpoint.requests.at(-1).path).toBe("/v1/chat/completions");

  const elsewhere = await serveEndpoint();
  await edit("Address", elsewhere.address);
  expect(await keySent(elsewhere)).toBeUndefined();
  await edit("Key", KEY);
  expect(await stored(app)).toContain(KEY);
  app.page.once("dialog", (question) => question.accept());
  await app.button("Delete").click();
  await expect(app.page.getByRole("radio", { name: "Mock model" })).toBeChecked();
  expect(await stored(app)).not.toContain(KEY);
});

test("a connection that is wrong is not saved, and the form says why", async ({ app, endpoint }) => {
  await connect(await app.open(), endpoint);
  await app.button("Model connections").click();
  await app.button("Add a connection").click();
  const faults = [
    ["Address", "localhost:11434", "starts with http://"],
    ["Address", "http://me:secret@localhost/v1", "cannot hold a password"],
    ["Model", " ", "the model's name"],
    ["Key", "clé", "plain letters"],
    ["Name", "TINY", "Another connection has this name"],
  ];
  for (const [label, value, fault] of faults) {
    for (const entry of Object.entries({ Address: endpoint.address, Model: "other", Key: "", Name: "", [label]: value })) await app.page.getByLabel(entry[0], { exact: true }).fill(entry[1]);
    await app.button("Save the connection").click();
    expect(await app.page.getByLabel(label, { exact: true }).evaluate((input) => input.validationMessage)).toContain(fault);
  }
  await expect(app.page.getByRole("radio")).toHaveCount(2);
});

test("the page's own policy stays strict, also under the service worker", async ({ profile, endpoint }) => {
  const app = await profile({ serviceWorkers: "allow", expected: /Content Security Policy/ });
  await app.openScript(ORDERS);
  await app.page.evaluate(() => navigator.serviceWorker.ready);
  await app.page.reload();
  expect(await app.page.evaluate(() => Boolean(navigator.serviceWorker.controller))).toBe(true);
  await connect(app, endpoint);
  await playTurn(app, endpoint);
  const knocks = endpoint.knocks;
  expect(await app.page.evaluate((url) => fetch(url).then(() => "sent", () => "refused"), endpoint.address)).toBe("refused");
  expect(endpoint.knocks).toBe(knocks);
});

test("a host whose policy forbids connections is named as the cause", async ({ profile, endpoint, origins }) => {
  const strict = Object.assign(await serve(join(ROOT, "dist")), { modelPolicy: "default-src 'none'; connect-src 'self'" });
  origins.push(strict.url);
  const app = await profile({ expected: /Content Security Policy/ });
  await connect(await app.open(strict.url), endpoint);
  await app.say("Hello");
  await expect(request(app)).toContainText("This site's security policy does not allow that endpoint.");
  expect(endpoint.knocks).toBe(0);
  strict.close();
});

const edit = (find, replace) => calls("edit_script", { title: "Count the visits", edits: [{ find, replace }] });
const COUNTED = "variables:\n    visits: mutable number = 0\n";

test("the assistant has the model mend its draft before it offers it", async ({ app, endpoint }) => {
  await connect(await app.openScript(ORDERS), endpoint);
  await app.page.getByRole("textbox", { name: "Ask the assistant" }).click();
  await expect(app.assistant).toContainText(`goes to ${endpoint.address} with the whole script`);
  endpoint.answers.push(edit("variables:\n", "variables:\n    visits: mutable numbr = 0\n"), edit("variables:\n", COUNTED));
  await app.ask("Keep track of how often they come");
  await expect(app.assistant.locator("ins")).toHaveText(["+    visits: mutable number = 0"]);
  const [first, second] = endpoint.requests.map((made) => made.body.messages.at(-1).content);
  expect(first).toContain(ORDERS.trim());
  expect(second).toMatch(/In `visits: mutable numbr = 0`: .*number/);
  await app.button("Accept").click();
  expect(await app.script()).toBe(ORDERS.replace("variables:\n", COUNTED));
});

test("a draft that stays wrong is not offered", async ({ app, endpoint }) => {
  await connect(await app.openScript(ORDERS), endpoint);
  endpoint.answers.push(calls("edit_script", "{oops"), calls("rewrite"), edit("@subagent.tracking", "@subagent.nowhere"));
  await app.ask("Make it better");
  await expect(app.assistant).toContainText(/could not write a draft that passes the checks.*nowhere/);
  await expect(app.button("Accept")).toHaveCount(0);
  expect(await app.script()).toBe(ORDERS);
});

test("the assistant's request can fail or be cancelled, and it works without the model too", async ({ app, endpoint }) => {
  await connect(await app.openScript(ORDERS), endpoint);
  endpoint.answers.push(SILENCE, fails(429, "Slow down."));
  await app.ask("Add a variable called nickname");
  await expect.poll(() => endpoint.requests.length).toBe(1);
  await app.button("Cancel").click();
  await expect.poll(() => endpoint.requests[0].isGivenUp).toBe(true);
  await app.button("Try again").click();
  await expect(app.assistant).toContainText("rate limit was reached");
  await app.button("Ask without the model").last().click();
  await expect(app.button("Accept")).toHaveCount(1);

  await app.page.getByRole("switch", { name: "Use the model" }).click();
  await expect(app.assistant).not.toContainText("with the whole script");
  await app.ask("Add a variable called visits");
  await expect(app.button("Accept")).toHaveCount(2);
  expect(endpoint.requests).toHaveLength(2);
});
