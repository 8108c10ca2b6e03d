// `<table-read>`: a live example in someone else's page. It loads nothing until it is in view.
import { filesOf } from "./content";

const FRAME = new URL("embed.html", (document.currentScript as HTMLScriptElement).src);
const OPTIONS: string[] = ["panes", "readonly", "theme", "say", "lines"];

/** How long the first example may hold up the others, in milliseconds. */
const PATIENCE = 15_000;

const styles = new CSSStyleSheet();
styles.replaceSync(`
  :host { display: block; position: relative; box-sizing: border-box; height: 420px; margin-block: 1em; overflow: hidden; border: 1px solid #8884; border-radius: 10px; }
  /* A page that says nothing of its colours is light, even on a dark system. */
  :host { --table-read-page: light-dark(white, black); }
  @container style(--table-read-page: white) { iframe { color-scheme: light; } }
  :host([hidden]) { display: none; }
  iframe { position: absolute; inset: 0; width: 100%; height: 100%; border: 0; visibility: hidden; }
  iframe.ready { visibility: visible; }
  p { margin: 1em; }
`);

/** The others wait for the first, and so find the engine in the browser's cache. */
let firstLoad: Promise<unknown> | undefined;

const parsed = new Promise<unknown>((resolve): void => (document.readyState === "loading" ? document.addEventListener("DOMContentLoaded", resolve) : resolve(true)));

class TableRead extends HTMLElement {
  static observedAttributes: string[] = [...OPTIONS, "src", "link", "conversation", "height"];

  readonly #root: ShadowRoot = this.attachShadow({ mode: "open" });
  readonly #sighting = new IntersectionObserver((entries: IntersectionObserverEntry[]): void => {
    if (entries.at(-1)?.isIntersecting) void this.#start();
  });
  /** Ends whatever belongs to the example that is showing. */
  #showing = new AbortController();

  connectedCallback(): void {
    this.disconnectedCallback();
    this.#root.adoptedStyleSheets = [styles];
    // Until it is live, the page's own code block shows.
    this.#root.replaceChildren(document.createElement("slot"));
    this.#sighting.observe(this);
  }

  disconnectedCallback(): void {
    this.#sighting.disconnect();
    this.#showing.abort();
  }

  attributeChangedCallback(name: string, old: string | null, value: string | null): void {
    if (name === "height") this.style.height = /^\d+$/.test(value ?? "") ? `${value}px` : (value ?? "");
    else if (this.isConnected && old !== value) this.connectedCallback();
  }

  async #start(): Promise<void> {
    this.#sighting.disconnect();
    const { signal } = (this.#showing = new AbortController());
    try {
      await parsed;
      const files: File[] = await filesOf(this);
      const show = (): Promise<unknown> | undefined => (signal.aborted ? undefined : this.#show(files, signal));
      if (firstLoad) await firstLoad.then(show);
      else await (firstLoad = show());
    } catch (error: unknown) {
      const message = Object.assign(document.createElement("p"), { role: "alert", textContent: `This example did not load. ${(error as Error).message}` });
      if (!signal.aborted) this.#root.prepend(message);
    }
  }

  #show(files: File[], signal: AbortSignal): Promise<unknown> {
    const options = OPTIONS.filter((name: string): boolean => this.hasAttribute(name)).map((name: string): string => `${name}=${encodeURIComponent(this.getAttribute(name) ?? "")}`);
    // Only a link's fragment is used, so the frame is always ours.
    const link: string = (this.getAttribute("link") ?? "").trim().replace(/^[^#]*#/, "");
    const src = `${FRAME.href}#${[...options, link].join("&")}`;
    const frame = Object.assign(document.createElement("iframe"), { name: "table-read", title: this.ariaLabel ?? "Live Agent Script example", referrerPolicy: "no-referrer", src });
    this.#root.append(frame);
    return new Promise<unknown>((resolve): void => {
      const reveal = (): void => {
        frame.className = "ready";
        this.#root.querySelector("slot")?.remove();
        resolve(true);
      };
      const answer = ({ source, origin, ports: [port] }: MessageEvent): void => {
        if (source !== frame.contentWindow || origin !== FRAME.origin) return;
        // oxlint-disable-next-line unicorn/require-post-message-target-origin -- A port has no origin.
        port?.postMessage(files);
        reveal();
      };
      addEventListener("message", answer, { signal });
      signal.addEventListener("abort", resolve);
      setTimeout(resolve, PATIENCE);
    });
  }
}

if (!customElements.get("table-read")) {
  CSS.registerProperty({ name: "--table-read-page", syntax: "<color>", inherits: false, initialValue: "transparent" });
  customElements.define("table-read", TableRead);
}
