// Formats a tournament's title, its record's file name and its bots' names.

/** @import { TournamentReport } from "../types.js" */
import { html } from "../dom.js";
import { botLabel } from "../format.js";
import { groupsOf } from "./pairing.js";

/** The maximum number of characters of the title that go into the record's file name. */
const MAX_TITLE_LENGTH = 80;

/** @param {TournamentReport} report */
export function titleOf(report) {
  const { bots, gauntlet } = report.header;
  if (bots.length === 2) return bots.map(({ name }) => botLabel(name)).join(" against ");
  if (!gauntlet) return `Round robin of ${bots.length} bots`;
  const groups = groupsOf(report).map((names) =>
    names.length === 1 ? botLabel(names[0]) : `${names.length} bots`,
  );
  return `Gauntlet of ${groups.join(" against ")}`;
}

/**
 * The record's file name, such as `stable-against-house-10-games-on-6x6-seed-1.jsonl`.
 * @param {TournamentReport} report
 */
export function fileNameOf(report) {
  const text = `${titleOf(report).slice(0, MAX_TITLE_LENGTH)} ${report.extent.replaceAll(",", "")}`;
  const words = text.toLowerCase().match(/[\p{L}\p{M}\p{N}_]+/gu) ?? [];
  return `${words.join("-")}.jsonl`;
}

/**
 * Splits a bot's name with `<wbr>` elements, so that a long name can wrap after "_" or before ".".
 * @param {string} name
 */
export const breakableName = (name) =>
  botLabel(name)
    .split(/(?<=_)|(?=\.)/)
    .flatMap((part, at) => (at > 0 ? [html("wbr"), part] : [part]));
