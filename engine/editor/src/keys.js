// The editor's keys. They are CodeMirror's usual keys, and Tab for indentation.

import { acceptCompletion } from "@codemirror/autocomplete";
import { defaultKeymap, historyKeymap, indentLess } from "@codemirror/commands";
import { EditorView, keymap } from "@codemirror/view";

import { insertIndentation, parseUpToCursor } from "./indentation.js";

export const keys = [
  keymap.of([
    { key: "Tab", run: acceptCompletion },
    { key: "Tab", run: insertIndentation, shift: indentLess },
    { key: "Enter", run: parseUpToCursor, shift: parseUpToCursor },
    ...historyKeymap,
    // The page runs the test on Ctrl+Enter, where CodeMirror would insert a line.
    ...defaultKeymap.filter(({ key }) => key !== "Mod-Enter"),
  ]),
  // After Escape, Tab moves the focus. CodeMirror allows that for only two seconds, and not at all
  // if Escape has closed a list or cleared the selection. Any other key makes Tab indent again.
  EditorView.domEventObservers({
    keyup: ({ key }, view) => key === "Escape" && view.setTabFocusMode(Infinity),
    blur: (_, view) => view.setTabFocusMode(false),
  }),
];
