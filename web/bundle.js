// Trunk runs this to bundle the TypeScript, the generated bindings and the styles into the site.
import { rm } from "node:fs/promises";
import { resolve } from "node:path";
import { build } from "esbuild";

const site = process.env.TRUNK_STAGING_DIR;

/** The bindings are in the site's folder, and the bridge that they call is here. */
const crossings = { "./app.js": `${site}/app.js`, "./tasks.js": `${site}/tasks.js`, "./bridge.js": "web/bridge.ts" };
const crossing = ({ path }) => crossings[path] && { path: resolve(crossings[path]) };

await build({
  entryPoints: { boot: "web/boot.ts", editor: "web/editor/editor.ts", styles: "static/styles/index.css", worker: "web/worker/worker.ts" },
  external: ["./editor.js"],
  plugins: [{ name: "crossings", setup: (bundler) => bundler.onResolve({ filter: /^\.\/\w+\.js$/ }, crossing) }],
  outdir: site,
  bundle: true,
  minify: true,
  format: "esm",
  target: "es2022",
  logLevel: "warning",
  // The bindings list a module once for each function that they pass straight through.
  logOverride: { "duplicate-object-key": "silent" },
});
await Promise.all(["app.js", "tasks.js"].map((bindings) => rm(`${site}/${bindings}`)));
