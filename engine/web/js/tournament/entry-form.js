// The form that starts a tournament.

/** @import { Roster } from "../roster.js" */
/** @import { Slot } from "../store.js" */
/** @import { BoardList, IllegalRule, NewTournament } from "../types.js" */
import { boardPicker } from "../board-picker.js";
import { byId, update } from "../dom.js";
import { count } from "../format.js";
import { FEWEST, canPlay, fewestWin } from "../goal.js";
import { forTab } from "../store.js";
import { entrantList } from "./entrants.js";

/**
 * The form's contents. `bots` are the bots that the user has ticked or added, in that order, which
 * decides the schedule. `standIns` are ticked only as far as they are needed to make up a match.
 * @typedef {NewTournament & { games: number, standIns?: string[] }} Entry
 */

/** @type {Slot<Entry>} */
const saved = forTab("entry");
const DEFAULT_SEED = 1;
/** The stock bots that stand in if the fewest discs win. */
const FEWEST_STAND_INS = ["random", "mcts"];
const MAX_SEED = 2n ** 64n - 1n;

/**
 * @param {BoardList} first the boards, and the board and the rules that the form starts with
 * @param {Roster} roster
 * @param {(entry: NewTournament) => void} onStart
 */
export function setUpEntryForm({ boards, game, goal, illegal }, roster, onStart) {
  const own = roster.scripts.find(({ games }) => games.includes(game))?.name;
  const standIns = ["stable", own && game === "hex" ? "mystery" : "house"];
  /** @type {Entry} */
  const entry = saved.read() ?? {
    game,
    goal,
    illegal,
    bots: own ? [own] : [],
    standIns,
    games: 10,
    seed: DEFAULT_SEED,
    plies: 0,
  };
  const [form, list] = [byId("entry"), byId("entry-bots")];
  const start = byId("entry-start", HTMLButtonElement);
  const field = (/** @type {string} */ key) => byId(`entry-${key}`, HTMLInputElement);
  const playable = () => entry.bots.filter((name) => canPlay(roster.find(name), entry));
  const standing = () =>
    fewestWin(entry) && entry.standIns?.length ? FEWEST_STAND_INS : (entry.standIns ?? []);
  const neededStandIns = () => standing().slice(playable().length);
  const entrants = () => [...playable(), ...neededStandIns()];
  const ownNames = () => roster.ownBots.map(({ name }) => name);

  const showBoard = boardPicker(byId("entry-boards"), boards, (game) => {
    entry.game = game;
    showBots();
  });

  function showBots() {
    showBoard(entry.game);
    update(list, ...entrantList(roster, entry));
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
    // Ticking a file replaces a stand-in. After any other change, the ticks are the user's choice.
    const isFile = [...roster.ownBots, ...roster.scripts].some((bot) => bot.name === name);
    if (!target.checked || !isFile) {
      Object.assign(entry, { bots: [...entry.bots, ...neededStandIns()], standIns: [] });
    }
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
  // The engine checks the time, and explains a bad value when the tournament is started.
  field("time").value = entry.time ?? "";
  field("time").addEventListener("input", () => {
    entry.time = field("time").value.trim() || undefined;
    saved.write(entry);
  });

  field("fewest").checked = fewestWin(entry);
  field("fewest").addEventListener("change", () => {
    entry.goal = field("fewest").checked ? FEWEST : undefined;
    showBots();
  });
  const rule = byId("entry-illegal", HTMLSelectElement);
  rule.value = entry.illegal ?? "";
  rule.addEventListener("change", () => {
    entry.illegal = /** @type {IllegalRule | ""} */ (rule.value) || undefined;
    saved.write(entry);
  });
  // Starting a tournament stops the running tournament, so Enter in a field must not submit.
  form.addEventListener("keydown", (event) => {
    if (event.key === "Enter" && event.target instanceof HTMLInputElement) event.preventDefault();
  });
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    submit(entrants());
  });
  showBots();

  /** @param {string[]} bots */
  function submit(bots) {
    const { game, goal, games, seed, plies, time } = entry;
    onStart({ game, goal, illegal: entry.illegal ?? illegal, bots, games, seed, plies, time });
  }

  return {
    /**
     * Fills in the form and starts the tournament. The seed stays as it is, if it is valid.
     * @param {Pick<Entry, "bots" | "game" | "games" | "plies" | "time">} wanted
     */
    start(wanted) {
      const seed = field("seed").validity.valid ? entry.seed : DEFAULT_SEED;
      for (const [key, value] of Object.entries({
        games: wanted.games,
        plies: wanted.plies,
        time: wanted.time ?? "",
        seed,
      })) {
        field(key).value = String(value);
        field(key).dispatchEvent(new Event("input"));
      }
      Object.assign(entry, { game: wanted.game, bots: [...wanted.bots], standIns: [] });
      showBots();
      submit(wanted.bots);
    },
  };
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
