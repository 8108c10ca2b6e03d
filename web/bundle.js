// Trunk runs this to bundle the TypeScript, the generated bindings and the styles into the site.
//
// All that a page loads goes into a folder named after its contents, so two deployments never mix.
import { createHash } from "node:crypto";
import { copyFileSync, existsSync, mkdirSync, readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { resolve } from "node:path";
import { build } from "esbuild";

const site = process.env.TRUNK_STAGING_DIR;
const unnamed = `${site}/build`;
const read = (path) => readFileSync(path, "utf8");
const common = { bundle: true, minify: true, target: "es2023", logLevel: "warning" };

/** The bindings are in the site's folder, and the bridge that they call is here. */
const engines = ["app", "tasks", "lab"];
const crossings = { "./bridge.js": "web/bridge.ts", "./python.js": "web/worker/python.ts", ...Object.fromEntries(engines.map((name) => [`./${name}.js`, `${site}/${name}.js`])) };
const crossing = ({ path }) => crossings[path] && { path: resolve(crossings[path]) };

mkdirSync(unnamed);
await build({
  ...common,
  entryPoints: { boot: "web/boot.ts", editor: "web/editor/editor.ts", model: "web/model/worker.ts", styles: "static/styles/index.css", worker: "web/worker/worker.ts" },
  external: ["./editor.js"],
  plugins: [{ name: "crossings", setup: (bundler) => bundler.onResolve({ filter: /^\.\/\w+\.js$/ }, crossing) }],
  outdir: unnamed,
  format: "esm",
  // The bindings list a module once for each function that they pass straight through.
  logOverride: { "duplicate-object-key": "silent" },
});
for (const name of engines) {
  rmSync(`${site}/${name}.js`);
  renameSync(`${site}/${name}_bg.wasm`, `${unnamed}/${name}_bg.wasm`);
}
// xtask builds Python, which takes minutes. Trunk alone makes a site in which it does not load.
if (existsSync("target/engine")) {
  await build({ ...common, entryPoints: { python: "web/python/worker.ts" }, alias: { "python-bindings": "./target/engine/python.js" }, outdir: unnamed, format: "esm" });
  copyFileSync("target/engine/python_bg.wasm", `${unnamed}/python_bg.wasm`);
}
for (const name of ["course.md", "icon.svg"]) copyFileSync(`static/${name}`, `${unnamed}/${name}`);
const rules = JSON.parse(read("static/examples/rules.json"));
const example = (name) => [name, read(`static/examples/${name}.agent`), JSON.parse(read(`static/examples/${name}.json`)), rules[name] ?? []];
writeFileSync(`${unnamed}/gallery.json`, JSON.stringify(read("static/examples/order.txt").trim().split(/\s+/).map(example)));

const digest = (contents, encoding) => createHash("sha256").update(contents).digest(encoding);
const integrities = readdirSync(unnamed).toSorted().map((name) => [name, `sha256-${digest(readFileSync(`${unnamed}/${name}`), "base64")}`]);
const template = read(`${site}/index.html`);
const folder = `build-${digest(template + integrities.join(), "hex").slice(0, 12)}`;
renameSync(unnamed, `${site}/${folder}`);

const page = template.replaceAll("./build/", `./${folder}/`);
writeFileSync(`${site}/index.html`, page);
// A preload would ask the server again for each example.
writeFileSync(`${site}/embed.html`, page.replace("<html", "<html data-embed").replace(/<link rel="preload".*/, ""));
copyFileSync("static/sample.html", `${site}/sample.html`);
const files = Object.fromEntries(integrities.map(([name, integrity]) => [`${folder}/${name}`, integrity]));
await build({
  ...common,
  entryPoints: { embed: "web/embed/element.ts", offline: "web/offline/offline.ts", sample: "static/styles/sample.css" },
  define: { FOLDER: JSON.stringify(folder), FILES: JSON.stringify(files) },
  outdir: site,
  format: "iife",
});
