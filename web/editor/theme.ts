// The editor's look. Its colours are the page's own variables, which reach into the shadow root.
import type { Extension } from "@codemirror/state";
import { EditorView } from "@codemirror/view";

const hangingIndents = Object.fromEntries(
  Array.from({ length: 25 }, (_, columns: number): [string, Record<string, string>] => [
    `.cm-line.tr-hang-${columns}`,
    { paddingLeft: `calc(${columns}ch + 8px)`, textIndent: `-${columns}ch` },
  ]),
);

const shared: Extension = EditorView.theme({
  "&.cm-focused": { outline: "none" },
  ".cm-tooltip": {
    maxWidth: "52ch",
    color: "var(--text)",
    backgroundColor: "var(--surface)",
    border: "1px solid var(--border)",
    borderRadius: "var(--radius)",
    boxShadow: "var(--shadow)",
    font: "var(--size-body) / 1.45 var(--sans)",
  },
  ".cm-tooltip.cm-tooltip-autocomplete > ul": { minWidth: "220px", maxWidth: "52ch", maxHeight: "21em", padding: "var(--space-1)", fontFamily: "inherit" },
  ".cm-tooltip.cm-tooltip-autocomplete > ul > li": { display: "flex", justifyContent: "space-between", gap: "var(--space-4)", padding: "3px var(--space-2)", borderRadius: "5px", lineHeight: "inherit" },
  ".cm-tooltip-autocomplete ul li[aria-selected]": { backgroundColor: "var(--selected)", color: "var(--accent)" },
  ".cm-completionMatchedText": { fontWeight: "650", textDecoration: "none" },
  ".cm-completionDetail": { color: "var(--muted)", fontStyle: "normal" },
  ".cm-tooltip.cm-completionInfo": { maxWidth: "32ch", padding: "var(--space-2) var(--space-3)", color: "var(--muted)" },
  ".tr-reference": { color: "var(--accent)" },
});

const field: Extension = EditorView.theme({
  ".cm-scroller": { overflow: "visible", font: "inherit" },
  ".cm-content": { padding: "0", caretColor: "var(--text)" },
  ".cm-line": { padding: "0" },
  ".cm-placeholder": { color: "var(--faint)", fontFamily: "var(--sans)" },
  ".tr-chip": { padding: "1px 6px", borderRadius: "5px", backgroundColor: "var(--selected)", color: "var(--accent)", font: "var(--size-small) var(--mono)" },
  ".tr-action": { backgroundColor: "color-mix(in srgb, var(--model) 10%, transparent)", color: "var(--model)" },
  ".tr-flawed": { textDecoration: "underline wavy var(--error)", textUnderlineOffset: "3px" },
  ".tr-heading, .tr-strong": { fontWeight: "650" },
  ".tr-first": { fontSize: "1.3em" },
  ".tr-second": { fontSize: "1.15em" },
  ".tr-emphasis": { fontStyle: "italic" },
  ".tr-code": { font: "0.92em var(--mono)" },
  ".tr-sign": { color: "var(--muted)" },
  ".tr-bullet": { display: "inline-block", width: "1ch", overflow: "clip", whiteSpace: "pre" },
  ".tr-bullet::before": { content: '"•  "' },
  ".tr-rule": { display: "inline-block", width: "100%", height: "1px", overflow: "clip", backgroundColor: "var(--border-strong)", fontSize: "0", verticalAlign: "middle" },
});

const script: Extension = EditorView.theme({
  "&": { height: "100%", color: "var(--text)", backgroundColor: "var(--surface)", fontSize: "var(--size-code)" },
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
  ".cm-line.tr-marked, &.cm-focused .cm-line.tr-marked, .cm-line.tr-emphasised": { backgroundColor: "var(--selected)" },
  ".cm-selectionBackground, &.cm-focused > .cm-scroller > .cm-selectionLayer .cm-selectionBackground": { backgroundColor: "var(--selection)" },
  ".tr-covered": { paddingLeft: "var(--space-1)", color: "var(--logic)" },
  ".tr-uncovered": { paddingLeft: "var(--space-1)", color: "var(--error)" },
  ".cm-placeholder": { color: "var(--muted)" },
  ".cm-lint-marker": { content: "normal", width: "7px", height: "7px", margin: "5px 2px", borderRadius: "50%" },
  ".cm-lint-marker-error": { backgroundColor: "var(--error)" },
  ".cm-lint-marker-warning": { backgroundColor: "var(--warning)" },
  ".cm-lint-marker-info": { backgroundColor: "var(--border-strong)" },
  ".cm-diagnostic": { padding: "var(--space-2) var(--space-3)" },
  ".cm-diagnosticAction": { display: "block", margin: "var(--space-2) 0 0", backgroundColor: "var(--text)", color: "var(--surface)" },
  ".cm-foldGutter .cm-gutterElement": { color: "var(--faint)" },
  ".cm-foldPlaceholder": { padding: "0 var(--space-1)", border: "none", backgroundColor: "var(--selected)", color: "var(--accent)" },
  ".cm-snippetField": { backgroundColor: "var(--selected)" },
  ".cm-searchMatch": { backgroundColor: "var(--taken-wash)", outline: "1px solid var(--taken)" },
  ".cm-panels": { borderColor: "var(--border)", backgroundColor: "var(--ground)", color: "inherit", font: "var(--size-body) var(--sans)" },
  ".cm-panel.cm-search": { padding: "var(--space-1) var(--space-5) var(--space-1) var(--space-3)" },
  ".cm-textfield, .cm-button": { height: "26px", border: "1px solid var(--border-strong)", borderRadius: "5px", background: "var(--surface)", color: "inherit", fontSize: "var(--size-small)" },
  ".cm-panel.cm-search [name=close]": { top: "6px", width: "24px", height: "24px", color: "inherit" },
  ".tr-hover": { padding: "var(--space-2) var(--space-3)", whiteSpace: "pre-wrap" },
  ".tr-hover code": { font: "0.92em var(--mono)" },
  ".tr-comment": { color: "var(--muted)", fontStyle: "italic" },
  ".tr-name": { fontWeight: "700" },
  ".tr-logic": { color: "var(--logic)", fontWeight: "600" },
  ".tr-model": { color: "var(--model)", fontWeight: "700" },
  ".tr-prose": { color: "var(--model)" },
  ".tr-type, .tr-constant": { color: "var(--constant)" },
  ".tr-string": { color: "var(--string)" },
  ".tr-punctuation": { color: "var(--muted)" },
});

export const [fieldTheme, scriptTheme]: [Extension, Extension] = [[shared, field], [shared, script]];
