// The names of a tournament, its record and its bots.

/** @import { Report } from "../types.js" */
import { html } from "../dom.js";

/** The most characters that a file's name takes from a title. */
const LONGEST_TITLE = 80;

/** @param {Report} report */
export function titleOf({ header: { bots } }) {
  const names = bots.map(({ name }) => name);
  return names.length === 2 ? names.join(" against ") : `Round robin of ${names.length} bots`;
}

/**
 * Such as `stable-against-house-10-games-on-6x6-seed-1.jsonl`.
 * @param {Report} report
 */
export function fileNameOf(report) {
  const text = `${titleOf(report).slice(0, LONGEST_TITLE)} ${report.extent.replaceAll(",", "")}`;
  const words = text.toLowerCase().match(/[\p{L}\p{M}\p{N}_]+/gu) ?? [];
  return `${words.join("-")}.jsonl`;
}

/**
 * A bot's name, which may wrap between the words of a file's name.
 * @param {string} name
 */
export const breakableName = (name) =>
  name.split(/(?<=_)|(?=\.)/).flatMap((part, at) => (at > 0 ? [html("wbr"), part] : [part]));
