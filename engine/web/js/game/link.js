// Writes and parses links to a position in a game, such as `#study?game=8x8&moves=f5d6c3&at=2`.

/** @import { GameToOpen } from "./linked-game.js" */
/** @import { Session } from "./session.js" */
import * as api from "../api.js";
import { count } from "../format.js";
import { linkTo } from "../frame.js";
import { newGame } from "./game.js";

/**
 * The full URL of the game and position that a session displays.
 * @param {Session} session
 */
export function studyLink({ game: { opening }, line, at, isAtEnd }) {
  const { game, start, moves, transcript } = line;
  // A transcript begins with the start position only if that position is not the standard start.
  const isStandard = !transcript.startsWith(start);
  const parameters = {
    game,
    start: !isStandard && start,
    moves: moves.join(""),
    opening: opening || undefined,
    at: !isAtEnd && at,
  };
  return new URL(linkTo("study", parameters), location.href).href;
}

/**
 * @param {URLSearchParams} query
 * @param {AbortSignal} signal
 * @returns {Promise<GameToOpen>}
 */
export async function readStudyLink(query, signal) {
  const [game, start] = ["game", "start"].map((key) => query.get(key) ?? undefined);
  if (!game) throw new Error("the link does not say which board to use, as in game=8x8");
  const moves = (query.get("moves") ?? "").toLowerCase().match(/pass|\S{1,2}/g) ?? [];
  const line = await api.trace({ game, start, moves, illegal: "pass" }, signal);

  const { length } = line.moves;
  const fits = (/** @type {string} */ text) => /^\d+$/.test(text) && Number(text) <= length;
  const [opening, at] = [query.get("opening") ?? "0", query.get("at") ?? String(length)];
  const whole = `a game of ${count(length, "move")}`;
  if (!fits(opening)) throw new Error(`opening=${opening} does not fit ${whole}`);
  if (!fits(at)) throw new Error(`there is no move ${at} in ${whole}`);
  return { game: { ...newGame(line), opening: Number(opening) }, at: Number(at) };
}
