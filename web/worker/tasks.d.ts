// What wasm-bindgen generates for `src/main.rs`.
export default function init(): Promise<unknown>;
export function compile(script: string): string;
export function format(script: string): string;
export function fix(script: string): string;
