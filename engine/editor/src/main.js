// The bundle's entry point. `engine/web/js/editor/codemirror.d.ts` declares what the page uses.

export { CodeMirrorField } from "./field.js";
// `EditorView.findFromDOM` lets a test read lines that are off screen, and so are not in the DOM.
export { EditorView } from "@codemirror/view";
