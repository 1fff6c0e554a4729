// The Play view's controls for choosing the board, the goal and the two players.

/** @import { Roster } from "../roster.js" */
/** @import { BoardLayout, LineDetails } from "../types.js" */
/** @import { Play } from "./play.js" */
import { boardPicker } from "../board-picker.js";
import { byId, html, onPress, update } from "../dom.js";
import { SIDES, botLabel } from "../format.js";
import { FEWEST, fewestWin } from "../goal.js";
import { PERSON } from "./game.js";

/** A drop-down list may truncate a name of more characters, so such a name is repeated below it. */
const LONG_NAME = 24;

/**
 * @param {BoardLayout[]} boards
 * @param {Roster} roster
 * @param {Play} play
 */
export function setUpChoices(boards, roster, play) {
  const showBoard = boardPicker(byId("play-boards"), boards, (game) => play.switchTo(game));
  const selects = SIDES.map((side) => byId(`player-${side}`, HTMLSelectElement));
  for (const select of selects) {
    select.addEventListener("change", () =>
      play.seat([selects[0].value || PERSON, selects[1].value || PERSON]),
    );
  }
  onPress("swap", () => play.seat([play.seats[1], play.seats[0]]));
  onPress("new-game", () => play.restart());
  const fewest = byId("play-fewest", HTMLInputElement);
  fewest.addEventListener("change", () =>
    play.restart(play.line.game, play.seats, fewest.checked ? FEWEST : "most"),
  );

  const show = () => {
    showBoard(play.line.game);
    fewest.checked = fewestWin(play.line);
    for (const side of SIDES) {
      const name = play.seats[side];
      const bot = roster.find(name);
      const gone = name !== PERSON && !bot && html("option", { value: name }, `${name} (removed)`);
      const person = html("option", { value: "" }, "A person");
      update(selects[side], person, ...options(roster, play.line), gone);
      if (selects[side].value !== (name ?? "")) selects[side].value = name ?? "";
      update(byId(`about-${side}`), name && name.length > LONG_NAME && `${name}: `, bot?.about);
    }
  };
  play.addEventListener("change", show);
  roster.addEventListener("change", show);
}

/**
 * @param {Roster} roster
 * @param {LineDetails} line
 */
function options(roster, line) {
  return roster.groups(line).map(({ heading, bots }) => {
    const items = bots.map(({ name, about }) =>
      html("option", { value: name, title: about }, botLabel(name)),
    );
    return html("optgroup", { label: heading }, ...items);
  });
}
