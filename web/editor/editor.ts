// A thin adapter between CodeMirror and the page. Everything about the language comes from the host.
import { defaultKeymap, history, historyKeymap, indentWithTab, isolateHistory } from "@codemirror/commands";
import { indentService, indentUnit } from "@codemirror/language";
import { type Diagnostic, lintGutter, setDiagnostics } from "@codemirror/lint";
import { type ChangeSpec, Compartment, EditorState, type Extension, type Text, type Transaction } from "@codemirror/state";
import { drawSelection, EditorView, highlightActiveLine, highlightSpecialChars, keymap, lineNumbers, placeholder, type ViewUpdate } from "@codemirror/view";
import { type Extent, highlighting, lighting, lightLines, markLines, marking } from "./decorations";
import { type Change, type Host, offset, type Position, position, type Problem } from "./host";
import { theme } from "./theme";

export class Editor {
  private readonly view: EditorView;
  private readonly indentation = new Compartment();

  constructor(
    parent: HTMLElement,
    private readonly host: Host,
    text: string,
  ) {
    // In a shadow root CodeMirror adopts its styles, which the page's policy allows.
    const root: ShadowRoot = parent.attachShadow({ mode: "open" });
    this.view = new EditorView({ parent: root, root, doc: text, extensions: this.extensions() });
    this.showProblems();
  }

  /** Marks the lines of a range, and puts the caret at its start. */
  reveal(range: string, takesFocus: boolean): void {
    const [{ from, to }] = this.extents(range) as [Extent];
    this.view.dispatch({ selection: { anchor: from }, effects: [markLines.of({ from, to }), EditorView.scrollIntoView(from, { y: "center" })] });
    if (takesFocus) this.view.focus();
  }

  /** Shows which lines a turn went through. */
  light(ranges: string): void {
    this.view.dispatch({ effects: lightLines.of(this.extents(ranges)) });
  }

  /** Makes changes as one step of the undo history. */
  apply(changes: string): void {
    this.change(JSON.parse(changes) as Change[]);
  }

  focus(): void {
    this.view.focus();
  }

  destroy(): void {
    this.view.destroy();
    this.host.free();
  }

  private extents(ranges: string): Extent[] {
    const doc: Text = this.view.state.doc;
    return (JSON.parse(ranges) as [Position, Position][]).map(([from, to]: [Position, Position]): Extent => ({ from: offset(doc, from), to: offset(doc, to) }));
  }

  private change(changes: Change[]): void {
    const doc: Text = this.view.state.doc;
    const specs = changes.map(([from, to, insert]: Change): ChangeSpec => ({ from: offset(doc, from), to: offset(doc, to), insert }));
    this.view.dispatch({ changes: specs, annotations: isolateHistory.of("full"), userEvent: "input.fix" });
  }

  private extensions(): Extension {
    return [
      theme,
      lineNumbers(),
      lintGutter(),
      history(),
      drawSelection(),
      highlightActiveLine(),
      highlightSpecialChars(),
      EditorView.lineWrapping,
      placeholder("Paste or write Agent Script here."),
      keymap.of([...defaultKeymap, ...historyKeymap, indentWithTab]),
      this.indentation.of(indentUnit.of(this.host.indentUnit())),
      indentService.of((context, at: number): number => {
        const above = context.lineAt(at, -1);
        return context.lineIndent(above.from, -1) + (/^[^|]*(:|->)\s*$/.test(above.text) ? context.unit : 0);
      }),
      EditorView.contentAttributes.of({ "aria-label": "Script editor" }),
      EditorView.clipboardInputFilter.of((text: string): string => text.replace(/^\uFEFF/, "")),
      EditorState.changeFilter.of((transaction: Transaction): boolean => this.accepts(transaction)),
      highlighting(this.host),
      marking,
      lighting,
      EditorView.updateListener.of((update: ViewUpdate): void => this.afterUpdate(update)),
    ];
  }

  /** No character takes more than three bytes for each of its code units, so most texts need no measuring. */
  private accepts(transaction: Transaction): boolean {
    const doc: Text = transaction.newDoc;
    return !transaction.docChanged || doc.length * 3 <= this.host.sizeLimit() || this.host.accepts(new Blob([doc.toString()]).size);
  }

  private afterUpdate(update: ViewUpdate): void {
    if (update.docChanged) this.showProblems();
    const isUsers: boolean = update.transactions.some((transaction: Transaction): boolean => transaction.isUserEvent("select"));
    if (update.docChanged || isUsers) this.host.moveCaret(...position(update.state.doc, update.state.selection.main.head));
  }

  private showProblems(): void {
    const { state } = this.view;
    const diagnostics = (JSON.parse(this.host.problems()) as Problem[]).map(
      ([from, to, severity, message, fix]: Problem, index: number): Diagnostic => ({
        from: offset(state.doc, from),
        to: offset(state.doc, to),
        severity,
        message,
        actions: fix === null ? [] : [{ name: fix, apply: (): void => this.apply(this.host.fix(index)) }],
      }),
    );
    const unit: string = this.host.indentUnit();
    const effects = unit === state.facet(indentUnit) ? [] : this.indentation.reconfigure(indentUnit.of(unit));
    this.view.dispatch(setDiagnostics(state, diagnostics), { effects });
  }
}
