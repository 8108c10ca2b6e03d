// The drawing as a file that needs none of the page's styles.

const PAINT = ["fill", "stroke", "stroke-width", "stroke-dasharray", "opacity", "display"];
const TYPE = ["font-family", "font-size", "font-weight", "text-anchor"];

export function standaloneSvg(drawing: SVGSVGElement): string {
  const { width, height } = drawing.viewBox.baseVal;
  const file: SVGElement = made("svg", { viewBox: `0 0 ${width} ${height}`, width: `${width}`, height: `${height}` });
  file.append(made("rect", { width: "100%", height: "100%", fill: getComputedStyle(document.body).backgroundColor }), ...contents(drawing));
  return new XMLSerializer().serializeToString(file);
}

/** The handles by which a flow is edited are no part of the picture. */
function contents(element: Element): SVGElement[] {
  return [...element.children].filter((child: Element): boolean => !child.matches(".insert, .port")).map(painted);
}

function made(name: string, attributes: Record<string, string>): SVGElement {
  const element = document.createElementNS("http://www.w3.org/2000/svg", name);
  for (const [key, value] of Object.entries(attributes)) element.setAttribute(key, value);
  return element;
}

function painted(element: Element): SVGElement {
  const style: CSSStyleDeclaration = getComputedStyle(element);
  const geometry = [...element.attributes].filter(({ name }: Attr): boolean => !/^(class|role|tabindex|aria-|data-)/.test(name));
  const looks = element.localName === "title" ? [] : [...PAINT, ...(element.localName === "text" ? TYPE : [])];
  const copy: SVGElement = made(element.localName, Object.fromEntries([...geometry.map(({ name, value }: Attr): string[] => [name, value]), ...looks.map((name: string): string[] => [name, style.getPropertyValue(name)])]));
  // XML has no way to write most control characters.
  if (element.children.length === 0) copy.textContent = element.textContent.replace(/\p{Cc}/gu, " ");
  copy.append(...contents(element));
  return copy;
}
