// Serves the built site on this machine as a static host would: under a sub-path, with validators and a strict policy.
import { createHash } from "node:crypto";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import { gzipSync } from "node:zlib";

const BASE = "/docs/playground/";
const POLICY = "default-src 'none'; script-src 'self' 'wasm-unsafe-eval'; style-src 'self'; connect-src 'self'; img-src 'self' data:; frame-src 'self'";
const MODEL_POLICY = "default-src 'none'; connect-src http: https:";
const TYPES = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".wasm": "application/wasm", ".svg": "image/svg+xml" };

export async function listen(answer, host) {
  const server = createServer(answer);
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  const close = () => {
    server.close();
    server.closeAllConnections();
  };
  return { origin: `http://${host}:${server.address().port}`, close };
}

/** `sent` lists each file that went out whole. Setting `folder` is a new deployment, and `modelPolicy` a stricter host. */
export async function serve(folder) {
  const [packed, site] = [new Map(), { folder, sent: [], modelPolicy: MODEL_POLICY }];
  const { origin, close } = await listen(async (request, response) => {
    const path = new URL(request.url, "http://localhost").pathname;
    const file = join(site.folder, path.startsWith(BASE) ? path.slice(BASE.length) || "index.html" : "missing");
    try {
      if (!packed.has(file)) packed.set(file, gzipSync(await readFile(file)));
      const etag = `"${createHash("sha1").update(packed.get(file)).digest("hex")}"`;
      if (request.headers["if-none-match"] === etag) return response.writeHead(304, { etag }).end();
      site.sent.push(path.slice(BASE.length));
      const policy = path.endsWith("/model.js") ? site.modelPolicy : POLICY;
      response.writeHead(200, { "content-type": TYPES[extname(file)] ?? "text/plain", "content-encoding": "gzip", "content-security-policy": policy, etag });
      response.end(packed.get(file));
    } catch {
      response.writeHead(404).end();
    }
  }, "127.0.0.1");
  return Object.assign(site, { url: origin + BASE, close });
}

/** Somebody else's site, with these files. It differs from ours in more than its port. */
export function serveDocs(files) {
  return listen((request, response) => {
    const name = request.url.slice(1) || "index.html";
    response.writeHead(name in files ? 200 : 404, { "content-type": `${TYPES[extname(name)] ?? "text/plain"}; charset=utf-8` }).end(files[name]);
  }, "localhost");
}

export const launchOptions = {
  executablePath: process.env.TABLEREAD_CHROMIUM,
  args: ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"],
};
