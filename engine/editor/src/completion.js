// Completes the course's helpers, with their help, and the names that the file itself defines.

/** @import { Completion, CompletionContext, CompletionSource } from "@codemirror/autocomplete" */
/** @import { Command } from "@codemirror/view" */
/** @import { Helper } from "course-helpers" */
import {
  acceptCompletion,
  autocompletion,
  completionKeymap,
  selectedCompletion,
} from "@codemirror/autocomplete";
import { syntaxTree } from "@codemirror/language";
import { Prec } from "@codemirror/state";
import { keymap } from "@codemirror/view";

import { html } from "../../web/js/dom.js";

/**
 * @param {Helper[]} helpers
 * @param {CompletionSource} ownNames the language's source of the names that are in scope. It has
 *   no result where no name belongs, such as in a comment or a string.
 */
export function completion(helpers, ownNames) {
  const offered = helpers.map(toCompletion);

  /** @param {CompletionContext} context */
  const source = async (context) => {
    const own = context.state.readOnly ? null : await ownNames(context);
    if (!own) return null;
    // A file may define a helper's name itself, and then the helper's help would be wrong.
    const isFree = (/** @type {Completion} */ { label }) =>
      own.options.every((it) => it.label !== label);
    return { ...own, options: [...offered.filter(isFree), ...own.options] };
  };

  const keys = completionKeymap.map((it) => (it.key === "Enter" ? { ...it, run: finishName } : it));
  return [
    autocompletion({ override: [source], defaultKeymap: false, filterStrict: true, icons: false }),
    Prec.highest(keymap.of(keys)),
  ];
}

/**
 * @param {Helper} helper
 * @returns {Completion}
 */
const toCompletion = ({ name, parameters, signature, help }) => ({
  label: name,
  detail: parameters && `(${parameters.join(", ")})`,
  info: () => html("div", {}, html("code", {}, signature), html("p", {}, ...withCode(help))),
});

/** @param {string} text a text in which backticks surround code */
const withCode = (text) =>
  text.split("`").map((part, index) => (index % 2 ? html("code", {}, part) : part));

/**
 * Accepts the selected completion, unless the word before the caret is complete already. So Enter
 * starts a new line after `pass`, even in a file that has a variable called `passes`.
 * @type {Command}
 */
const finishName = (view) => {
  const { state } = view;
  const { name: kind, from, to } = syntaxTree(state).resolveInner(state.selection.main.head, -1);
  const word = state.sliceDoc(from, to);
  // The syntax tree names each keyword after the keyword's own text.
  const isKeyword = kind === word && /^\w+$/.test(word);
  return !isKeyword && word !== selectedCompletion(state)?.label && acceptCompletion(view);
};
