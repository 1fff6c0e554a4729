// Reads the courses' helpers from the files that define them, so that the editor's help cannot
// differ from those files.

/** @import { SyntaxNode } from "@lezer/common" */
/** @import { Helper } from "course-helpers" */
import { readFileSync } from "node:fs";

import { typescriptLanguage } from "@codemirror/lang-javascript";
import { pythonLanguage } from "@codemirror/lang-python";

/** @param {string} path a path under `plugins` */
const read = (path) => readFileSync(new URL(`../../../plugins/${path}`, import.meta.url), "utf8");

/** @param {string} text */
const oneLine = (text) =>
  text.replace(/\s+/g, " ").replaceAll("( ", "(").replace(/,? \)/g, ")").trim();

/**
 * The functions that `__all__` lists in the module `reversi_course`, with their docstrings.
 * @returns {Helper[]}
 */
export function pythonHelpers() {
  const source = read("python/src/reversi_course/__init__.py");
  /** @type {(node?: SyntaxNode | null) => string} */
  const text = (node) => source.slice(node?.from ?? 0, node?.to ?? 0);
  const script = pythonLanguage.parser.parse(source).topNode;
  const all = script.getChildren("AssignStatement").find((it) => text(it.firstChild) === "__all__");
  const names = all?.lastChild?.getChildren("String").map((it) => text(it).slice(1, -1));
  if (!names) throw new Error("reversi_course has no list called __all__");

  const functions = script.getChildren("FunctionDefinition");
  return names.map((name) => {
    const definition = functions.find((it) => text(it.getChild("VariableName")) === name);
    const body = definition?.getChild("Body");
    if (!definition || !body) throw new Error(`reversi_course has no function called ${name}`);
    const docstring = body.getChild("ExpressionStatement")?.getChild("String");
    return {
      name,
      parameters: definition.getChild("ParamList")?.getChildren("VariableName").map(text),
      signature: oneLine(source.slice(definition.from, body.from)).replace("def ", ""),
      help: oneLine(text(docstring).slice(3, -3)),
    };
  });
}

/**
 * The globals that course.d.ts declares, with the comment above each declaration.
 * @returns {Helper[]}
 */
export function javascriptHelpers() {
  const source = read("javascript/src/course.d.ts");
  /** @type {(node?: SyntaxNode | null) => string} */
  const text = (node) => source.slice(node?.from ?? 0, node?.to ?? 0);
  const script = typescriptLanguage.parser.parse(source).topNode;
  return script.getChildren("AmbientDeclaration").map(({ lastChild, prevSibling }) => {
    const comment = prevSibling?.name === "BlockComment" ? text(prevSibling).slice(3, -2) : "";
    return {
      name: text(lastChild?.getChild("VariableDefinition")),
      parameters: lastChild?.getChild("ParamList")?.getChildren("VariableDefinition").map(text),
      signature: oneLine(text(lastChild)).replace(/^\w+ |;$/g, ""),
      help: oneLine(comment.replace(/^ *\*/gm, "")),
    };
  });
}
