// The list of bots to tick.

/** @import { Roster } from "../roster.js" */
/** @import { Board, Bot } from "../types.js" */
import { html } from "../dom.js";
import { boardName } from "../format.js";

/**
 * The user's own bots, on any board.
 * @param {Board[]} boards
 * @param {Roster} roster
 */
export function ownBots(boards, roster) {
  const all = boards.flatMap(({ game }) => roster.groups(game)).flatMap(({ bots }) => bots);
  return [...new Set(all)].filter(({ origin }) => origin === "dropped");
}

/**
 * The bots that play a game, after those of the user's own that do not.
 * @param {Board[]} boards
 * @param {Roster} roster
 * @param {string} game
 */
export function entrantList(boards, roster, game) {
  const otherBoardBots = ownBots(boards, roster)
    .filter(({ games }) => !games.includes(game))
    .map((bot) => ({
      ...bot,
      about: `Ticking it changes the board to ${boardName(bot.games[0])}.`,
    }));
  // A tournament is seldom about the levels.
  const isLevels = (/** @type {{ bots: Bot[] }} */ { bots }) => Number(bots[0].origin === "level");
  const groups = roster.groups(game).sort((one, other) => isLevels(one) - isLevels(other));
  return [{ heading: "Your files for another board", bots: otherBoardBots }, ...groups]
    .filter(({ bots }) => bots.length > 0)
    .flatMap(({ heading, bots }) => [html("h3", {}, heading), ...bots.map(choice)]);
}

/** @param {Bot} bot */
function choice({ name, about }) {
  return html(
    "label",
    {},
    html("input", { type: "checkbox", value: name }),
    html("b", {}, name),
    html("span", { class: "order", "aria-hidden": "true" }),
    html("small", {}, about),
  );
}
