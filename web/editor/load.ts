// CodeMirror is a fifth of the site, so it loads when the script is first shown or changed.
import type { Editor } from "./editor.js";
import type { Host } from "./host";

export async function openEditor(parent: HTMLElement, host: Host, text: string): Promise<Editor> {
  const loaded = await import("./editor.js");
  return new loaded.Editor(parent, host, text);
}
