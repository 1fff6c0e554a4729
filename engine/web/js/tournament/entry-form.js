// The form that starts a tournament.

/** @import { Roster } from "../roster.js" */
/** @import { Slot } from "../store.js" */
/** @import { BoardLayout, NewTournament } from "../types.js" */
import { boardPicker } from "../board-picker.js";
import { byId, update } from "../dom.js";
import { count } from "../format.js";
import { forTab } from "../store.js";
import { entrantList } from "./entrants.js";

/** @type {Slot<NewTournament & { games: number }>} */
const saved = forTab("entry");
const MAX_SEED = 2n ** 64n - 1n;

/**
 * @param {BoardLayout[]} boards
 * @param {string} game
 * @param {Roster} roster
 * @param {(entry: NewTournament) => void} onStart
 */
export function setUpEntryForm(boards, game, roster, onStart) {
  // `entry.bots` keeps the order in which the user ticked the bots, which decides the schedule.
  const own = roster.scripts.find(({ games }) => games.includes(game))?.name;
  const bots = own ? [own, game === "hex" ? "mystery" : "house"] : ["stable", "house"];
  const entry = saved.read() ?? { game, bots, games: 10, seed: 1, plies: 0 };
  const [form, list] = [byId("entry"), byId("entry-bots")];
  const start = byId("entry-start", HTMLButtonElement);
  const field = (/** @type {string} */ key) => byId(`entry-${key}`, HTMLInputElement);
  const entrants = () => entry.bots.filter((name) => roster.find(name)?.games.includes(entry.game));
  const ownNames = () => roster.ownBots.map(({ name }) => name);

  const showBoard = boardPicker(byId("entry-boards"), boards, (game) => {
    entry.game = game;
    showBots();
  });

  function showBots() {
    showBoard(entry.game);
    update(list, ...entrantList(roster, entry.game));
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
    const offer = field("games").validity.valid ? `Play ${count(games, "game")}` : "Play";
    start.disabled = chosen.length < 2;
    start.textContent = start.disabled ? "Choose two or more bots" : offer;
    saved.write(entry);
  }

  /**
   * Adds a bot to the end of the list, and switches board if the bot cannot play the current board.
   * @param {string} name
   */
  function enter(name) {
    const games = roster.find(name)?.games ?? [entry.game];
    if (!games.includes(entry.game)) entry.game = games[0];
    entry.bots = [...entry.bots.filter((it) => it !== name), name];
  }

  list.addEventListener("change", ({ target }) => {
    if (!(target instanceof HTMLInputElement)) return;
    const name = target.value;
    if (target.checked) enter(name);
    else entry.bots = entry.bots.filter((it) => it !== name);
    showBots();
    // Restore the focus, since a change of board rebuilds the list of checkboxes.
    [...list.querySelectorAll("input")].find(({ value }) => value === name)?.focus();
  });
  let known = new Set(ownNames());
  roster.addEventListener("change", () => {
    const names = ownNames();
    names.filter((name) => !known.has(name)).forEach(enter);
    known = new Set(names);
    showBots();
  });

  for (const key of /** @type {const} */ (["games", "plies"])) {
    field(key).value = String(entry[key] ?? "");
    field(key).addEventListener("input", () => {
      entry[key] = field(key).valueAsNumber;
      showChosen();
    });
  }
  setUpSeed(field("seed"), String(entry.seed ?? ""), (seed) =>
    saved.write(Object.assign(entry, { seed })),
  );

  // Starting a tournament stops the running tournament, so Enter in a field must not submit.
  form.addEventListener("keydown", (event) => {
    if (event.key === "Enter" && event.target instanceof HTMLInputElement) event.preventDefault();
  });
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    onStart({ ...entry, bots: entrants() });
  });
  showBots();
}

/**
 * Sets up the seed field. The seed stays a string, since a JavaScript number cannot hold 64 bits.
 * @param {HTMLInputElement} input
 * @param {string} first
 * @param {(seed: string) => void} onChange
 */
function setUpSeed(input, first, onChange) {
  function read() {
    const seed = input.value.trim();
    const isSeed = /^\d+$/.test(seed) && BigInt(seed) <= MAX_SEED;
    input.setCustomValidity(isSeed ? "" : `Enter a whole number from 0 to ${MAX_SEED}.`);
    input.style.setProperty("--digits", String(Math.min(seed.length, `${MAX_SEED}`.length)));
    onChange(seed);
  }
  input.value = first;
  input.addEventListener("input", read);
  read();
}
