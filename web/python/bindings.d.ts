// What wasm-bindgen generates for `crates/python`. The bundler is told where.
export default function init(options: { module_or_path: unknown }): Promise<unknown>;
export function run(job: string): string;
// oxlint-disable-next-line no-underscore-dangle -- The name is wasm-bindgen's.
export function __wbg_reset_state(): void;
