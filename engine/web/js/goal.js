// What the page needs to know about a game's goal: whether the most discs win, or the fewest.

/** The `goal` of a game in which the fewest discs win. An ordinary game has no `goal`. */
export const FEWEST = "fewest";

/** @type {(game: { goal?: string }) => boolean} */
export const fewestWin = ({ goal }) => goal === FEWEST;

/**
 * The goal of a game or a tournament, as an object to spread into a request or a stored item. The
 * object is empty for an ordinary game.
 * @type {(game: { goal?: string }) => { goal?: string }}
 */
export const goalOf = (game) => (fewestWin(game) ? { goal: FEWEST } : {});

/**
 * Whether a side with `own` discs is ahead of a side with `theirs`.
 * @type {(game: { goal?: string }, own: number, theirs: number) => boolean}
 */
export const isAhead = (game, own, theirs) => (fewestWin(game) ? own < theirs : own > theirs);

/**
 * Whether a bot can play on the board of `setting`, and for its goal.
 * @param {import("./types.js").BotListing | undefined} bot
 * @param {{ game: string, goal?: string }} setting
 */
export const canPlay = (bot, setting) =>
  !!bot?.games.includes(setting.game) && !(bot.most_only && fewestWin(setting));
