// The editor's look. Its colours are the page's own variables, which reach into the shadow root.
import type { Extension } from "@codemirror/state";
import { EditorView } from "@codemirror/view";

const hangingIndents = Object.fromEntries(
  Array.from({ length: 25 }, (_, columns: number): [string, Record<string, string>] => [
    `.cm-line.tr-hang-${columns}`,
    { paddingLeft: `calc(${columns}ch + 8px)`, textIndent: `-${columns}ch` },
  ]),
);

export const theme: Extension = EditorView.theme({
  "&": { height: "100%", color: "var(--text)", backgroundColor: "var(--surface)", fontSize: "var(--size-code)" },
  "&.cm-focused": { outline: "none" },
  ".cm-scroller": { fontFamily: "var(--mono)", lineHeight: "1.6" },
  ".cm-content": { padding: "var(--space-3) 0" },
  ".cm-line": { padding: "0 var(--space-3) 0 8px" },
  ...hangingIndents,
  ".cm-gutters": { backgroundColor: "var(--surface)", color: "var(--faint)", border: "none" },
  ".cm-lineNumbers .cm-gutterElement": { padding: "0 0 0 var(--space-3)", minWidth: "4ch" },
  ".cm-cursor": { borderLeftColor: "var(--text)" },
  ".cm-activeLine": { backgroundColor: "transparent" },
  "&.cm-focused .cm-activeLine": { backgroundColor: "var(--hover)" },
  ".cm-line.tr-taken": { boxShadow: "inset 3px 0 var(--taken)", backgroundColor: "var(--taken-wash)" },
  ".cm-line.tr-marked, &.cm-focused .cm-line.tr-marked": { backgroundColor: "var(--selected)" },
  ".cm-selectionBackground, &.cm-focused > .cm-scroller > .cm-selectionLayer .cm-selectionBackground": { backgroundColor: "var(--selection)" },
  ".cm-placeholder": { color: "var(--muted)" },
  ".cm-lint-marker": { content: "normal", width: "7px", height: "7px", margin: "5px 2px", borderRadius: "50%" },
  ".cm-lint-marker-error": { backgroundColor: "var(--error)" },
  ".cm-lint-marker-warning": { backgroundColor: "var(--warning)" },
  ".cm-lint-marker-info": { backgroundColor: "var(--border-strong)" },
  ".cm-tooltip": {
    maxWidth: "52ch",
    overflow: "hidden",
    backgroundColor: "var(--surface)",
    border: "1px solid var(--border)",
    borderRadius: "var(--radius)",
    boxShadow: "var(--shadow)",
    font: "var(--size-body) / 1.45 var(--sans)",
  },
  ".cm-diagnostic": { padding: "var(--space-2) var(--space-3)" },
  ".cm-diagnosticAction": { display: "block", margin: "var(--space-2) 0 0", backgroundColor: "var(--text)", color: "var(--surface)" },
  ".tr-comment": { color: "var(--muted)", fontStyle: "italic" },
  ".tr-name": { fontWeight: "700" },
  ".tr-logic": { color: "var(--logic)", fontWeight: "600" },
  ".tr-model": { color: "var(--model)", fontWeight: "700" },
  ".tr-prose": { color: "var(--model)" },
  ".tr-type, .tr-constant": { color: "var(--constant)" },
  ".tr-string": { color: "var(--string)" },
  ".tr-reference": { color: "var(--accent)" },
  ".tr-punctuation": { color: "var(--muted)" },
});
