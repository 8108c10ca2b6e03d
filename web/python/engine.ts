// The interpreter, for the page's worker and for the npm package.
import init, { __wbg_reset_state as reset, run } from "python-bindings";

export type Interpreter = (job: string) => string;

/** `wasm` is the engine's bytes or address. By default it lies beside this file. */
export async function loadPython(wasm?: unknown): Promise<Interpreter> {
  await init({ module_or_path: wasm });
  return (job: string): string => {
    try {
      return run(job);
    } catch {
      // An instance that has trapped cannot be trusted.
      reset();
      return JSON.stringify({ error: "The code crashed the interpreter, most likely for lack of memory." });
    }
  };
}
