// Rich text from the clipboard, as Markdown.
import Turndown from "turndown";

const BOLD = /font-weight:\s*(bold|[6-9]00)/;
const ITALIC = /font-style:\s*italic/;

const style = (node: HTMLElement): string => node.getAttribute("data-style") ?? "";

/** `undefined` where there is no formatting to keep. The plain text then has the better line breaks. */
export function pastedMarkdown(html: string): string | undefined {
  if (!/<(h[1-6]|b|strong|i|em|li|hr|a)[\s>/]/i.test(html)) return undefined;
  const turndown = new Turndown({ headingStyle: "atx", hr: "---", bulletListMarker: "-", emDelimiter: "*", codeBlockStyle: "fenced", br: "" });
  // The model reads the text as it is, so a backslash before `_` would only spoil names.
  turndown.escape = (text: string): string => text;
  turndown.remove(["style", "script", "title"]);
  turndown.addRule("image", { filter: "img", replacement: (): string => "" });
  // Google Docs formats with styles, and wraps the whole in a `b` that is not bold.
  turndown.addRule("styled", {
    filter: (node: HTMLElement): boolean => node.localName === "span" || /font-weight:\s*normal/.test(style(node)) && node.localName === "b",
    replacement(content: string, node: HTMLElement): string {
      const stars: string = node.closest("h1, h2, h3, h4, h5, h6") ? "" : "*".repeat(2 * Number(BOLD.test(style(node))) + Number(ITALIC.test(style(node))));
      return content.trim() ? stars + content + stars : content;
    },
  });
  // The page's policy forbids `style` attributes, even in a document that is never shown.
  const markdown: string = turndown.turndown(html.replace(/(<[^<>]*\s)style=/gi, "$1data-style=").replace(/<style[^]*?<\/style>/gi, ""));
  return markdown.replace(/^(\s*(?:-|\d+\.)) +/gm, "$1 ").replace(/\n\s*\n/g, "\n\n");
}
