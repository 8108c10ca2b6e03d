// What is left of the page once its engine has trapped. Nothing here may call the engine.
import { download } from "./files";

/** An entry of the browser's history holds a note for `address.rs`. After a fault it holds the script too. */
type Entry = [note: unknown, script: string];

/** Errors that leave the engine half way through its work, and are not traps by their type. */
const FATAL = /call stack|much recursion|table grow|unwrap_throw/;
const LONGEST_CAUSE = 240;

let script: string | undefined;
let typing: string | undefined;
let isUsed = false;
let isHalted = false;

export function keepScript(text: string): void {
  [script, typing] = [text, undefined];
}

/** The text of a field, until the script has it. */
export function keepTyping(text: string): void {
  typing = text;
}

/** The script that this tab had when it stopped. It is given once. */
export function rescuedScript(): string | undefined {
  if (!Array.isArray(history.state)) return undefined;
  const [note, text] = history.state as Entry;
  history.replaceState(note, "");
  return text;
}

/** A panic calls `halt` itself. Running out of memory or of stack does not. */
export function watchTraps(): void {
  // CodeMirror tells this handler of the errors that it catches, and no listener.
  // oxlint-disable-next-line unicorn/prefer-add-event-listener
  window.onerror = (_message, _file, _line, _column, error): void => judge(error);
  addEventListener("unhandledrejection", ({ reason }: PromiseRejectionEvent): void => judge(reason));
  for (const type of ["keydown", "pointerdown", "click", "input", "drop"]) addEventListener(type, (): boolean => (isUsed = true), true);
}

function judge(error: unknown): void {
  if (error instanceof WebAssembly.RuntimeError || FATAL.test(String(error))) halt(String(error));
}

export function halt(cause: string): void {
  if (isHalted) return;
  isHalted = true;
  const [text, typed, isEmbed] = [script, typing, document.documentElement.hasAttribute("data-embed")];
  // What stopped the page before anyone had touched it would stop it again.
  const wouldRecur: boolean = !isUsed;
  const restart = (): void => {
    if (wouldRecur) history.pushState("blank", "", location.pathname);
    location.reload();
  };
  const buttons: HTMLElement = make("div", { className: "buttons" });
  if (text) buttons.append(make("button", { className: "outlined", onclick: (): void => download("rescued.agent", text) }, "Download the script"));
  if (!isEmbed || !wouldRecur) buttons.append(make("button", { className: "primary", onclick: restart }, "Restart"));
  const outlook: string = isEmbed
    ? "Download the script to keep any changes."
    : wouldRecur
      ? "It stopped while opening, so a restart opens an empty script. Your drafts are kept."
      : "Your script is kept, and a restart opens it again.";
  const dialog: HTMLDialogElement = make(
    "dialog",
    { className: "halted", role: "alertdialog", ariaLabel: "Tableread has stopped", onclose: (): void => dialog.showModal() },
    make("h2", {}, "Tableread has stopped"),
    make("p", {}, `This is a fault in Tableread. ${outlook}`),
    ...(typed ? [make("label", {}, "What you were typing is not in the script yet", make("textarea", { value: typed, readOnly: true }))] : []),
    buttons,
    make("small", {}, cause.slice(0, LONGEST_CAUSE)),
  );
  // Moving the focus would call the engine in the middle of its panic.
  setTimeout((): void => document.body.appendChild(dialog).showModal());
  if (text !== undefined && !isEmbed) history.replaceState([history.state, text] satisfies Entry, "");
}

function make<Tag extends keyof HTMLElementTagNameMap>(tag: Tag, properties: Partial<HTMLElementTagNameMap[Tag]>, ...children: (Node | string)[]): HTMLElementTagNameMap[Tag] {
  const element: HTMLElementTagNameMap[Tag] = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}
