// The package's entry in Node, which can read the WebAssembly at once and so needs no call to `init`.
import { readFileSync } from "node:fs";
import { initSync } from "./tableread.js";

initSync({ module: readFileSync(new URL("tableread_bg.wasm", import.meta.url)) });

export * from "./tableread.js";
export { default } from "./tableread.js";
