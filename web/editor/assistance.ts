// Completion, hovers, folding, and the keys for the host's commands.
import { acceptCompletion, autocompletion, type Completion, type CompletionContext, type CompletionResult, type CompletionSource, snippet, startCompletion } from "@codemirror/autocomplete";
import { foldGutter, foldKeymap, foldService } from "@codemirror/language";
import { type EditorState, type Extension, Prec } from "@codemirror/state";
import { EditorView, hoverTooltip, type KeyBinding, keymap, type Tooltip } from "@codemirror/view";
import type { Extent } from "./decorations";
import { type Command, type Completions, type Host, type Hover, offset, position } from "./host";

const KEYS: Record<string, Command> = { F12: "definition", "Shift-F12": "references", F2: "rename", "Mod-.": "fix", "Shift-Alt-f": "format" };

export function assistance(host: Host): Extension {
  const run = (command: Command, { state }: EditorView, at: number): boolean => {
    host.moveCaret(...position(state.doc, at), true);
    host.command(command);
    return true;
  };
  return [
    completing((context: CompletionContext): CompletionResult | null => complete(host, context)),
    hoverTooltip((view: EditorView, at: number, side: number): Tooltip | null => hover(host, view.state, side < 0 ? at - 1 : at), { hideOnChange: true }),
    foldGutter({ openText: "▾", closedText: "▸" }),
    foldService.of(({ doc }: EditorState, start: number, end: number): Extent | null => {
      const last: number | undefined = host.fold(...position(doc, start + Math.max(0, doc.sliceString(start, end).search(/\S/))));
      return last === undefined ? null : { from: end, to: doc.line(last + 1).to };
    }),
    keymap.of([...foldKeymap, ...Object.entries(KEYS).map(([key, command]): KeyBinding => ({ key, run: (view: EditorView): boolean => run(command, view, view.state.selection.main.head) }))]),
    EditorView.domEventHandlers({
      mousedown: (event: MouseEvent, view: EditorView): boolean => (event.ctrlKey || event.metaKey) && run("definition", view, view.posAtCoords(event, false)),
    }),
  ];
}

/** A list that keeps the order it was given in, and that Tab accepts as well as Enter. */
export function completing(source: CompletionSource): Extension {
  return [
    autocompletion({ override: [source], icons: false, activateOnTypingDelay: 0, interactionDelay: 0, maxRenderedOptions: 40, compareCompletions: (): number => 0 }),
    Prec.highest(keymap.of([{ key: "Tab", run: acceptCompletion }])),
  ];
}

/** Lets typing narrow a list at once. A list that must be asked for again would miss a quick Enter. */
export function narrows(options: Completion[], typed: RegExp): (text: string) => boolean {
  return (text: string): boolean => typed.test(text) && options.every(({ label }: Completion): boolean => label !== text);
}

function complete(host: Host, { state, pos, explicit }: CompletionContext): CompletionResult | null {
  const [found] = JSON.parse(host.completions(...position(state.doc, pos))) as Completions[];
  // With nothing typed, a list would take the Enter that was meant for a new line.
  if (!found || (offset(state.doc, found[0]) === pos && !explicit)) return null;
  const options = found[2].map(([label, detail, info, text]): Completion => ({
    label,
    detail,
    info: info || undefined,
    apply(view: EditorView, completion: Completion, from: number, to: number): void {
      snippet(text)(view, completion, from, to);
      if (/(@|: |with |mutable |linked |"\$\{1\}")$/.test(text)) startCompletion(view);
    },
  }));
  return { from: offset(state.doc, found[0]), options, validFor: narrows(options, /^[@"]?[\w.]+$/) };
}

function hover(host: Host, { doc }: EditorState, at: number): Tooltip | null {
  const [found] = JSON.parse(host.hover(...position(doc, Math.max(at, 0)))) as Hover[];
  if (!found) return null;
  const [from, to, title, text] = found;
  const dom: HTMLElement = Object.assign(document.createElement("div"), { className: "tr-hover" });
  // Code stands between backticks.
  const parts = ["", title, text && "\n", "", ...text.split("`")];
  dom.append(...parts.map((part: string, index: number): Node | string => (index % 2 && part ? Object.assign(document.createElement("code"), { textContent: part }) : part)));
  return { pos: offset(doc, from), end: offset(doc, to), above: true, create: (): { dom: HTMLElement } => ({ dom }) };
}
