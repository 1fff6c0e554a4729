// The types of the messages between the page, the engine and the scripts' sandboxes.

import type { FailureKind } from "../types.js";

/** Why a request failed: a kind that the engine reports, or a failed connection. */
export type ErrorKind = FailureKind | "disconnected";

export interface Request {
  method?: string;
  body?: Blob;
  isJson?: boolean;
  signal?: AbortSignal;
}

/** Answers the routes: either the server over HTTP, or the engine running in this browser. */
export interface Backend {
  /** Sends a request, and returns the answer's body. If the request fails, the promise rejects. */
  send(path: string, request?: Request): Promise<Blob>;
}

/** The settings that `reversi site` writes into a meta tag of the page. */
export interface SiteSettings {
  game: string;
  rules: { goal?: string; illegal?: string };
  /** The address of Pyodide's folder. */
  pyodide: string;
  scripts: string[];
  record: string | null;
  ladder: string | null;
  /** The address of the rubric whose tests the Test button gives. */
  rubric: string | null;
}

/** A request, as `engine/browser/src/routes.rs` takes it. */
export interface Route {
  method: string;
  path: string[];
  /** The values of the query string, as a JSON object. */
  query: string;
  game: string;
  goal?: string;
  illegal?: string;
}

/** The settings with which a script's sandbox is started. */
export interface SandboxSettings {
  key: string;
  language: "Python" | "JavaScript" | "JavaScript at an address";
  arguments: string[];
  /** The memory limit, in MB. */
  memory: number;
}

/** The first message to `address-worker.js`. */
export interface AddressStart {
  /** The modules `progress.js` and `chacha.js`. */
  progress: Blob;
  chacha: Blob;
  /** The bot's address, and the sources of `course.js`, `host.js` and `console.js`. */
  arguments: string[];
  /** Whether the file gets the globals of a Node module. */
  isModule: boolean;
}

/** A message from the engine to the page. `engine/browser/src/page.rs` describes each type. */
export type Message =
  | { type: "next" | "body" | "scripts" | "rubric" }
  | { type: "answer"; body: string }
  | { type: "refuse"; kind: FailureKind; reason: string }
  | { type: "source"; name: string }
  | ({ type: "open" } & SandboxSettings)
  | { type: "call"; sandbox: number; request: string; seconds: number }
  | { type: "release"; sandbox: number }
  | { type: "games"; update: string }
  // The engine's worker sends this if the instance has crashed, and cannot take another request.
  | { type: "broken"; kind: ErrorKind; reason: string };

/**
 * A message from a sandbox. One with an `answer` is sent when the sandbox has started, and at the
 * end of each request.
 */
export interface SandboxMessage {
  /** What the script has printed since the last message. */
  printed: string;
  /** Where a slow script is, as in "mine.py, line 7". */
  place?: string;
  /** The answer begins with "=" for a result or "?" for an error. */
  answer?: string;
  /** With an answer, the milliseconds that the request took in the worker. */
  ms?: number;
  /** Whether the sandbox is broken, as by running out of memory, and must get no more requests. */
  isBroken?: boolean;
}

/** The outcome of one request to a sandbox, which the page gathers from the sandbox's messages. */
export interface SandboxReply {
  /** The sandbox's answer, or `null` after a timeout. */
  answer: string | null;
  printed: string;
  /** The last place that the sandbox reported. Empty if it reported none. */
  place: string;
  /** The milliseconds that the request took in the worker. It is 0 if unknown, or after a timeout. */
  ms: number;
  /** Whether the sandbox has been ended, so that it takes no more requests. */
  isEnded: boolean;
}

/** A worker in which a script runs: the port for its messages, and a function that ends it. */
export interface Runner {
  /** Each request is posted here as `{ request, seconds }`, where `seconds` is its time limit. */
  port: Worker | MessagePort;
  /** The longest that the worker may need after a timeout, to say where the script is. */
  locatingMs?: number;
  /** The runner calls this to fail the current request for a cause that is not the bot's fault. */
  onFailure?: (error: Error) => void;
  end(): void;
}
