// Exports a game as a PGN file.

/** @import { SideNumber } from "../types.js" */
/** @import { Game } from "./game.js" */
import * as api from "../api.js";
import { save } from "../files.js";
import { colour, other } from "../format.js";
import { lineRequest, randomMoves } from "./game.js";
import { fullNamesOf, namesOf } from "./names.js";

const MAX_NAME_LENGTH = 60;

/** @param {Game} game */
export async function pgnOf(game) {
  const { line, event, date, forfeit, opening, stated } = game;
  const bots = fullNamesOf(game).map((name, side) =>
    name === colour(/** @type {SideNumber} */ (side)) ? null : name,
  );
  // The `pgn` route needs the kind of forfeit. If only the reason is known, use "withdrawn", which
  // does not accuse the bot of a particular failure.
  const { end = "withdrawn", reason } = forfeit ?? {};
  const ending = forfeit && { end, reason, winner: forfeit.isMutual ? null : other(forfeit.side) };
  const details = { bots, event, date, opening, ms: game.ms, stated: stated?.result };
  const random = randomMoves(game);
  return (await api.pgn({ ...lineRequest(line), ...details, ...ending, random })).text;
}

/** @param {Game} game */
export function fileNameOf(game) {
  const names = namesOf(game).map((name) => name.slice(0, MAX_NAME_LENGTH));
  return `${[game.line.game, ...names].join("-").replace(/[^\p{L}\p{N}_]+/gu, "-")}.pgn`;
}

/** @param {Game} game */
export async function downloadPgn(game) {
  save(new Blob([await pgnOf(game)]), fileNameOf(game));
}
