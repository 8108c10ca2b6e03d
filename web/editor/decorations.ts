// Colours from the host, and marks on the lines that another pane has selected or that a turn went through.
import { type Extension, type Range, StateEffect, type StateEffectType, StateField, type Text, type Transaction } from "@codemirror/state";
import { Decoration, type DecorationSet, EditorView, ViewPlugin, type ViewUpdate } from "@codemirror/view";
import { type Highlight, type Host, offset, position } from "./host";

export function highlighting(host: Host): Extension {
  return ViewPlugin.fromClass(
    class {
      decorations: DecorationSet;

      constructor(view: EditorView) {
        this.decorations = decorate(view, host);
      }

      update(update: ViewUpdate): void {
        if (update.docChanged || update.viewportChanged) this.decorations = decorate(update.view, host);
      }
    },
    { decorations: (plugin): DecorationSet => plugin.decorations },
  );
}

function decorate(view: EditorView, host: Host): DecorationSet {
  const { doc } = view.state;
  const ranges: Range<Decoration>[] = [];
  for (const visible of view.visibleRanges) {
    for (const [start, end, style] of JSON.parse(host.highlights(...position(doc, visible.from), ...position(doc, visible.to))) as Highlight[]) {
      const [from, to] = [Math.max(offset(doc, start), visible.from), Math.min(offset(doc, end), visible.to)];
      if (from < to) ranges.push(Decoration.mark({ class: `tr-${style}` }).range(from, to));
    }
    // A long line wraps a little inside its own first word, not at the left margin.
    for (let at: number = visible.from; at <= visible.to; ) {
      const line = doc.lineAt(at);
      const indent: number = Math.min(line.text.length - line.text.trimStart().length + 2, 24);
      if (!line.text.startsWith("\t")) ranges.push(Decoration.line({ class: `tr-hang-${indent}` }).range(line.from));
      at = line.to + 1;
    }
  }
  return Decoration.set(ranges, true);
}

export interface Extent {
  from: number;
  to: number;
}

export const markLines = StateEffect.define<Extent>();
export const lightLines = StateEffect.define<Extent[]>();
export const emphasiseLines = StateEffect.define<Extent[]>();

export const lighting: Extension = tinting(lightLines, "tr-taken");
export const emphasis: Extension = tinting(emphasiseLines, "tr-emphasised");

/** Gives a class to the lines of the latest such effect, and follows them through edits. */
function tinting(type: StateEffectType<Extent[]>, name: string): Extension {
  return StateField.define<DecorationSet>({
    create: (): DecorationSet => Decoration.none,
    update(tints: DecorationSet, transaction: Transaction): DecorationSet {
      const extents = transaction.effects.find((effect): boolean => effect.is(type))?.value as Extent[] | undefined;
      if (!extents) return tints.map(transaction.changes);
      const doc: Text = transaction.newDoc;
      const starts = new Set<number>();
      for (const { from, to } of extents) {
        for (let line: number = doc.lineAt(from).number; line <= doc.lineAt(to).number; line++) starts.add(doc.line(line).from);
      }
      return Decoration.set([...starts].map((start: number): Range<Decoration> => Decoration.line({ class: name }).range(start)), true);
    },
    provide: (field): Extension => EditorView.decorations.from(field),
  });
}

/** Marking a whole subagent would tint the screen, so a mark covers only this many lines. */
const MOST_MARKED_LINES = 12;

export const marking = StateField.define<DecorationSet>({
  create: (): DecorationSet => Decoration.none,
  update(marks: DecorationSet, transaction: Transaction): DecorationSet {
    const range = transaction.effects.find((effect): boolean => effect.is(markLines))?.value as Extent | undefined;
    if (!range) return transaction.docChanged || transaction.selection ? Decoration.none : marks;
    const doc: Text = transaction.newDoc;
    const first: number = doc.lineAt(range.from).number;
    const count: number = doc.lineAt(range.to).number - first + 1;
    const lines = Array.from({ length: count > MOST_MARKED_LINES ? 1 : count }, (_, index: number): number => doc.line(first + index).from);
    return Decoration.set(lines.map((start: number): Range<Decoration> => Decoration.line({ class: "tr-marked" }).range(start)));
  },
  provide: (field): Extension => EditorView.decorations.from(field),
});
