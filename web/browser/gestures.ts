// Small things that the browser does better from JavaScript.

/** How long a button says how copying went, in milliseconds. */
const MOMENT = 2000;

/** A page that is not served securely has no clipboard. */
export async function copy(button: HTMLElement, text: string): Promise<void> {
  const words = button.lastChild as Text;
  const label: string = (button.dataset["label"] ??= words.data);
  try {
    await navigator.clipboard.writeText(text);
    words.data = "Copied";
  } catch {
    button.parentElement?.querySelector<HTMLInputElement>("input, textarea")?.select();
    words.data = "Press Ctrl+C";
  }
  setTimeout((): string => (words.data = label), MOMENT);
}

const scrolls = (box: Element): boolean => box.scrollHeight > box.clientHeight && getComputedStyle(box).overflowY === "auto";

/** Moves only the nearest box that scrolls, and no further than it must. */
export function scrollIntoView(element: Element): void {
  let box: Element | null = element.parentElement;
  while (box && !scrolls(box)) box = box.parentElement;
  if (!box) return;
  const [inner, outer, style] = [element.getBoundingClientRect(), box.getBoundingClientRect(), getComputedStyle(element)];
  const above: number = inner.top - parseFloat(style.scrollMarginTop) - outer.top;
  const below: number = inner.bottom + parseFloat(style.scrollMarginBottom) - outer.top - box.clientHeight;
  box.scrollTop += above < 0 ? above : Math.max(0, Math.min(above, below));
}
