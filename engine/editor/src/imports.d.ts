// The types of the modules that `tools/bundle.js` provides.

declare module "course-helpers" {
  /** A function or a variable that a course gives to every bot. */
  export interface Helper {
    name: string;
    /** The names of a function's parameters. A variable has no such list. */
    parameters?: string[];
    /** The declaration, with its types. */
    signature: string;
    help: string;
  }

  const helpers: { python: Helper[]; javascript: Helper[] };
  export default helpers;
}

declare module "*.css" {
  const text: string;
  export default text;
}
