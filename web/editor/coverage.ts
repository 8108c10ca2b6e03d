// A gutter that marks each subagent, tool and branch by whether a test reaches it.
import { type Extension, type Range, RangeSet, StateEffect, StateField, type Transaction } from "@codemirror/state";
import { type EditorView, gutter, GutterMarker } from "@codemirror/view";
import type { Extent } from "./decorations";

class Mark extends GutterMarker {
  constructor(private readonly isCovered: boolean) {
    super();
  }

  override toDOM(): Node {
    const [className, textContent, title] = this.isCovered ? ["tr-covered", "✓", "A test reaches this"] : ["tr-uncovered", "✗", "No test reaches this"];
    return Object.assign(document.createElement("span"), { className, textContent, title });
  }
}

const MARKS: [Mark, Mark] = [new Mark(true), new Mark(false)];

/** What is covered, and what is not. */
export const coverLines = StateEffect.define<[Extent[], Extent[]]>();

const marks = StateField.define<RangeSet<Mark>>({
  create: (): RangeSet<Mark> => RangeSet.empty,
  update(old: RangeSet<Mark>, transaction: Transaction): RangeSet<Mark> {
    const sides = transaction.effects.find((effect): boolean => effect.is(coverLines))?.value as [Extent[], Extent[]] | undefined;
    if (!sides) return old.map(transaction.changes);
    const marked = (mark: Mark, side: number): Range<Mark>[] => (sides[side] ?? []).map(({ from }: Extent): Range<Mark> => mark.range(transaction.newDoc.lineAt(from).from));
    return RangeSet.of(MARKS.flatMap(marked), true);
  },
});

export const coverage: Extension = [marks, gutter({ markers: (view: EditorView): RangeSet<Mark> => view.state.field(marks) })];
