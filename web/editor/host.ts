// What the Rust side offers the editor. Positions are lines and columns, so that line ends need no agreement.
import type { Text } from "@codemirror/state";

/** Line and UTF-16 column, both from 0. */
export type Position = [line: number, column: number];
export type Change = [from: Position, to: Position, insert: string];
export type Highlight = [from: Position, to: Position, style: string];
export type Completions = [from: Position, to: Position, items: [label: string, detail: string, about: string, snippet: string][]];
export type Hover = [from: Position, to: Position, title: string, text: string];
export type Command = "definition" | "references" | "rename" | "fix" | "format";
export type Problem = [from: Position, to: Position, severity: "error" | "warning" | "info", message: string, fix: string | null];

/** Lists come as JSON. */
export interface Host {
  /** Notes one change, in positions of the text before any of them. */
  replace(fromLine: number, fromColumn: number, toLine: number, toColumn: number, insert: string): void;
  /** Applies the noted changes, and analyses the result. Typing is undone in bursts. */
  commit(isTyping: boolean): void;
  highlights(fromLine: number, fromColumn: number, toLine: number, toColumn: number): string;
  problems(): string;
  /** Applies the fix of a problem. */
  fix(problem: number): void;
  /** These two give a list of one, or of none. */
  completions(line: number, column: number): string;
  hover(line: number, column: number): string;
  /** The last line of the block that starts here. */
  fold(line: number, column: number): number | undefined;
  /** Acts at the caret. */
  command(name: Command): void;
  indentUnit(): string;
  /** `isMoved` is false if an edit took it there. */
  moveCaret(line: number, column: number, isMoved: boolean): void;
  sizeLimit(): number;
  /** Tells the user if a text of this size is refused. */
  accepts(bytes: number): boolean;
  free(): void;
}

export type FieldSettings = [mode: "prose" | "code" | "script", label: string, hint: string, flaws: string[]];
export type Resource = [reference: string, type: string | null, about: string];
export type Insertion = [label: string, about: string];

/** The same for a field of the canvas. */
export interface FieldHost {
  typed(text: string): void;
  /** What `@` offers. */
  resources(): string;
  /** What `/` offers. */
  insertions(): string;
  /** Picks one of those, after this many lines that are not blank. */
  insert(label: string, lines: number): void;
  /** Tells the user that the editor did not load. */
  fail(): void;
  free(): void;
}

/** An embed can be there only to be read. */
export const isReadOnly = (): boolean => document.documentElement.dataset["embed"] === "read-only";

export function position(doc: Text, at: number): Position {
  const line = doc.lineAt(at);
  return [line.number - 1, at - line.from];
}

export function offset(doc: Text, [line, column]: Position): number {
  const { from, to } = doc.line(Math.min(line + 1, doc.lines));
  return Math.min(from + column, to);
}
