// What wasm-bindgen generates for `src/bin/tasks.rs`.
export default function init(): Promise<unknown>;
export function compile(script: string): string;
export function format(script: string): string;
export function fix(script: string): string;
export function diff(old: string, changed: string): string;
export function test(script: string, scenarios: string): string;
export function course(markdown: string): string;
export function share(project: string, usesStandIns: string, isPlain: string): string;
