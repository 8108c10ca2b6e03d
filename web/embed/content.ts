// What a `<table-read>` element holds or names, as files for the playground to read.

export async function filesOf(element: HTMLElement): Promise<File[]> {
  const [src, conversation] = ["src", "conversation"].map((name: string): string | null => element.getAttribute(name));
  const scenario: Element | null = element.querySelector('script[type="application/json"]');
  const files: File[] = [];
  if (src) files.push(await fetched(src));
  else if (!element.hasAttribute("link")) files.push(new File([inlineScript(element)], "inline.agent"));
  if (conversation) files.push(await fetched(conversation, ".json"));
  else if (scenario) files.push(new File([scenario.textContent], "inline.json"));
  return files;
}

async function fetched(address: string, ending = ""): Promise<File> {
  const response: Response | undefined = await fetch(address).catch((): undefined => undefined);
  // Many sites answer with their own page where a file is missing.
  if (!response?.ok || response.headers.get("content-type")?.startsWith("text/html")) throw new Error(`There is no file to be had at ${address}.`);
  const name: string = address.replace(/[?#].*/, "").replace(/.*\//, "");
  return new File([await response.blob()], name.endsWith(ending) ? name : name + ending);
}

/** From a `<script>`, a code block or bare text, without the indentation of the HTML around it. */
function inlineScript(element: HTMLElement): string {
  const holder: Element = element.querySelector('script:not([type="application/json"])') ?? element.querySelector("pre code") ?? element.querySelector("pre") ?? element;
  const copy = holder.cloneNode(true) as Element;
  copy.querySelectorAll("script").forEach((script: Element): void => script.remove());
  // Some highlighters end each line with an element.
  copy.querySelectorAll("br").forEach((lineBreak: Element): void => lineBreak.replaceWith("\n"));
  const lines: string[] = copy.textContent.replace(/^\s*\n/, "").trimEnd().split("\n");
  const indent: number = lines.reduce((least: number, line: string): number => (line.trim() ? Math.min(least, line.search(/\S/)) : least), Infinity);
  return lines.map((line: string): string => `${line.slice(indent)}\n`).join("");
}
