// The types that the page's modules share. Those of the routes' requests and answers are generated
// from the engine's Rust structs, and docs/routes.md describes them.

import type { BotListing as EngineListing, BotOrigin, ListedGame } from "./route-types.js";

export * from "./route-types.js";

/** Widens the generated type, since the page also lists the bots that play from their addresses. */
export type BotListing = Omit<EngineListing, "origin"> & { origin: BotOrigin | "address" };

/** A value for Black and one for White, or one for each of the two bots of a pairing. */
export type Pair<T> = [T, T];

/** A game of a tournament. Unlike a game in a file, it always has the names of both bots. */
export type Played = ListedGame<string>;
