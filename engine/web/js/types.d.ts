// The types that the page's modules share. Those of the routes' requests and answers are generated
// from the engine's Rust structs, and docs/routes.md describes them.

import type { Listed } from "./route-types.js";

export * from "./route-types.js";

/** A value for Black and one for White, or one for each of the two bots of a pairing. */
export type Pair<T> = [T, T];

/** How the page is being served, and what was published with it. */
export interface Site {
  /** Whether the engine runs in this browser. If so, reloading the page loses all tournaments. */
  isStatic: boolean;
  /** Whether a tournament's record was published with the site. */
  hasRecord: boolean;
  /** Whether the site has a ladder. The page opens on the ladder unless there is also a record. */
  opensOnLadder: boolean;
}

/** A game of a tournament. Unlike a game in a file, it always has the names of both bots. */
export type Played = Listed<string>;
