// `tableread/python` in Node, which cannot fetch a file.
import { readFile } from "node:fs/promises";
import { loadPython as load } from "./python.js";

export const loadPython = (wasm = readFile(new URL("python_bg.wasm", import.meta.url))) => load(wasm);
