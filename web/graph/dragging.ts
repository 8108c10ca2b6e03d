// Drags blocks onto a flow. Pointer events, unlike the browser's own dragging, work in SVG and with a finger.

/** How far the pointer moves before a press is a drag, and how near an edge it scrolls, in pixels. */
const [THRESHOLD, MARGIN] = [5, 32];

function distance(element: Element, { x, y }: PointerEvent): number {
  const box: DOMRect = element.getBoundingClientRect();
  return Math.hypot(Math.max(box.left - x, 0, x - box.right), Math.max(box.top - y, 0, y - box.bottom));
}

/** A connection ends on the block under the pointer. Anything else goes to the nearest link. */
function targetOf(graph: Element, source: string, event: PointerEvent): Element | undefined {
  if (distance(graph, event) > 0) return undefined;
  if (source.startsWith("connect")) return [...graph.querySelectorAll(".vertex[data-target]")].find((block: Element): boolean => distance(block, event) === 0);
  const links: Element[] = [...graph.querySelectorAll(".insert")];
  return links.toSorted((one: Element, other: Element): number => distance(one, event) - distance(other, event))[0];
}

/** `drop` gets the `data-drag` of what was dragged, and the `data-target` of where it was let go. */
export function makeDraggable(flow: HTMLElement, drop: (source: string, target: string) => void): void {
  flow.addEventListener("pointerdown", (start: PointerEvent): void => {
    const [handle, graph] = [(start.target as Element).closest("[data-drag], .field"), flow.querySelector(".graph")];
    const source: string | null | undefined = handle?.getAttribute("data-drag");
    if (!source || !graph || start.button !== 0) return;
    const ghost: HTMLElement = Object.assign(document.createElement("div"), { className: "ghost", textContent: handle?.getAttribute("data-name") });
    const done = new AbortController();
    const options: AddEventListenerOptions = { signal: done.signal, capture: true };
    let target: Element | undefined;
    const mark = (next?: Element): void => {
      target?.removeAttribute("data-over");
      (target = next)?.setAttribute("data-over", "");
    };
    const finish = (): void => {
      done.abort();
      ghost.remove();
      flow.removeAttribute("data-dragging");
      mark();
    };
    addEventListener("pointermove", (event: PointerEvent): void => {
      // Otherwise the graph would be panned as well.
      event.stopPropagation();
      if (!ghost.isConnected && Math.hypot(event.x - start.x, event.y - start.y) < THRESHOLD) return;
      flow.setPointerCapture(event.pointerId);
      flow.setAttribute("data-dragging", source.split(" ")[0] ?? "");
      document.body.append(ghost);
      ghost.style.translate = `${event.x}px ${event.y}px`;
      const box: DOMRect = graph.getBoundingClientRect();
      if (distance(graph, event) === 0) graph.scrollBy(0, Math.max(0, event.y - box.bottom + MARGIN) - Math.max(0, box.top + MARGIN - event.y));
      mark(targetOf(graph, source, event));
    }, options);
    addEventListener("pointerup", (): void => {
      const [place, name] = [target, target?.getAttribute("data-target")];
      finish();
      // A menu that follows opens beside what has the focus.
      if (place instanceof SVGElement) place.focus();
      if (name) drop(source, name);
    }, options);
    addEventListener("pointercancel", finish, options);
    addEventListener("keydown", (event: KeyboardEvent): void => void (event.key === "Escape" && finish()), options);
  });
}
