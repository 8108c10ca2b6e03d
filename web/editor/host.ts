// What the Rust side offers the editor. Positions are lines and columns, so that line ends need no agreement.
import type { Text } from "@codemirror/state";

/** Line and UTF-16 column, both from 0. */
export type Position = [line: number, column: number];
export type Change = [from: Position, to: Position, insert: string];
export type Highlight = [from: Position, to: Position, style: string];
export type Problem = [from: Position, to: Position, severity: "error" | "warning" | "info", message: string, fix: string | null];

/** Lists come as JSON. */
export interface Host {
  /** Notes one change, in positions of the text before any of them. */
  replace(fromLine: number, fromColumn: number, toLine: number, toColumn: number, insert: string): void;
  /** Applies the noted changes, and analyses the result. */
  commit(): void;
  highlights(fromLine: number, fromColumn: number, toLine: number, toColumn: number): string;
  problems(): string;
  /** The changes that mend a problem. */
  fix(problem: number): string;
  indentUnit(): string;
  moveCaret(line: number, column: number): void;
  sizeLimit(): number;
  /** Tells the user if a text of this size is refused. */
  accepts(bytes: number): boolean;
  free(): void;
}

export function position(doc: Text, at: number): Position {
  const line = doc.lineAt(at);
  return [line.number - 1, at - line.from];
}

export function offset(doc: Text, [line, column]: Position): number {
  const { from, to } = doc.line(Math.min(line + 1, doc.lines));
  return Math.min(from + column, to);
}
