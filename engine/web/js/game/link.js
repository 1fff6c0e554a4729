// Writes and parses links to a position in a game, such as `#study?game=8x8&moves=f5d6c3&at=2`.

/** @import { GameToOpen } from "./linked-game.js" */
/** @import { Session } from "./session.js" */
import * as api from "../api.js";
import { count } from "../format.js";
import { linkTo } from "../frame.js";
import { hasOwnStart, newGame } from "./game.js";

/**
 * The full URL of the game and position that a session displays.
 * @param {Session} session
 */
export function studyLink({ game: { opening }, line, at, isAtEnd }) {
  const { game, goal, start, moves } = line;
  const parameters = {
    game,
    goal,
    start: hasOwnStart(line) && start,
    moves: moves.join(""),
    opening: opening || undefined,
    at: !isAtEnd && at,
  };
  return new URL(linkTo("study", parameters), location.href).href;
}

/**
 * Recognises a pasted link. A link to Study holds its whole game, so it may come from any site, and
 * its query is returned. A link to another part of this page is returned as a URL.
 * @param {string} text
 * @returns {URLSearchParams | URL | null} `null` if the text is not a link
 */
export function pastedLink(text) {
  const address = text.trim();
  if (!/^(https?:\/\/|#study\?)\S+$/i.test(address)) return null;
  const link = URL.parse(address, location.href);
  const query = link?.hash.match(/^#study\?(.+)/)?.[1];
  if (query) return new URLSearchParams(query);
  if (link?.hash && link.href.split("#")[0] === location.href.split("#")[0]) return link;
  throw new Error(
    "this link does not hold a game. Open the link in the browser, and copy the game from there",
  );
}

/**
 * @param {URLSearchParams} query
 * @param {AbortSignal} [signal]
 * @returns {Promise<GameToOpen>}
 */
export async function readStudyLink(query, signal) {
  const [game, goal, start] = ["game", "goal", "start"].map((key) => query.get(key) ?? undefined);
  if (!game) throw new Error("the link does not say which board to use, as in game=8x8");
  const moves = (query.get("moves") ?? "").toLowerCase().match(/pass|\S{1,2}/g) ?? [];
  const line = await api.trace({ game, goal, start, moves, illegal: "pass" }, signal);

  const { length } = line.moves;
  const fits = (/** @type {string} */ text) => /^\d+$/.test(text) && Number(text) <= length;
  const [opening, at] = [query.get("opening") ?? "0", query.get("at") ?? String(length)];
  const whole = `a game of ${count(length, "move")}`;
  if (!fits(opening)) throw new Error(`opening=${opening} does not fit ${whole}`);
  if (!fits(at)) throw new Error(`there is no move ${at} in ${whole}`);
  return { game: { ...newGame(line), opening: Number(opening) }, at: Number(at) };
}
