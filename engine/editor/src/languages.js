// Chooses a file's language, with the helpers of the course that uses the language.

import * as javascript from "@codemirror/lang-javascript";
import * as python from "@codemirror/lang-python";
import helpers from "course-helpers";

import { completion } from "./completion.js";

const PYTHON = [python.pythonLanguage, completion(helpers.python, python.localCompletionSource)];
const JAVASCRIPT = [
  javascript.javascriptLanguage,
  completion(helpers.javascript, javascript.localCompletionSource),
];

/** @param {string} name a file's name */
export const languageOf = (name) =>
  /\.py$/i.test(name) ? PYTHON : /\.js$/i.test(name) ? JAVASCRIPT : [];
