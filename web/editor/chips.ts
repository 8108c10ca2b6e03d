// References as chips that the caret steps over, and underlines for what is wrong.
import type { Extension, Range } from "@codemirror/state";
import { Decoration, type DecorationSet, EditorView, WidgetType } from "@codemirror/view";
import type { FieldSettings } from "./host";

class Chip extends WidgetType {
  constructor(
    readonly reference: string,
    readonly isFlawed: boolean,
  ) {
    super();
  }

  override eq(other: Chip): boolean {
    return other.reference === this.reference && other.isFlawed === this.isFlawed;
  }

  override ignoreEvent(): boolean {
    return false;
  }

  toDOM(): HTMLElement {
    const className = `tr-chip${this.reference.startsWith("@actions.") ? " tr-action" : ""}${this.isFlawed ? " tr-flawed" : ""}`;
    return Object.assign(document.createElement("span"), { className, title: this.reference, textContent: this.reference.replace(/^@\w+\.(payload\.(message)\.parts\[0\]\.text$)?/, "$2") });
  }
}

const matches = (view: EditorView, pattern: RegExp): RegExpExecArray[] => [...view.state.doc.toString().matchAll(pattern)];

export function chips(mode: FieldSettings[0], flaws: string[]): Extension {
  const whole = (view: EditorView): DecorationSet =>
    Decoration.set(
      matches(view, /\{! *(@\w+\.[\w.[\]]+) *\}/g).map(({ 0: text, 1: reference = "", index }): Range<Decoration> =>
        Decoration.replace({ widget: new Chip(reference, flaws.includes(reference)) }).range(index, index + text.length),
      ),
    );
  const marks = (view: EditorView): DecorationSet => {
    const text: string = view.state.doc.toString();
    const ranges = matches(view, mode === "prose" ? /\{![^}\n]*@[^}\n]*\}/g : /@\w+\.\w+/g).map(({ 0: found, index }): Range<Decoration> =>
      Decoration.mark({ class: "tr-reference" }).range(index, index + found.length),
    );
    for (const flaw of flaws.filter((piece: string): boolean => piece !== "" && text.includes(piece))) {
      ranges.push(Decoration.mark({ class: "tr-flawed" }).range(text.indexOf(flaw), text.indexOf(flaw) + flaw.length));
    }
    return Decoration.set(ranges, true);
  };
  return [EditorView.decorations.of(marks), mode === "prose" ? [EditorView.decorations.of(whole), EditorView.atomicRanges.of(whole)] : []];
}
