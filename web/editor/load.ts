// CodeMirror is a quarter of the site, so it loads when a script or a field is first shown.
import type { Editor, FieldEditor } from "./editor.js";
import { type FieldHost, type FieldSettings, type Host, isReadOnly } from "./host";

type Editors = typeof import("./editor.js");

let editors: Editors | undefined;
const load = async (): Promise<Editors> => (editors ??= await import("./editor.js"));

export async function openEditor(parent: HTMLElement, host: Host, text: string): Promise<Editor> {
  return new (await load()).Editor(parent, host, text);
}

export async function showText(parent: HTMLElement, label: string, text: string | undefined): Promise<void> {
  (await load()).showText(parent, label, text);
}

/** Signs of Markdown, or of a reference. */
const MARKUP = /[*`@]|^\s*(#|[-+_]|\d+\. )/m;

const fields = new WeakMap<Element, RichField>();
const sighting = new IntersectionObserver(
  (entries: IntersectionObserverEntry[]): void => {
    for (const { isIntersecting, target } of entries) if (isIntersecting) void fields.get(target)?.mount();
  },
  { scrollMargin: "100px" } as IntersectionObserverInit,
);

/**
 * Plain text until it is pointed at, gets the focus, or is in sight with something to format, so that a
 * page of many opens at once. It can be typed in all the same: on a slow connection the editor takes a while.
 */
export class RichField {
  private editor?: FieldEditor;
  private settings = "";
  private text = "";
  private isGone = false;

  constructor(
    private readonly element: HTMLElement,
    private readonly host: FieldHost,
  ) {
    Object.assign(element, { role: "textbox", contentEditable: isReadOnly() ? "false" : "plaintext-only" });
    for (const event of ["focus", "pointerover"]) element.addEventListener(event, (): void => void this.mount());
    element.addEventListener("input", (): void => {
      // A line break at the very end is doubled, to give the caret a line.
      if (!this.editor) host.typed((this.text = element.innerText.replace(/\n$/, "")));
    });
    fields.set(element, this);
    load().catch((): void => (this.isGone ? undefined : host.fail()));
    if (document.activeElement === element) void this.mount();
  }

  configure(settings: string): void {
    if (settings === this.settings) return;
    this.settings = settings;
    const parsed = JSON.parse(settings) as FieldSettings;
    if (this.editor) return this.editor.configure(parsed);
    [this.element.ariaLabel, this.element.ariaPlaceholder] = [parsed[1], parsed[2].replaceAll("`", "")];
    if (parsed[3].length > 0) sighting.observe(this.element);
  }

  show(text: string): void {
    this.text = text;
    if (this.editor) return this.editor.show(text);
    this.element.textContent = text;
    if (MARKUP.test(text)) sighting.observe(this.element);
  }

  destroy(): void {
    this.isGone = true;
    this.stopWaiting();
    this.editor?.destroy();
    this.host.free();
  }

  async mount(): Promise<void> {
    if (!this.stopWaiting()) return;
    // Once it is here nothing waits, so the very next key finds the editor.
    const loaded: Editors | undefined = editors ?? await load().catch((): undefined => undefined);
    if (!loaded || this.isGone) return;
    const { element } = this;
    const caret: number | undefined = document.activeElement === element ? caretIn(element) : undefined;
    for (const name of ["contenteditable", "tabindex"]) element.removeAttribute(name);
    [element.role, element.ariaLabel, element.ariaPlaceholder, element.textContent] = [null, null, null, ""];
    this.editor = new loaded.FieldEditor(element, this.host, this.text, JSON.parse(this.settings) as FieldSettings);
    if (caret !== undefined) this.editor.focus(caret || this.text.length);
    // The page can still send the focus here, but Tab goes straight inside.
    element.focus = (): void => this.editor?.focus();
  }

  private stopWaiting(): boolean {
    sighting.unobserve(this.element);
    return fields.delete(this.element);
  }
}

/** How much text stands before the caret. */
function caretIn(element: HTMLElement): number {
  const [range, selection] = [new Range(), getSelection()];
  range.selectNodeContents(element);
  if (selection?.focusNode && element.contains(selection.focusNode)) range.setEnd(selection.focusNode, selection.focusOffset);
  return range.toString().length;
}
