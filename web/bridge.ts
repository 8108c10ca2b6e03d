// Everything that the Rust side calls in JavaScript.
export { openEditor, RichField, showText } from "./editor/load";
export { standaloneSvg } from "./graph/export";
export { place } from "./graph/layout";
export { makePannable, zoom } from "./graph/viewport";
export { work } from "./worker/client";
