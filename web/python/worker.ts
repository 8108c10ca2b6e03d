// Says whether the engine has loaded, and then answers each job.
import { cached } from "../browser/assets";
import { type Interpreter, loadPython } from "./engine";

const run: Interpreter | undefined = await loadPython(cached("python_bg.wasm")).catch((): undefined => undefined);

addEventListener("message", ({ data: job }: MessageEvent<string>): void => postMessage(run?.(job)));
postMessage(Boolean(run));
