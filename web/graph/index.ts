export { standaloneSvg } from "./export";
export { place } from "./layout";
export { makePannable, zoom } from "./viewport";
