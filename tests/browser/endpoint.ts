// A stand-in for a model's endpoint, on this machine. It gives the answers that a test has lined up.
import { test as base, expect } from "./playground";
import { listen } from "./site";

export const KEY = "sk-stand/in+0123456789";

const completion = (message, finish_reason) => ({ body: { object: "chat.completion", choices: [{ index: 0, message: { role: "assistant", ...message }, finish_reason }] } });
export const says = (content) => completion({ content }, "stop");
export const calls = (name, args = {}) => {
  const called = { name, arguments: typeof args === "string" ? args : JSON.stringify(args) };
  return completion({ content: null, tool_calls: [{ id: "call_1", type: "function", function: called }] }, "tool_calls");
};
export const fails = (status, message, headers = {}) => ({ status, headers, body: { error: { message } } });
export const SILENCE = {};

/** `requests` has each with its path, key and body, and whether the browser gave it up. `knocks` counts preflights too. */
async function serveModel() {
  const endpoint = { answers: [], requests: [], knocks: 0, allowsOrigin: true };
  const { origin, close } = await listen(async (request, response) => {
    endpoint.knocks += 1;
    if (!endpoint.allowsOrigin) return response.writeHead(403).end();
    const cors = { "access-control-allow-origin": "*", "access-control-allow-headers": "authorization, content-type", "access-control-expose-headers": "retry-after" };
    if (request.method === "OPTIONS") return response.writeHead(204, cors).end();
    const seen = { path: request.url, headers: request.headers, body: JSON.parse(Buffer.concat(await request.toArray())), isGivenUp: false };
    endpoint.requests.push(seen);
    response.on("close", () => (seen.isGivenUp = !response.writableEnded));
    const { status = 200, headers, body } = endpoint.answers.shift() ?? fails(500, "The test has no answer left.");
    // Some servers escape a slash, and so a key that has one.
    if (body) response.writeHead(status, { ...cors, ...headers }).end(JSON.stringify(body).replaceAll("/", "\\/"));
  }, "localhost");
  return Object.assign(endpoint, { origin, close, address: `${origin}/v1` });
}

/** Adds a connection in the dialog, by the labels of its fields. */
export async function connect(app, endpoint, { keepsKey = false, ...fields } = {}) {
  await app.button("Model connections").click();
  const form = app.page.getByRole("form", { name: "Connection" });
  await expect(form.or(app.button("Add a connection"))).toBeVisible();
  if (!(await form.isVisible())) await app.button("Add a connection").click();
  for (const [label, value] of Object.entries({ Address: endpoint.address, Model: "tiny", Key: KEY, ...fields })) await form.getByLabel(label, { exact: true }).fill(value);
  await form.getByRole("checkbox").setChecked(keepsKey);
  await app.button("Save the connection").click();
  await expect(app.page.getByRole("radio", { checked: true })).toBeFocused();
  await app.button("Close").click();
}

export const test = base.extend({
  serveEndpoint: async ({ origins }, use) => {
    const served = [];
    await use(async () => {
      served.push(await serveModel());
      origins.push(served.at(-1).origin);
      return served.at(-1);
    });
    served.forEach((endpoint) => endpoint.close());
  },
  endpoint: async ({ serveEndpoint }, use) => use(await serveEndpoint()),
  /** The browser logs each request that fails. */
  app: async ({ profile }, use) => use(await profile({ expected: /Failed to load resource|CORS policy/ })),
});
