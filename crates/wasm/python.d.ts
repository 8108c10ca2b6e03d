/** Loads the interpreter, for `usePython`. Outside Node, `wasm` may be the bytes or address of `python_bg.wasm`. */
export function loadPython(wasm?: BufferSource | string | URL): Promise<(job: string) => string>;
