// A field of the canvas: text with chips, and the lists that `@` and `/` open.
import type { Completion, CompletionContext, CompletionResult } from "@codemirror/autocomplete";
import { insertNewline, insertNewlineKeepIndent, standardKeymap } from "@codemirror/commands";
import { Annotation, Compartment, EditorState, type Extension, type Transaction } from "@codemirror/state";
import { EditorView, type KeyBinding, keymap, placeholder, type ViewUpdate } from "@codemirror/view";
import { completing, narrows } from "./assistance";
import { chips } from "./chips";
import { type FieldHost, type FieldSettings, type Insertion, isReadOnly, type Resource } from "./host";
import { markdown } from "./markdown";
import { fieldTheme } from "./theme";

const fromHost = Annotation.define<boolean>();

export class FieldEditor {
  private readonly view: EditorView;
  private readonly settings = new Compartment();
  private mode: FieldSettings[0] = "prose";

  constructor(
    parent: HTMLElement,
    private readonly host: FieldHost,
    text: string,
    settings: FieldSettings,
  ) {
    const root: ShadowRoot = parent.shadowRoot ?? parent.attachShadow({ mode: "open" });
    const extensions: Extension = [
      fieldTheme,
      EditorState.readOnly.of(isReadOnly()),
      EditorState.changeFilter.of((): boolean => !isReadOnly()),
      EditorView.lineWrapping,
      completing((context: CompletionContext): CompletionResult | null => this.resources(context) ?? this.insertions(context)),
      this.settings.of(this.configured(settings)),
      keymap.of([{ key: "Mod-a", run: selectMore }, ...standardKeymap.filter(({ key }: KeyBinding): boolean => key !== "Enter" && key !== "Mod-a")]),
      EditorView.updateListener.of(({ docChanged, transactions, state }: ViewUpdate): void => {
        if (docChanged && !transactions.some((transaction: Transaction): boolean => transaction.annotation(fromHost) === true)) host.typed(state.doc.toString());
      }),
    ];
    this.view = new EditorView({ parent: root, root, doc: text, selection: { anchor: text.length }, extensions });
  }

  configure(settings: FieldSettings): void {
    this.view.dispatch({ effects: this.settings.reconfigure(this.configured(settings)) });
  }

  /** Replaces only what differs, and leaves the caret after that. */
  show(text: string): void {
    const old: string = this.view.state.doc.toString();
    if (old === text) return;
    let tail = 0;
    while (tail < Math.min(old.length, text.length) && old.at(-1 - tail) === text.at(-1 - tail)) tail++;
    this.view.dispatch({ changes: { from: 0, to: old.length, insert: text }, selection: { anchor: text.length - tail }, annotations: fromHost.of(true) });
  }

  focus(caret?: number): void {
    if (caret !== undefined) this.view.dispatch({ selection: { anchor: Math.min(caret, this.view.state.doc.length) } });
    this.view.focus();
  }

  destroy(): void {
    this.view.destroy();
  }

  private configured([mode, label, hint, flaws]: FieldSettings): Extension {
    this.mode = mode;
    const isProse: boolean = mode === "prose";
    const breakLine = isProse ? insertNewline : insertNewlineKeepIndent;
    return [
      isProse ? markdown : [],
      chips(mode, flaws),
      hint ? placeholder(hint.replaceAll("`", "")) : [],
      mode === "code" ? [] : keymap.of([{ key: "Enter", run: breakLine, shift: breakLine }]),
      EditorView.contentAttributes.of({ "aria-label": label, spellcheck: `${isProse}`, "aria-invalid": `${flaws.length > 0}` }),
    ];
  }

  private resources(context: CompletionContext): CompletionResult | null {
    const typed = context.matchBefore(/(?<!\w)@[\w.]*/);
    if (!typed) return null;
    const needsHole: boolean = this.mode === "prose" && !context.matchBefore(/\{![^}]*/);
    const options = (JSON.parse(this.host.resources()) as Resource[]).map(([label, type, info]): Completion => ({
      label,
      detail: type ?? "",
      info: info || undefined,
      apply: needsHole ? `{!${label}}` : label,
    }));
    // Enter must finish a reference that is typed out.
    return !needsHole && options.some(({ label }: Completion): boolean => label === typed.text) ? null : { from: typed.from, options, validFor: narrows(options, /^@[\w.]*$/) };
  }

  private insertions(context: CompletionContext): CompletionResult | null {
    const typed = context.matchBefore(/(?<!\S)\/(\w[\w ]*)?/);
    if (!typed || this.mode !== "prose") return null;
    const apply = (view: EditorView, { label }: Completion, _from: number, to: number): void => {
      const line = view.state.doc.lineAt(to);
      const isAlone: boolean = line.text.trim() === view.state.sliceDoc(typed.from, to).trim();
      const from: number = isAlone ? line.from : Math.max(line.from, typed.from - 1);
      const above: string = view.state.sliceDoc(0, from);
      view.dispatch({ changes: { from, to } });
      this.host.insert(label, above.split("\n").filter((text: string): boolean => text.trim() !== "").length);
    };
    // A slash in a sentence must not open a list, so only the start of a word counts as a match.
    const words: string = typed.text.slice(1).toLowerCase();
    const all = (JSON.parse(this.host.insertions()) as Insertion[]).map(([label, info]): Completion => ({ label, info, apply }));
    const at = ({ label }: Completion): number => ` ${label.toLowerCase()}`.indexOf(` ${words}`);
    const options = [...all.filter((one): boolean => at(one) === 0), ...all.filter((one): boolean => at(one) > 0)];
    return { from: typed.from, filter: false, options, update: (_old, _from, _to, next: CompletionContext): CompletionResult | null => this.insertions(next) };
  }
}

/** The line at first, and then all the text. */
function selectMore(view: EditorView): boolean {
  const { doc, selection } = view.state;
  const { from, to } = doc.lineAt(selection.main.head);
  const hasLine: boolean = selection.main.from <= from && selection.main.to >= to;
  view.dispatch({ selection: hasLine ? { anchor: 0, head: doc.length } : { anchor: from, head: to }, userEvent: "select" });
  return true;
}
