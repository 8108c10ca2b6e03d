// CodeMirror is a quarter of the site, so it loads when a script or a field is first shown.
import type { Editor, FieldEditor } from "./editor.js";
import type { FieldHost, FieldSettings, Host } from "./host";

const load = (): Promise<typeof import("./editor.js")> => import("./editor.js");

export async function openEditor(parent: HTMLElement, host: Host, text: string): Promise<Editor> {
  return new (await load()).Editor(parent, host, text);
}

export async function showText(parent: HTMLElement, label: string, text: string | undefined): Promise<void> {
  (await load()).showText(parent, label, text);
}

const waiting = new Map<Element, RichField>();
const sighting = new IntersectionObserver(
  (entries: IntersectionObserverEntry[]): void => {
    for (const { isIntersecting, target } of entries) if (isIntersecting) void waiting.get(target)?.mount();
  },
  { scrollMargin: "300px" } as IntersectionObserverInit,
);

/** Plain text until it comes into sight or gets the focus, so that a page of many opens at once. */
export class RichField {
  private editor?: FieldEditor;
  private settings = "";
  private text = "";
  private isGone = false;

  constructor(
    private readonly element: HTMLElement,
    private readonly host: FieldHost,
  ) {
    element.tabIndex = 0;
    element.role = "textbox";
    element.addEventListener("focus", (): void => (this.editor ? this.editor.focus() : void this.mount()));
    waiting.set(element, this);
    sighting.observe(element);
  }

  configure(settings: string): void {
    if (settings === this.settings) return;
    this.settings = settings;
    if (this.editor) this.editor.configure(JSON.parse(settings) as FieldSettings);
    else this.element.ariaLabel = (JSON.parse(settings) as FieldSettings)[1];
  }

  show(text: string): void {
    this.text = text;
    if (this.editor) this.editor.show(text);
    else this.element.textContent = text;
  }

  destroy(): void {
    this.isGone = true;
    this.stopWaiting();
    this.editor?.destroy();
    this.host.free();
  }

  async mount(): Promise<void> {
    if (!this.stopWaiting()) return;
    const loaded = await load().catch((): void => this.host.fail());
    if (!loaded || this.isGone) return;
    const { element } = this;
    this.editor = new loaded.FieldEditor(element, this.host, this.text, JSON.parse(this.settings) as FieldSettings);
    if (document.activeElement === element) this.editor.focus();
    [element.role, element.ariaLabel, element.textContent] = [null, null, ""];
    // The page can still send the focus here, but Tab goes straight inside.
    element.focus = (): void => this.editor?.focus();
    element.removeAttribute("tabindex");
  }

  private stopWaiting(): boolean {
    sighting.unobserve(this.element);
    return waiting.delete(this.element);
  }
}
