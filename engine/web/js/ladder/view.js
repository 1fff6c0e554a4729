// The Ladder view: the ratings table and chart for the ladder that `reversi ladder` maintains.

/** @import { RankedBot, Standings } from "../types.js" */
import * as api from "../api.js";
import { byId, html, scroller, set, tableRow, update } from "../dom.js";
import { boardName, count, message, number, sentence } from "../format.js";
import { linkTo } from "../frame.js";
import { LatestTask } from "../latest-task.js";
import { breakableName } from "../tournament/names.js";
import { rankedTable, rowHeading } from "../tournament/standings.js";
import { figure, versionsChart } from "./chart.js";

const task = new LatestTask((error) =>
  showNone(html("pre", { class: "fault" }, sentence(message(error)))),
);

/**
 * Fetches the ladder, and charts the bot that the `bot` query parameter names.
 * @param {URLSearchParams} query
 */
export function loadLadder(query) {
  task.run(async (signal) => {
    const ladder = await api.ladder(signal);
    signal.throwIfAborted();
    if (ladder) showLadder(ladder, query.get("bot"));
    else showNone(html("p", {}, "No ladder yet. Start one with “reversi ladder add BOT”."));
  });
}

/** @param {HTMLElement} why */
function showNone(why) {
  update(byId("ladder-extent"));
  update(byId("ladder-body"), why);
}

/**
 * @param {Standings} ladder
 * @param {string | null} wanted
 */
function showLadder({ game, games, bots }, wanted) {
  const own = bots.filter((bot) => !bot.rung);
  const usual = own.find((bot) => bot.version > 1) ?? own.at(0);
  const charted = wanted === null ? usual : own.find((bot) => bot.name === wanted);
  const missing = `The ladder has no versions of a bot called “${wanted}”. Choose one below.`;
  const rungs = bots.filter((bot) => bot.rung);
  byId("ladder-link").hidden = false;
  update(byId("ladder-extent"), `${count(games, "game")} on ${boardName(game)}`);
  update(
    byId("ladder-body"),
    ...(charted ? history(charted, rungs) : []),
    !charted && wanted !== null && html("p", { class: "fault", role: "alert" }, missing),
    scroller("Ratings", ratingsTable(bots.filter(isNearOwn), charted)),
  );
}

/**
 * The chart of a bot's versions, and every version's figures as text.
 * @param {RankedBot} bot
 * @param {RankedBot[]} rungs best first
 */
function history({ name, versions }, rungs) {
  const chart = versionsChart(versions, { name, landmarks: rungs });
  set(chart, { id: "ladder-chart" });
  const legend =
    "A bar shows the margin of error. A dashed line is a built-in bot. The built-in bots have " +
    "fixed ratings, and your bots are rated by their games against them and against each other.";
  const figures = versions.map((it) => {
    const term = html("dt", {}, `Version ${it.version}`);
    return html(
      "div",
      {},
      term,
      html("dd", {}, figure(it)),
      html("dd", { class: "games-played" }, count(it.games, "game")),
    );
  });
  return [
    html("h3", {}, ...breakableName(name), ": rating of each version"),
    chart,
    html("small", {}, legend),
    html("dl", { id: "ladder-versions", class: "totals" }, ...figures),
  ];
}

/**
 * Whether the table shows a row. Every user's bot is shown, and a rung (a stock bot with a fixed
 * rating) is shown only if it is directly above or below a user's bot.
 * @type {(bot: RankedBot, place: number, bots: RankedBot[]) => boolean}
 */
const isNearOwn = (_, place, bots) =>
  bots.slice(Math.max(place - 1, 0), place + 2).some((bot) => !bot.rung);

/**
 * @param {RankedBot[]} bots best first
 * @param {RankedBot | undefined} charted
 */
function ratingsTable(bots, charted) {
  const ranked = bots.filter((bot) => !bot.rung && !bot.retired);
  const rows = bots.map((bot) => {
    const { name, rung, retired, version, rating, games, forfeits } = bot;
    const href = rung ? undefined : linkTo("ladder", { bot: name });
    const figures = [
      rung ? String(rating) : figure(bot),
      rung ? "built-in" : `${version}${retired ? ", retired" : ""}`,
      ...[games, forfeits].map(number),
    ];
    const attributes = { class: rung && "rung", "aria-current": bot === charted && "true" };
    return tableRow(attributes, rowHeading(name, ranked.indexOf(bot), href), figures);
  });
  return rankedTable("ladder-table", ["Bot", "Rating", "Version", "Games", "Forfeits"], rows);
}
