// The form that starts a tournament.

/** @import { Roster } from "../roster.js" */
/** @import { Slot } from "../store.js" */
/** @import { Board, Bot, Entry } from "../types.js" */
import { boardPicker } from "../board-picker.js";
import { byId, html, update } from "../dom.js";
import { forTab } from "../store.js";
import { count } from "../words.js";

/** @type {Slot<Entry>} */
const saved = forTab("entry");
const NUMBERS = /** @type {const} */ (["games", "seed", "plies"]);

/**
 * @param {Board[]} boards
 * @param {string} game
 * @param {Roster} roster
 * @param {(entry: Entry) => void} onStart
 */
export function setUpEntry(boards, game, roster, onStart) {
  // The bots stay in the order in which they were chosen, since that decides the schedule.
  const entry = saved.read() ?? { game, bots: ["stable", "house"], games: 10, seed: 1, plies: 0 };
  const list = byId("entry-bots");
  const start = byId("entry-start", HTMLButtonElement);
  const entrants = () => entry.bots.filter((name) => roster.find(name)?.games.includes(entry.game));

  const showBoard = boardPicker(byId("entry-boards"), boards, (game) => {
    entry.game = game;
    showBots();
  });

  function showBots() {
    const groups = roster.groups(entry.game);
    update(
      list,
      ...groups.flatMap(({ heading, bots }) => [html("h3", {}, heading), ...bots.map(choice)]),
    );
    showChosen();
  }

  function showChosen() {
    const chosen = entrants();
    for (const input of list.querySelectorAll("input")) {
      const place = chosen.indexOf(input.value) + 1;
      input.checked = place > 0;
      const order = input.parentElement?.querySelector(".order");
      if (order) order.textContent = place ? `#${place}` : "";
    }
    const games = (entry.games * chosen.length * (chosen.length - 1)) / 2;
    start.disabled = chosen.length < 2;
    start.textContent = start.disabled ? "Choose two or more" : `Play ${count(games || 0, "game")}`;
    saved.write(entry);
  }

  list.addEventListener("change", ({ target }) => {
    if (!(target instanceof HTMLInputElement)) return;
    entry.bots = entry.bots.filter((name) => name !== target.value);
    if (target.checked) entry.bots.push(target.value);
    showChosen();
  });
  for (const key of NUMBERS) {
    const input = byId(`entry-${key}`, HTMLInputElement);
    input.valueAsNumber = entry[key];
    input.addEventListener("input", () => {
      entry[key] = input.valueAsNumber;
      showChosen();
    });
  }
  byId("entry").addEventListener("submit", (event) => {
    event.preventDefault();
    onStart({ ...entry, bots: entrants() });
  });
  roster.addEventListener("change", showBots);
  showBoard(entry.game);
  showBots();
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
