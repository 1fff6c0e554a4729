// Choosing the board and the players.

/** @import { Roster } from "../roster.js" */
/** @import { Board } from "../types.js" */
/** @import { Play } from "./play.js" */
import { boardPicker } from "../board-picker.js";
import { byId, html, onPress, update } from "../dom.js";
import { SIDES } from "../words.js";

/**
 * @param {Board[]} boards
 * @param {Roster} roster
 * @param {Play} play
 */
export function setUpChoices(boards, roster, play) {
  const showBoard = boardPicker(byId("play-boards"), boards, (game) => play.switchTo(game));
  const selects = SIDES.map((side) => byId(`player-${side}`, HTMLSelectElement));
  /** @type {(black: string | null, white: string | null) => void} */
  const seat = (black, white) =>
    play.amend({ players: [black, white], paused: false, forfeit: null });
  for (const select of selects) {
    select.addEventListener("change", () =>
      seat(selects[0].value || null, selects[1].value || null),
    );
  }
  onPress("swap", () => seat(play.terms.players[1], play.terms.players[0]));
  onPress("new-game", () => play.restart());

  const show = () => {
    const { game } = play.line;
    showBoard(game);
    for (const side of SIDES) {
      const name = play.terms.players[side];
      update(selects[side], html("option", { value: "" }, "A person"), ...options(roster, game));
      if (selects[side].value !== (name ?? "")) selects[side].value = name ?? "";
      update(byId(`about-${side}`), roster.find(name)?.about);
    }
  };
  play.addEventListener("change", show);
  roster.addEventListener("change", show);
}

/**
 * @param {Roster} roster
 * @param {string} game
 */
function options(roster, game) {
  return roster.groups(game).map(({ heading, bots }) => {
    const items = bots.map(({ name, about }) =>
      html("option", { value: name, title: about }, name),
    );
    return html("optgroup", { label: heading }, ...items);
  });
}
