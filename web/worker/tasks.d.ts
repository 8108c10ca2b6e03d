// What wasm-bindgen generates for `src/main.rs`.
export default function init(): Promise<unknown>;
export function compile(script: string): string;
export function format(script: string): string;
export function fix(script: string): string;
export function diff(old: string, changed: string): string;
export function test(script: string, scenarios: string): string;
export function course(markdown: string): string;
export function share(project: string, usesStandIns: string, isPlain: string): string;
export function explore(script: string, rules: string): string;
export function importSpec(script: string, name: string, text: string): string;
export function exportSpec(script: string, scenarios: string, format: string): string;
export function faults(project: string): string;
export function shrink(project: string, fault: string): string;
export function report(shrunk: string, base: string, usesStandIns: string): string;
