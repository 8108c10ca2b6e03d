// Trunk runs this to bundle the TypeScript and the styles into the site, and to minify the bindings.
import { build } from "esbuild";

const site = process.env.TRUNK_STAGING_DIR;

await build({
  entryPoints: { editor: "web/editor/editor.ts", "load-editor": "web/editor/load.ts", graph: "web/graph/index.ts", boot: "web/boot.ts", app: `${site}/app.js`, styles: "static/styles/index.css" },
  external: ["./app.js", "./editor.js", "./load-editor.js", "./graph.js"],
  allowOverwrite: true,
  outdir: site,
  bundle: true,
  minify: true,
  format: "esm",
  target: "es2022",
  logLevel: "warning",
  // The bindings list a module once for each function that they pass straight through.
  logOverride: { "duplicate-object-key": "silent" },
});
