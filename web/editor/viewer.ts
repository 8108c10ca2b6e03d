// Text to read and search, of any length.
import { search, searchKeymap } from "@codemirror/search";
import { EditorState } from "@codemirror/state";
import { EditorView, keymap } from "@codemirror/view";
import { scriptTheme } from "./theme";

const views = new WeakMap<HTMLElement, EditorView>();

/** With no text, the view is freed. */
export function showText(parent: HTMLElement, label: string, text: string | undefined): void {
  const view: EditorView | undefined = views.get(parent);
  if (text === undefined) return view?.destroy();
  if (view) {
    const top: number = view.scrollDOM.scrollTop;
    view.dispatch({ changes: { from: 0, to: view.state.doc.length, insert: text } });
    view.scrollDOM.scrollTop = top;
    return;
  }
  const root: ShadowRoot = parent.attachShadow({ mode: "open" });
  const extensions = [scriptTheme, EditorState.readOnly.of(true), EditorView.contentAttributes.of({ "aria-label": label, tabindex: "0" }), search({ top: true }), keymap.of(searchKeymap)];
  views.set(parent, new EditorView({ parent: root, root, doc: text, extensions }));
}
