// Markdown in a field: shown formatted, with its signs only on the caret's line, and made from pasted rich text.
import { defineLanguageFacet, Language, syntaxTree } from "@codemirror/language";
import type { Extension, Range } from "@codemirror/state";
import { type Command, Decoration, type DecorationSet, EditorView, keymap } from "@codemirror/view";
import { parser } from "@lezer/markdown";
import { pastedMarkdown } from "./paste";

/** The model gets the text as it is, so what would hide or change characters is left plain. */
const PLAIN = ["IndentedCode", "SetextHeading", "HTMLBlock", "HTMLTag", "LinkReference", "Link", "Image", "Entity"];

const STYLES: Record<string, string> = {
  ATXHeading1: "tr-heading tr-first",
  ATXHeading2: "tr-heading tr-second",
  ATXHeading3: "tr-heading",
  StrongEmphasis: "tr-strong",
  Emphasis: "tr-emphasis",
  InlineCode: "tr-code",
};

function decorate({ state, hasFocus }: EditorView): DecorationSet {
  const { doc, selection } = state;
  const ranges: Range<Decoration>[] = [];
  syntaxTree(state).iterate({
    enter({ name, from, to, node }): void {
      const line = doc.lineAt(from);
      const isEdited: boolean = hasFocus && selection.main.from <= line.to && selection.main.to >= line.from;
      const mark = (style: string): unknown => ranges.push(Decoration.mark({ class: style }).range(from, to));
      const style: string | undefined = STYLES[name];
      if (style) mark(style);
      else if (name === "ListMark") mark(to - from === 1 && !isEdited ? "tr-bullet" : "tr-sign");
      else if (name === "HorizontalRule") mark(isEdited ? "tr-sign" : "tr-rule");
      else if (name.endsWith("Mark") && STYLES[node.parent?.name ?? ""]) {
        if (isEdited) mark("tr-sign");
        else ranges.push(Decoration.replace({}).range(from, name === "HeaderMark" ? Math.min(to + 1, line.to) : to));
      }
    },
  });
  return Decoration.set(ranges, true);
}

/** Puts stars around the selection, or takes them off. One star is italic and two are bold. */
function toggle(count: number): Command {
  return (view: EditorView): boolean => {
    const { state } = view;
    const selected: string = state.sliceDoc(state.selection.main.from, state.selection.main.to);
    // Markdown allows no space inside the stars, and they may be selected too.
    const from: number = state.selection.main.from + Math.max(0, selected.search(/[^\s*]/));
    const to: number = from + selected.replace(/^[\s*]+|[\s*]+$/g, "").length;
    const stars: number = Math.min(/\**$/.exec(state.sliceDoc(Math.max(0, from - 3), from))?.[0].length ?? 0, /^\**/.exec(state.sliceDoc(to, to + 3))?.[0].length ?? 0);
    const [isOn, insert] = [count === 1 ? stars % 2 === 1 : stars >= 2, "*".repeat(count)];
    const changes = isOn ? [{ from: from - count, to: from }, { from: to, to: to + count }] : [{ from, insert }, { from: to, insert }];
    const shift: number = isOn ? -count : count;
    view.dispatch({ changes, selection: { anchor: from + shift, head: to + shift }, userEvent: "input" });
    return true;
  };
}

export const markdown: Extension = [
  new Language(defineLanguageFacet(), parser.configure({ remove: PLAIN })),
  EditorView.decorations.of(decorate),
  keymap.of([
    { key: "Mod-b", run: toggle(2) },
    { key: "Mod-i", run: toggle(1) },
  ]),
  EditorView.domEventHandlers({
    paste(event: ClipboardEvent, view: EditorView): boolean {
      const text: string | undefined = pastedMarkdown(event.clipboardData?.getData("text/html") ?? "");
      if (text) view.dispatch(view.state.replaceSelection(text), { userEvent: "input.paste", scrollIntoView: true });
      return Boolean(text);
    },
  }),
];
