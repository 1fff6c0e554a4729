// Writes and parses links to a position in a game, such as `#study?game=8x8&moves=f5d6c3&at=2`.

/** @import { GameToOpen, Session } from "./session.js" */
import * as api from "../api.js";
import { count } from "../format.js";
import { linkTo } from "../frame.js";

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
  const [game, start, at] = ["game", "start", "at"].map((key) => query.get(key) ?? undefined);
  if (!game) throw new Error("the link does not say which board to use, as in game=8x8");
  const moves = (query.get("moves") ?? "").toLowerCase().match(/pass|\S{1,2}/g) ?? [];
  const line = await api.trace({ game, start, moves, illegal: "pass" }, signal);
  const opening = query.get("opening") ?? "0";
  if (!/^\d+$/.test(opening) || Number(opening) > line.moves.length) {
    throw new Error(
      `opening=${opening} does not fit a game of ${count(line.moves.length, "move")}`,
    );
  }
  const details = { opening: Number(opening) };
  if (at === undefined) return { line, details };
  if (!/^\d+$/.test(at) || Number(at) > line.moves.length) {
    throw new Error(`there is no move ${at} in a game of ${count(line.moves.length, "move")}`);
  }
  return { line, details, at: Number(at) };
}
