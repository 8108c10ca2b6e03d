/** Loads and starts the page's WebAssembly. wasm-bindgen generates the module. */
export default function init(): Promise<unknown>;
