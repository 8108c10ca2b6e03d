export { Editor } from "./script";
export { FieldEditor } from "./field";
export { showText } from "./viewer";
