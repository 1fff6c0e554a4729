// The tournament form's list of bots, with a checkbox for each bot.

/** @import { Roster } from "../roster.js" */
/** @import { BotListing } from "../types.js" */
import { html } from "../dom.js";
import { boardName, botLabel } from "../format.js";

/**
 * Builds the checkboxes: first the user's bots that cannot play on the chosen board, then all the
 * bots that can play that board and the chosen goal.
 * @param {Roster} roster
 * @param {{ game: string, goal?: string }} setting
 */
export function entrantList(roster, setting) {
  const otherBoardBots = roster.ownBots
    .filter(({ games }) => !games.includes(setting.game))
    .map((bot) => ({
      ...bot,
      about: `Ticking this bot changes the board to ${boardName(bot.games[0])}.`,
    }));
  // List the difficulty levels last, since they are rarely entered in a tournament.
  const isLevels = (/** @type {{ bots: BotListing[] }} */ { bots }) =>
    Number(bots[0].origin === "level");
  const groups = roster.groups(setting).sort((one, other) => isLevels(one) - isLevels(other));
  return [{ heading: "Your files for another board", bots: otherBoardBots }, ...groups]
    .filter(({ bots }) => bots.length > 0)
    .flatMap(({ heading, bots }) => [html("h3", {}, heading), ...bots.map(choice)]);
}

/** @param {BotListing} bot */
function choice({ name, about }) {
  return html(
    "label",
    {},
    html("input", { type: "checkbox", value: name }),
    html("b", {}, botLabel(name)),
    html("span", { class: "order", "aria-hidden": "true" }),
    html("small", {}, about),
  );
}
