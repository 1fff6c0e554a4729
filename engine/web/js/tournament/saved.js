// A tournament's item in the library. While the tournament runs, the item holds only a part of the
// record, and under `reversi serve` it also says where the server has the whole tournament.

/** @import { SavedTournament } from "../library/storage.js" */
/** @import { TournamentReport } from "../types.js" */
/** @import { PartialRecord } from "./partial-record.js" */
import { isInBrowser } from "../api.js";
import { count, number } from "../format.js";
import { fewestWin } from "../goal.js";
import * as storage from "../library/storage.js";
import { fileNameOf, titleOf } from "./names.js";

/**
 * @param {string} key the item's id
 * @param {TournamentReport} report
 * @param {Blob} content
 * @param {SavedTournament["partial"]} [partial]
 */
export function saveRecord(key, report, content, partial) {
  const label = { title: titleOf(report), detail: report.extent, fileName: fileNameOf(report) };
  return storage.save({ id: key, kind: "tournament", ...label, content, partial });
}

/**
 * Saves the record of a running tournament. The label counts the record's own games, since the
 * tournament has played on between the report and the record.
 * @param {{ id: number, key: string, report: TournamentReport }} run
 * @param {PartialRecord} record
 */
export function savePart({ id, key, report }, { games, content }) {
  const { played, missing, header, seed } = report;
  const share = `${number(games)} of ${count(played + missing, "game")}`;
  const goal = fewestWin(header) ? ", fewest discs win" : "";
  const extent = `${share} on ${header.game}${goal}, seed ${seed}`;
  const source = isInBrowser(id) ? undefined : { server: location.pathname, id };
  return saveRecord(key, { ...report, extent }, content, { games, source });
}

/**
 * The id under which this page's server has the rest of a partly saved tournament, if it has. The
 * page's path differs for each run of the server.
 * @param {SavedTournament} item
 */
export const idOnServer = ({ partial }) =>
  partial?.source?.server === location.pathname ? partial.source.id : undefined;

export const savedTournaments = async () =>
  (await storage.list()).filter((item) => item.kind === "tournament");

/** @param {string} key */
export const savedTournament = async (key) =>
  (await savedTournaments()).find(({ id }) => id === key);
