// The kinds of error that a request can fail with, under `reversi serve` or in a static site.

/** @import { ErrorKind } from "./types.js" */

/** The engine has refused a request as invalid, and would refuse the same request again. */
export class RefusedError extends Error {}

/** The server or a file could not be reached. The same request may succeed later. */
export class ConnectionError extends Error {}

/**
 * Makes an error of the class for `kind`. A worker sends only the kind, since a class cannot be
 * sent in a message.
 * @param {ErrorKind} kind
 * @param {string} reason
 */
export const errorOf = (kind, reason) =>
  new { refused: RefusedError, disconnected: ConnectionError, internal: Error }[kind](reason);
