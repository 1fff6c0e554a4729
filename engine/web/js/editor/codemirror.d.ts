// The types of codemirror.js, which is the bundle that is made from `engine/editor`. In a program
// that was built without the bundle, codemirror.js is an empty module.

import type { Field, Listeners, Place } from "./field.js";

export const CodeMirrorField:
  | (new (parent: HTMLElement, listeners: Listeners) => Field & { goTo(place: Place): void })
  | undefined;
