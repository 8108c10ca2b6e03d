/** Loads and starts the page's WebAssembly. wasm-bindgen generates the module. */
export default function init(from?: { module_or_path: Promise<Response> }): Promise<unknown>;
