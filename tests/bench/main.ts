// Prints every figure in docs/performance.md. `cargo xtask bench` builds what it needs first.
import { resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { parseArgs } from "node:util";
import { measureCommand } from "./command";
import { measureExploring } from "./exploring";
import { measureFlows } from "./flows";
import { measurePackage } from "./package";
import { measurePage } from "./page";
import { measurePython } from "./python";

const { values } = parseArgs({ options: { peer: { type: "string" }, only: { type: "string" } } });
const peer = values.peer && (await import(pathToFileURL(resolve(values.peer)).href));
for (const [name, measure] of Object.entries({ package: measurePackage, command: measureCommand, exploring: measureExploring, page: measurePage, flows: measureFlows, python: measurePython })) {
  if ((values.only ?? name) === name) await measure(peer);
}
