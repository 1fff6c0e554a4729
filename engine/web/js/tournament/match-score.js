// Draws the wins, draws and losses of a match between two bots, as numbers and as a bar.

/** @import { Match } from "../types.js" */
import { html } from "../dom.js";
import { botLabel, number } from "../format.js";

/** @param {Match} match */
export function matchScore(match) {
  const { bots, wins, draws, losses } = match;
  /** @type {(figure: number, label: string) => HTMLElement} */
  const tally = (figure, label) =>
    html("p", {}, html("strong", {}, number(figure)), html("span", {}, botLabel(label)));
  const won = (/** @type {number} */ games) => (games === 1 ? "win" : "wins");
  const shares = [wins, draws, losses].map((games) => {
    const share = html("span", { hidden: games === 0 });
    share.style.flexGrow = String(games);
    return share;
  });
  return [
    html(
      "div",
      { class: "duel" },
      tally(wins, `${won(wins)} for ${bots[0]}`),
      tally(draws, draws === 1 ? "draw" : "draws"),
      tally(losses, `${won(losses)} for ${bots[1]}`),
    ),
    html("div", { class: "shares" }, ...shares),
  ];
}
