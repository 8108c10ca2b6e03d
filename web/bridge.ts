// Everything that the Rust side calls in JavaScript.
export { assetAddress, fetchAsset } from "./browser/assets";
export { download, pickFiles, watchFiles } from "./browser/files";
export { copy, scrollIntoView } from "./browser/gestures";
export { askHost } from "./browser/host";
export { halt, keepScript, keepTyping, rescuedScript } from "./browser/rescue";
export { openEditor, RichField, showText } from "./editor/load";
export { standaloneSvg } from "./graph/export";
export { place } from "./graph/layout";
export { makePannable, zoom } from "./graph/viewport";
export { recallPython, runPython } from "./python/client";
export { Job, work } from "./worker/client";
export * from "./model/client";
export { makeDraggable } from "./graph/dragging";
