// Pans and zooms a drawing inside the box that scrolls it.

/** A drawing starts no smaller than this, so that its names can be read. */
const SMALLEST_START = 0.75;
const [SMALLEST, LARGEST] = [0.15, 2.5];

function fit(drawing: SVGSVGElement, least: number): void {
  const { width, height } = drawing.viewBox.baseVal;
  drawing.style.width = `clamp(${width * least}px, min(100%, var(--graph-height) * ${width / height}), ${width}px)`;
}

/** Call it again whenever the drawing has a new size. */
export function makePannable(drawing: SVGSVGElement): void {
  const box = drawing.parentElement as HTMLElement;
  fit(drawing, SMALLEST_START);
  requestAnimationFrame((): void => {
    const [start, bounds] = [(drawing.querySelector(".current") ?? drawing.querySelector(".start"))?.getBoundingClientRect(), box.getBoundingClientRect()];
    if (start) box.scrollBy(start.x - bounds.x - (bounds.width - start.width) / 2, start.y - bounds.y - (bounds.height - start.height) / 2);
  });
  if (box.dataset["pans"]) return;
  box.dataset["pans"] = "true";
  box.addEventListener("pointermove", (event: PointerEvent): void => {
    // A finger scrolls by itself. Capturing the pointer keeps the end of a drag from being a click.
    if (event.buttons !== 1 || (event.target as Element).matches(".field") || event.pointerType === "touch" || Math.hypot(event.movementX, event.movementY) < (box.hasPointerCapture(event.pointerId) ? 0 : 2)) return;
    box.setPointerCapture(event.pointerId);
    box.scrollBy(-event.movementX, -event.movementY);
  });
  box.addEventListener("wheel", (event: WheelEvent): void => {
    if (!event.ctrlKey && !event.metaKey) return;
    event.preventDefault();
    zoom(drawing, Math.exp(-Math.max(-30, Math.min(30, event.deltaY)) / 150), event);
  });
}

/** By a factor, or with 0 to fit. The point under `centre` stays where it is. */
export function zoom(drawing: SVGSVGElement, factor: number, centre?: { x: number; y: number }): void {
  if (factor === 0) return fit(drawing, 0);
  const box = drawing.parentElement as HTMLElement;
  const [before, bounds, natural] = [drawing.getBoundingClientRect(), box.getBoundingClientRect(), drawing.viewBox.baseVal.width];
  const { x, y } = centre ?? { x: bounds.x + bounds.width / 2, y: bounds.y + bounds.height / 2 };
  drawing.style.width = `${Math.max(natural * SMALLEST, Math.min(natural * LARGEST, before.width * factor))}px`;
  const after: DOMRect = drawing.getBoundingClientRect();
  const grown: number = after.width / before.width;
  box.scrollBy(after.x + (x - before.x) * grown - x, after.y + (y - before.y) * grown - y);
}
