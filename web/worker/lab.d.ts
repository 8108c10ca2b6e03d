// What wasm-bindgen generates for `src/bin/lab.rs`.
import type { Folder } from "../browser/folders";

export default function init(): Promise<unknown>;
export function explore(script: string, rules: string): string;
export function importSpec(script: string, name: string, text: string): string;
export function exportSpec(script: string, scenarios: string, format: string): string;
export function faults(project: string): string;
export function shrink(project: string, fault: string): string;
export function report(shrunk: string, base: string, usesStandIns: string): string;
export function agentsIn(folder: Folder): string;
export function openAgent(folder: Folder, path: string): string;
export function convertText(text: string): string;
export function bundle(script: string): string;
export function assist(project: string, offset: string, request: string): string;
export function catchUp(reply: string, then: string, now: string): string;
export function decide(soFar: string, project: string): string;
export function draft(soFar: string, project: string, offset: string, request: string, earlier: string): string;
export function tryOut(soFar: string): string;
