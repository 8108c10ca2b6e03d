// A thin adapter between CodeMirror and the page. Everything about the language comes from the host.
import { defaultKeymap, indentWithTab } from "@codemirror/commands";
import { indentService, indentUnit } from "@codemirror/language";
import { type Diagnostic, lintGutter, setDiagnostics } from "@codemirror/lint";
import { openSearchPanel, search, searchKeymap } from "@codemirror/search";
import { Annotation, Compartment, EditorState, type Extension, type Text, Transaction } from "@codemirror/state";
import { drawSelection, EditorView, highlightActiveLine, highlightSpecialChars, keymap, lineNumbers, placeholder, type ViewUpdate } from "@codemirror/view";
import { assistance } from "./assistance";
import { coverage, coverLines } from "./coverage";
import { emphasis, emphasiseLines, type Extent, highlighting, lighting, lightLines, markLines, marking } from "./decorations";
import { type Change, type Host, isReadOnly, offset, type Position, position, type Problem } from "./host";
import { scriptTheme } from "./theme";

/** Marks a change that the host has made already. */
const fromHost = Annotation.define<boolean>();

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
    const dispatchTransactions = (transactions: readonly Transaction[], view: EditorView): void => {
      transactions.forEach((transaction: Transaction): void => this.report(transaction));
      const changed: Transaction | undefined = transactions.some(({ docChanged }: Transaction): boolean => docChanged) ? transactions.at(-1) : undefined;
      view.update(changed ? [...transactions, this.problems(changed.state)] : transactions);
    };
    this.view = new EditorView({ parent: root, root, doc: text, extensions: this.extensions(), dispatchTransactions });
    this.view.dispatch(this.problems(this.view.state));
  }

  /** Marks the lines of a range, and puts the caret at its start. */
  reveal(range: string): void {
    const [{ from, to }] = this.extents(range) as [Extent];
    this.view.dispatch({ selection: { anchor: from }, effects: [markLines.of({ from, to }), EditorView.scrollIntoView(from, { y: "center" })] });
  }

  /** Shows which lines a turn went through. */
  light(ranges: string): void {
    this.view.dispatch({ effects: lightLines.of(this.extents(ranges)) });
  }

  cover(covered: string, uncovered: string): void {
    this.view.dispatch({ effects: coverLines.of([this.extents(covered), this.extents(uncovered)]) });
  }

  /** Keeps ranges of lines, counted from 1, highlighted. */
  emphasise(lines: string): void {
    const doc: Text = this.view.state.doc;
    const extents = (JSON.parse(lines) as [number, number][]).filter(([first]): boolean => first <= doc.lines);
    this.view.dispatch({ effects: emphasiseLines.of(extents.map(([first, last]): Extent => ({ from: offset(doc, [first - 1, 0]), to: offset(doc, [last - 1, 0]) }))) });
  }

  /** Makes a change that came from elsewhere. The caret follows it, or else keeps its line and column. */
  takeOver(change: string, follows: boolean): void {
    const [start, end, insert] = JSON.parse(change) as Change;
    const { doc, selection } = this.view.state;
    const [from, to, caret] = [offset(doc, start), offset(doc, end), selection.main.head];
    const changes = this.view.state.changes({ from, to, insert });
    const kept: number = from < caret && caret < to ? offset(changes.apply(doc), position(doc, caret)) : changes.mapPos(caret);
    this.view.dispatch({ changes, selection: { anchor: follows ? changes.mapPos(to, 1) : kept }, scrollIntoView: follows, annotations: fromHost.of(true), filter: false });
  }

  search(): void {
    openSearchPanel(this.view);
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

  /** The host hears of a change before the view is drawn, so colours never lag behind the text. */
  private report(transaction: Transaction): void {
    if (!transaction.docChanged || transaction.annotation(fromHost)) return;
    const before: Text = transaction.startState.doc;
    transaction.changes.iterChanges((from: number, to: number, _from: number, _to: number, inserted: Text): void => {
      this.host.replace(...position(before, from), ...position(before, to), inserted.toString());
    });
    this.host.commit(/^(input\.type|delete\.(backward|forward))/.test(transaction.annotation(Transaction.userEvent) ?? ""));
  }

  private extensions(): Extension {
    return [
      scriptTheme,
      EditorState.readOnly.of(isReadOnly()),
      lineNumbers(),
      coverage,
      lintGutter(),
      assistance(this.host),
      search({ top: true }),
      drawSelection(),
      highlightActiveLine(),
      highlightSpecialChars(),
      EditorView.lineWrapping,
      placeholder("Paste or write Agent Script here."),
      keymap.of([...searchKeymap, ...defaultKeymap, indentWithTab]),
      this.indentation.of(indentUnit.of(this.host.indentUnit())),
      indentService.of((context, at: number): number => {
        const above = context.lineAt(at, -1);
        return context.lineIndent(above.from, -1) + (/^[^|]*(:|->)\s*$/.test(above.text) ? context.unit : 0);
      }),
      EditorState.languageData.of((): object[] => [{ commentTokens: { line: "#" } }]),
      EditorView.contentAttributes.of({ "aria-label": "Script editor", tabindex: "0" }),
      EditorView.clipboardInputFilter.of((text: string): string => text.replace(/^\uFEFF/, "")),
      EditorState.changeFilter.of((transaction: Transaction): boolean => this.accepts(transaction)),
      highlighting(this.host),
      marking,
      lighting,
      emphasis,
      EditorView.updateListener.of((update: ViewUpdate): void => this.afterUpdate(update)),
    ];
  }

  /** No character takes more than three bytes for each of its code units, so most texts need no measuring. */
  private accepts(transaction: Transaction): boolean {
    const doc: Text = transaction.newDoc;
    if (!transaction.docChanged) return true;
    return !isReadOnly() && (doc.length * 3 <= this.host.sizeLimit() || this.host.accepts(new Blob([doc.toString()]).size));
  }

  private afterUpdate(update: ViewUpdate): void {
    if ((update.docChanged || update.selectionSet) && update.view.root.activeElement) {
      this.host.moveCaret(...position(update.state.doc, update.state.selection.main.head), !update.docChanged);
    }
  }

  private problems(state: EditorState): Transaction {
    const diagnostics = (JSON.parse(this.host.problems()) as Problem[]).map(
      ([from, to, severity, message, fix]: Problem, index: number): Diagnostic => ({
        from: offset(state.doc, from),
        to: offset(state.doc, to),
        severity,
        message,
        actions: fix === null ? [] : [{ name: fix, apply: (): void => this.host.fix(index) }],
      }),
    );
    const unit: string = this.host.indentUnit();
    const effects = unit === state.facet(indentUnit) ? [] : this.indentation.reconfigure(indentUnit.of(unit));
    return state.update(setDiagnostics(state, diagnostics), { effects });
  }
}
