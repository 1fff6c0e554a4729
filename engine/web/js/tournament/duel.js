// The summary of a match between two bots.

/** @import { Match } from "../types.js" */
import { html } from "../dom.js";
import { number, signed } from "../words.js";

/** @param {Match} match */
export function duel(match) {
  const { bots, wins, draws, losses } = match;
  /** @type {(figure: number, label: string) => HTMLElement} */
  const tally = (figure, label) =>
    html("p", {}, html("strong", {}, number(figure)), html("span", {}, label));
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

/**
 * What the games show about who is the stronger.
 * @param {Match} match
 */
export function verdict({ bots, games, points, established, distinct, elo, elo_low, elo_high }) {
  const stronger = bots[points > games / 2 ? 0 : 1];
  const bound = (/** @type {number | null} */ end, /** @type {string} */ sign) =>
    end === null ? `${sign}∞` : signed(end);
  const interval = `95%: ${bound(elo_low, "−")} to ${bound(elo_high, "+")}`;
  const sentences = [
    established
      ? `${stronger} is the stronger bot.`
      : "So few games could go this way by chance. More would show which is stronger.",
    established && elo !== null && `${bots[0]} is at ${signed(elo)} Elo (${interval}).`,
    // The server compares only the first thousand.
    2 * distinct < Math.min(games, 1000) &&
      "Most games were repeats: random plies would vary them.",
  ];
  return html("p", {}, sentences.filter(Boolean).join(" "));
}
