// Gives the page CodeMirror's styles and our theme, in a way that the page's Content Security
// Policy allows.

import { syntaxHighlighting } from "@codemirror/language";
import { EditorView } from "@codemirror/view";
import { tagHighlighter, tags } from "@lezer/highlight";
import { StyleModule } from "style-mod";

import theme from "./theme.css";

// CodeMirror would put its styles into a `<style>` element, which the policy refuses. The policy
// does allow a style sheet that a script constructs. CodeMirror constructs one only inside a shadow
// root, from which `aria-describedby` could not refer to the page. So `mount` is replaced.
const sheet = new CSSStyleSheet();
document.adoptedStyleSheets = [...document.adoptedStyleSheets, sheet];
StyleModule.mount = (_root, modules) => {
  sheet.replaceSync([...[modules].flat().map((it) => it.getRules()), theme].join("\n"));
};

/**
 * When the user types over highlighted text, Chromium tries to keep the text's colour with an
 * inline style, and the policy reports an error. So the browser is not left to make such an edit.
 */
export const plainTyping = EditorView.domEventHandlers({
  beforeinput({ inputType, data }, view) {
    const { state } = view;
    if (inputType !== "insertText" || !data) return false;
    if (state.selection.main.empty || state.readOnly || view.composing) return false;
    view.dispatch(state.replaceSelection(data), { scrollIntoView: true, userEvent: "input.type" });
    return true;
  },
});

/** Gives each kind of token a class, which theme.css colours. */
export const highlighting = syntaxHighlighting(
  tagHighlighter([
    { tag: tags.keyword, class: "token-keyword" },
    { tag: [tags.string, tags.regexp], class: "token-string" },
    { tag: [tags.number, tags.bool, tags.null], class: "token-constant" },
    { tag: tags.comment, class: "token-comment" },
    { tag: tags.function(tags.variableName), class: "token-function" },
    {
      tag: [tags.function(tags.definition(tags.variableName)), tags.definition(tags.className)],
      class: "token-function token-definition",
    },
  ]),
);
