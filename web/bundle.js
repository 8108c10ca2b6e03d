// Trunk runs this to bundle the TypeScript and the styles into the site.
import { build } from "esbuild";

await build({
  entryPoints: { editor: "web/editor/editor.ts", layout: "web/layout.ts", boot: "web/boot.ts", styles: "static/styles/index.css" },
  external: ["./app.js"],
  outdir: process.env.TRUNK_STAGING_DIR,
  bundle: true,
  minify: true,
  format: "esm",
  target: "es2022",
  logLevel: "warning",
});
