// Tests gauntlets, balanced openings and the bots' reports on their searches, in a static site.

import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import { after, test } from "node:test";

import { addScript, ask, finalReport, gamesIn } from "./routes.mjs";
import { Site, audit, drop, press } from "./site.mjs";
import { download, entrant, finished, prepare } from "./tournaments.mjs";

const REPORTER_JS = `function t1move(board, side) {
  report_thinking({ margin: -2, depth: 3, nodes: 1200 });
  return t99move(board, side);
}`;
const REPORTER_PY = `def move(board, me):
    report_thinking(margin=1.5, depth=2)
    return legal_moves(board, me)[0]
`;
const [CHALLENGERS, OPPONENTS] = [
  ["house", "reporter.py"],
  ["random", "stable", "greedy-random"],
];

const site = await Site.written((site) => {
  writeFileSync(path.join(site.folder, "reporter.py"), REPORTER_PY);
  const flags = ["--gauntlet", "2", "--games", "2", "--out", "gauntlet.jsonl"];
  site.run("tournament", ...CHALLENGERS, ...OPPONENTS, ...flags);
  return ["--record", "gauntlet.jsonl"];
});
after(() => site.stop());

const texts = (page, selector) => page.locator(selector).allTextContents();
const titles = (page, selector) => page.$$eval(selector, (all) => all.map((it) => it.title));

/** Waits for the game with this number to be listed, and returns the names of its two bots. */
async function botsOfGame(page, list, number) {
  await page.locator(`${list} [data-key="${number}"]`).waitFor();
  return (await texts(page, `${list} [data-key="${number}"] .bot`)).sort();
}

test("the form plays the command line's gauntlet from balanced openings", () =>
  site.visit(
    async (page) => {
      await prepare(page, { bots: ["house", "mystery", "random"], games: 2, plies: 4 });
      await page.getByLabel("Balanced openings").check();
      await page.getByLabel("Who plays whom").selectOption("Gauntlet: #1–2 against the rest");
      await entrant(page, "random").uncheck();
      assert.equal(await page.textContent("#entry-start:disabled"), "Choose 3 or more bots");
      for (const bot of OPPONENTS) await entrant(page, bot).check();
      await page.reload();
      await press(page, "Play 12 games");
      await finished(page);

      const flags = "--gauntlet 2 --games 2 --openings balanced --out own.jsonl".split(" ");
      site.run("tournament", "house", "mystery", ...OPPONENTS, ...flags);
      const movesIn = (file) => gamesIn(readFileSync(file, "utf8")).map(({ moves }) => moves);
      const record = await download(page);
      assert.deepEqual(movesIn(record.path), movesIn(path.join(site.folder, "own.jsonl")));
      assert.equal(record.name, "gauntlet-of-2-bots-against-3-bots-12-games-on-6x6-seed-1.jsonl");

      assert.deepEqual(await texts(page, "#pairing-1 option"), OPPONENTS);
      await page.getByRole("button", { name: "for mystery against stable" }).click();
      assert.deepEqual(await botsOfGame(page, "#games", 8), ["mystery", "stable"]);
      await page.getByLabel("Games of").selectOption("house");
      assert.deepEqual(await botsOfGame(page, "#games", 2), ["house", "stable"]);
    },
    { view: "tournament" },
  ));

test("a published gauntlet shows its ratings, and only the bots that met", () =>
  site.visit(
    async (page) => {
      const { standings } = JSON.parse(site.run("report", "gauntlet.jsonl", "--json"));
      const ranked = (group) =>
        standings.map(({ name }) => name).filter((it) => group.includes(it));
      await page.locator("#published-standings").waitFor();
      const ratings = await texts(page, "#published-standings td:first-of-type");
      assert.deepEqual(
        ratings.map((it) => Number(it.replace("−", "-"))),
        standings.map(({ rating }) => Math.round(rating)),
      );
      assert.deepEqual(await titles(page, "#published-cross tbody th"), ranked(CHALLENGERS));
      assert.deepEqual(await titles(page, "#published-cross thead [title]"), ranked(OPPONENTS));
      assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 320);
      await audit(page);

      // The two challengers did not meet, so the page lists the games against the best opponent.
      await page.goto(`${site.address}#results?bot=reporter.py&against=house`);
      assert.deepEqual(await botsOfGame(page, "#published-games", 8), ["reporter.py", "stable"]);
      assert.deepEqual(await titles(page, "#opponents tbody th"), ranked(OPPONENTS));
      assert.equal((await texts(page, ".totals div")).at(-1), "Mean depth2.0");
    },
    { view: "results", viewport: { width: 320, height: 700 } },
  ));

test("what a JavaScript or Python bot reports of its search reaches the results", () =>
  site.visit(
    async (page) => {
      await prepare(page, { game: "hex", bots: ["house", "random"], games: 1 });
      await entrant(page, "house").uncheck();
      await drop(page, "t1.js", REPORTER_JS);
      await press(page, "Play 1 game");
      await finished(page);
      assert.deepEqual(await titles(page, "#standings-search tbody th"), ["t1.js"]);
      assert.deepEqual(await texts(page, "#standings-search td"), ["3.0", "1,200"]);

      assert.equal(await addScript(page, "mine.py", REPORTER_PY), null);
      const entry = { game: "6x6", bots: ["mine.py", "random"], games: 1 };
      const { pairings } = await finalReport(page, (await ask(page, "startTournament", entry)).id);
      assert.deepEqual(pairings[0].search, [{ depth: 2, nodes: null }, null]);
    },
    { view: "tournament" },
  ));
