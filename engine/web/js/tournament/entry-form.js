// The form that starts a tournament.

/** @import { Roster } from "../roster.js" */
/** @import { Slot } from "../store.js" */
/** @import { BoardList, IllegalRule, NewTournament } from "../types.js" */
import { boardPicker } from "../board-picker.js";
import { byId, html, update } from "../dom.js";
import { count } from "../format.js";
import { FEWEST, canPlay, fewestWin } from "../goal.js";
import { forTab } from "../store.js";
import { entrantList } from "./entrants.js";

/**
 * The form's contents. `bots` are the bots that the user has ticked or added, in that order, which
 * decides the schedule. `standIns` are ticked only as far as they are needed to make up a match.
 * An entry that an earlier release stored has no `balanced`.
 * @typedef {Omit<NewTournament, "balanced"> &
 *   { games: number, balanced?: boolean, standIns?: string[] }} Entry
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
  const schedule = byId("entry-gauntlet", HTMLSelectElement);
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
    const [chosen, challengers] = [entrants(), entry.gauntlet ?? 0];
    for (const input of list.querySelectorAll("input")) {
      const place = chosen.indexOf(input.value) + 1;
      input.checked = place > 0;
      const order = input.parentElement?.querySelector(".order");
      const role = place <= challengers ? " challenger" : "";
      if (order) order.textContent = place ? `#${place}${role}` : "";
    }
    // The chosen gauntlet stays on offer while the user ticks other opponents for it.
    const length = Math.max(chosen.length, challengers + 1, 2);
    update(schedule, ...Array.from({ length }, (_, size) => scheduleOption(size)));
    schedule.value = String(challengers);
    field("balanced").checked = field("plies").disabled = Boolean(entry.balanced);

    const games = entry.games * pairingCount(chosen.length, challengers);
    const offer = field("games").validity.valid ? `Play ${count(games, "game")}` : "Play";
    const needed = challengers > 1 ? challengers + 1 : "two";
    start.disabled = chosen.length <= Math.max(challengers, 1);
    start.textContent = start.disabled ? `Choose ${needed} or more bots` : offer;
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

  field("balanced").addEventListener("change", () => {
    entry.balanced = field("balanced").checked;
    showChosen();
  });
  schedule.addEventListener("change", () => {
    entry.gauntlet = Number(schedule.value) || undefined;
    showChosen();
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
    const { game, goal, games, seed, balanced = false, gauntlet, time } = entry;
    const rules = { game, goal, illegal: entry.illegal ?? illegal, time };
    onStart({ ...rules, bots, gauntlet, games, seed, balanced, plies: balanced ? 0 : entry.plies });
  }

  return {
    /**
     * Fills in the form and starts the tournament, with no gauntlet and no balanced openings. The
     * seed stays as it is, if it is valid.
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
      Object.assign(entry, { gauntlet: undefined, balanced: false });
      showBots();
      submit(wanted.bots);
    },
  };
}

/**
 * @param {number} bots
 * @param {number} challengers 0 for a round robin
 */
const pairingCount = (bots, challengers) =>
  challengers ? challengers * (bots - challengers) : (bots * (bots - 1)) / 2;

/** @param {number} challengers 0 for a round robin */
function scheduleOption(challengers) {
  const group = challengers > 1 ? `#1–${challengers}` : "#1";
  const label = challengers ? `Gauntlet: ${group} against the rest` : "Every bot plays every other";
  return html("option", { value: challengers }, label);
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
