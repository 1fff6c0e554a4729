// Builds the part of the Results tab that answers "Did it help?", from the bot's long run so far.

/** @import { LadderRating, Estimate } from "../types.js" */
/** @import { TestRun } from "./test-run.js" */
/** @import { Version } from "./versions.js" */
import { html } from "../dom.js";
import { botLabel, count } from "../format.js";
import { figure, versionsChart } from "../ladder/chart.js";

/** The chart shows at most this many of the latest rated versions. */
const MAX_CHARTED = 50;

/**
 * @param {TestRun} run
 * @param {Version[]} versions
 */
export function strength({ longRun, previous, script }, versions) {
  if (!longRun?.rating) return null;
  const { rating, caveat, share, luck } = longRun;
  const rated = versions.flatMap(({ number, rating }) =>
    rating ? [{ version: number, ...rating }] : [],
  );
  return html(
    "div",
    { class: "finding strength" },
    html(
      "h3",
      {},
      previous ? `Did it help? A comparison with version ${previous.number}` : "How strong is it?",
    ),
    longRun.previous && comparison(longRun.previous),
    scale(rating),
    html("small", {}, explanation(rating)),
    caveat && html("p", { class: "caution" }, caveat),
    share && html("p", {}, share.text),
    luck && html("p", { class: "caution" }, luck),
    rated.length > 1 && versionsChart(rated.slice(-MAX_CHARTED), { name: script.bot }),
  );
}

/** @param {Estimate} result */
function comparison({ text, is_stronger }) {
  const attributes = {
    class: "comparison",
    "data-met": is_stronger !== null && String(is_stronger),
  };
  return html("p", attributes, text);
}

/**
 * Shows the rating between the stock bots that are just below and just above it.
 * @param {LadderRating} rating
 */
function scale(rating) {
  /** @type {(title: string, value: string | undefined, note: string, id?: string) => Node} */
  const tile = (title, value, note, id) =>
    html(
      "div",
      { id },
      value && html("small", {}, title),
      html("b", {}, value),
      html("small", {}, note),
    );
  const [below, above] = [rating.below, rating.above];
  return html(
    "div",
    { class: "rating-scale" },
    tile("Next weaker", below?.rating.toString(), botLabel(below?.name ?? "")),
    tile("Rating", figure(rating), count(rating.games, "game"), "rating"),
    tile("Next stronger", above?.rating.toString(), botLabel(above?.name ?? "")),
  );
}

/** @param {LadderRating} rating */
const explanation = ({ rating_low, rating_high }) =>
  `The true rating is very likely between ${Math.floor(rating_low)} and ${Math.ceil(rating_high)}. ` +
  "Random play has the rating 0, and a lead of 200 takes about three points in four.";
