// Builds links to a bot or a game in the published results.

/** @import { BotLink } from "../tournament/standings.js" */
import { linkTo } from "../frame.js";

/** @type {BotLink} */
export const botLink = (bot, against) => linkTo("results", { bot, against });

/** @param {number} game */
export const gameLink = (game) => linkTo("results", { game });
