// Draws the score line: each side's player and number of discs.

/** @import { Pair } from "../types.js" */
/** @import { Session } from "./session.js" */
import { byId, chip, html, update } from "../dom.js";
import { SIDES, colour } from "../format.js";
import { namesOf } from "./names.js";

/** The shortest common prefix of the two names that may be truncated to save room. */
const MIN_SHARED_PREFIX = 5;

/** @param {Session} session */
export function showScore({ game, line, position, hasEnded }) {
  const names = namesOf(game);
  const shared = sharedPrefix(names);
  const sides = SIDES.map((side) => {
    const name = names[side];
    const letter = line.game === "hex" && "XY"[side];
    const role = [name !== colour(side) && colour(side), letter].filter(Boolean).join(" · ");
    // If a name is too long to fit, truncate the prefix that both names share before the rest.
    const parts = [
      shared && html("span", { class: "shared" }, shared),
      html("span", {}, name.slice(shared.length)),
    ];
    return html(
      "div",
      { class: !hasEnded && position.side === side ? "side to-move" : "side" },
      chip(side),
      html("span", { class: "count" }, String(position.discs[side])),
      html("span", { class: "who" }, html("b", { title: name }, ...parts), html("small", {}, role)),
    );
  });
  update(byId("score"), ...sides);
}

/** @param {Pair<string>} names */
function sharedPrefix(names) {
  const [black, white] = names.map((name) => [...name]);
  const [shorter, longer] = black.length < white.length ? [black, white] : [white, black];
  const length = longer.findIndex((letter, index) => letter !== shorter[index]);
  return length < MIN_SHARED_PREFIX ? "" : longer.slice(0, length).join("");
}
