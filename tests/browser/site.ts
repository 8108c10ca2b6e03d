// Serves the built site on this machine as a static host would: under a sub-path, with a strict policy.
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import { gzipSync } from "node:zlib";

const BASE = "/docs/playground/";
const POLICY = "default-src 'none'; script-src 'self' 'wasm-unsafe-eval'; style-src 'self'; connect-src 'self'; img-src 'self' data:";
const TYPES = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".wasm": "application/wasm", ".svg": "image/svg+xml" };

export async function serve(folder) {
  const packed = new Map();
  const server = createServer(async (request, response) => {
    const path = new URL(request.url, "http://localhost").pathname;
    const name = path.startsWith(BASE) ? path.slice(BASE.length) || "index.html" : "missing";
    try {
      if (!packed.has(name)) packed.set(name, gzipSync(await readFile(join(folder, name))));
      response.writeHead(200, { "content-type": TYPES[extname(name)], "content-encoding": "gzip", "content-security-policy": POLICY });
      response.end(packed.get(name));
    } catch {
      response.writeHead(404).end();
    }
  });
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  return { url: `http://127.0.0.1:${server.address().port}${BASE}`, close: () => server.close() };
}

export const launchOptions = {
  executablePath: process.env.TABLEREAD_CHROMIUM,
  args: ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"],
};
