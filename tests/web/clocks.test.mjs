// Tests time controls: what a script is told, losses on time, and the times that the page shows.

import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import path from "node:path";
import { after, describe, test } from "node:test";

import { Host } from "./host.mjs";
import { addScript, play } from "./routes.mjs";
import { Site, audit, download, drop, ignoreErrors, library, moves } from "./site.mjs";
import { notice, press } from "./site.mjs";
import { finished, prepare } from "./tournaments.mjs";

/** Spends 50 ms on its first move. On its second move, it throws what the clock has shown. */
const READER_JS = `let t1seen;
function t1move(board, side) {
  if (t1seen) throw new Error(JSON.stringify([...t1seen, time_left(), time_increment()]));
  const [began, first] = [Date.now(), time_left()];
  while (time_left() > first - 0.05);
  t1seen = [first, Date.now() - began];
  return t99move(board, side);
}`;
const READER_PY = `import time
seen = []
def move(board, me):
    if seen:
        raise ValueError([*seen, time_left(), time_increment()])
    began, first = time.time(), time_left()
    while time_left() > first - 0.05:
        pass
    seen.extend([first, 1000 * (time.time() - began)])
    return legal_moves(board, me)[0]
`;
/** Makes a legal move 200 ms after its time has run out. */
const LATE_JS = `function t1move(board, side) {
  while (time_left() > 0);
  for (const due = Date.now() + 200; Date.now() < due; );
  return time_left() === 0 ? t99move(board, side) : oops;
}`;
const LATE_PY = `import sys, time
def move(board, me):
    while time_left() > 0:
        pass
    # The browser counts wall time, and the server counts CPU time.
    now = time.time if sys.platform == "emscripten" else time.process_time
    due = now() + 0.2
    while now() < due:
        pass
    return legal_moves(board, me)[0]
`;
const FILES = {
  "reader.js": READER_JS,
  "reader.py": READER_PY,
  "late.js": LATE_JS,
  "late.py": LATE_PY,
  "quick.js": "function t1move(board, side) { return t99move(board, side); }",
  "odds.toml": '[[strategy]]\nname = "hurried"\nplugin = "random"\ntime = "30"\n',
};

const served = await Site.start();
const written = await Site.written((site) => {
  for (const [name, text] of Object.entries(FILES)) {
    writeFileSync(path.join(site.folder, name), text);
  }
  const flags = ["--manifest", "odds.toml", "--time", "60+1", "--games", "2"];
  site.run("tournament", "hurried", "house", "stable", ...flags, "--out", "odds.jsonl");
  return ["--record", "odds.jsonl"];
});
/** Another team's host, which sends no CORS headers. */
const other = await Host.start(written.folder);
after(() => Promise.all([served.stop(), written.stop(), other.stop()]));

const visit = (site, work) =>
  site.visit(
    async (page, errors) => {
      await work(page);
      ignoreErrors(errors, /^Failed to load resource|CORS/);
    },
    { view: "tournament", allowed: [other.address] },
  );

/** Adds one of `FILES` as a bot, and returns its name. With one name, Python starts only once. */
async function addFile(page, file) {
  const name = `mine${path.extname(file)}`;
  assert.equal(await addScript(page, name, FILES[file]), null);
  return name;
}

async function addAddress(page, name) {
  await page.click("#add-bot");
  await page.getByLabel("The address of").fill(other.address + name);
  await press(page, "Add");
  await notice(page, `${name} was added`);
  return other.address + name;
}

/** The text of each cell of a table, row by row, with the headings first. */
async function cells(page, table) {
  await page.locator(table).waitFor();
  return page.$$eval(`${table} tr`, (rows) =>
    rows.map(({ cells }) => [...cells].map((it) => it.title || it.textContent)),
  );
}

/** The time beside each move in the list of moves, or `null` if the move has none. */
const listedTimes = (page) =>
  page.$$eval("#moves button", (all) =>
    all.map((it) => it.querySelector(".time")?.textContent.trim() ?? null),
  );

const HEADINGS = ["Bot", "Mean move", "Longest move", "Least time left", "Lost on time"];

for (const [kind, site, add, extension, game] of [
  ["Python in a static site", written, addFile, "py", "6x6"],
  ["JavaScript in a static site", written, addFile, "js", "hex"],
  ["a bot at an address", written, addAddress, "js", "hex"],
  ["Python under serve", served, addFile, "py", "6x6"],
]) {
  test(`${kind} is told its time, and loses if it overspends`, () =>
    visit(site, async (page) => {
      const reader = await add(page, `reader.${extension}`);
      const entry = { game, bots: [reader, "random"], games: 1, time: "1000+100" };
      const [{ reason, ms }] = await play(page, entry);
      const [first, spentMs, second, increment] = JSON.parse(reason.match(/\[.*\]/)[0]);
      assert.equal(increment, 100);
      assert.ok(first > 990 && first <= 1000, reason);
      assert.ok(spentMs >= 40 && ms[0] >= 49, `${reason} ${ms}`);
      assert.ok(second > 1080 && second <= 1100.001 - ms[0] / 1000, `${reason} ${ms}`);

      const bots = [await add(page, `late.${extension}`), "random"];
      const games = await play(page, { game, bots, games: 2, time: "0.5" });
      assert.deepEqual(
        games.map(({ end, winner }) => `${end} ${winner}`),
        ["timeout white", "timeout black"],
      );
    }));
}

describe("a script is not charged", () => {
  test("for the time that the page is busy", () =>
    visit(written, async (page) => {
      const bots = [await addAddress(page, "quick.js"), "random"];
      // Block the page for longer than the whole game's time, as the first move is asked for.
      await page.evaluate(() => {
        const { postMessage } = MessagePort.prototype;
        MessagePort.prototype.postMessage = function (message) {
          postMessage.call(this, message);
          if (!message.request?.startsWith("move")) return;
          MessagePort.prototype.postMessage = postMessage;
          queueMicrotask(() => {
            for (const due = Date.now() + 1500; Date.now() < due;);
          });
        };
      });
      const [{ end }] = await play(page, { game: "hex", bots, games: 1, time: "0.5+1" });
      assert.equal(end, "finished");
    }));

  test("for a clock that is too long for the browser's timers", () =>
    visit(written, async (page) => {
      const source = `function t1move(board, side) {
        const due = Date.now() + (time_left() > 2 ** 31 / 1000 ? 100 : 0);
        while (Date.now() < due);
        return t99move(board, side);
      }`;
      await addScript(page, "rich.js", source);
      const entry = { game: "hex", bots: ["rich.js", "random"], games: 1, time: "86400+86400" };
      const [{ end, ms }] = await play(page, entry);
      assert.equal(end, "finished");
      assert.ok(Math.max(...ms) > 90, "the bot's clock never grew long enough");
    }));
});

for (const [place, site, clock] of [
  ["a static site", written, "wall"],
  ["reversi serve", served, "CPU"],
]) {
  test(`in ${place}, the form sets a time, and the results and the moves show the times`, () =>
    visit(site, async (page) => {
      await prepare(page, { bots: ["house", "stable"], games: 2, plies: 2 });
      const field = page.getByLabel("Time for a game");
      await field.fill("1:00");
      await press(page, "Play 2 games");
      await page.locator("#loading-status", { hasText: "time for a game is not valid" }).waitFor();
      await field.fill(" 600+0.5 ");
      await page.reload();
      await press(page, "Play 2 games");
      const [headings, ...rows] = await cells(page, "#standings-time");
      await finished(page);
      assert.deepEqual([headings, rows.length], [HEADINGS, 2]);
      await page.getByText(`Time control: 600+0.5 s a game, ${clock} time`).waitFor();

      // After a reload, a static site reads the times from the record in its library.
      await page.reload();
      await page.locator("#games button").first().click();
      await page.locator("#moves .time").first().waitFor();
      const times = await listedTimes(page);
      assert.deepEqual(times.slice(0, 2), [null, null]);
      assert.match(times[2], /^[\d.]+ m?s$/);
      if (site === served) await audit(page);
    }));
}

test("published results show the command line's figures, and each bot's own time control", () =>
  written.visit(
    async (page) => {
      const printed = written.run("report", "odds.jsonl").split("\n");
      const from = printed.findIndex((line) => line.includes("mean move")) + 1;
      const rows = printed.slice(from, from + 3).map((line) => line.split(/ {2,}/));
      const shown = await cells(page, "#published-standings-time");
      assert.deepEqual(shown, [[...HEADINGS, "Time control"], ...rows]);
      await audit(page);

      await page
        .locator("#published-standings-time")
        .getByRole("link", { name: "hurried" })
        .click();
      await page.getByText("Time control: 30 s a game, CPU time").waitFor();
      const figures = await page.locator(".totals dd").allTextContents();
      assert.deepEqual(figures.slice(-4), rows.find(([name]) => name === "hurried").slice(1, 5));
    },
    { view: "results" },
  ));

test("a PGN file's times survive the library and an export, but not a change of the move", () =>
  visit(served, async (page) => {
    const seconds = ["00.000125", "00.012500", "00.999500", "01.015000"];
    const timed = ["1. f5", "d6", "2. c3", "d3"].map(
      (it, at) => `${it} {[%emt 0:00:${seconds[at]}]}`,
    );
    const expected = ["0.12 ms", "12 ms", "1.00 s", "1.01 s"];
    const shows = (...counts) =>
      page.waitForFunction(
        (counts) =>
          ["#moves li", "#moves .time"].every(
            (it, at) => document.querySelectorAll(it).length === counts[at],
          ),
        counts,
      );
    async function exported() {
      await press(page, "Copy or paste");
      const [, text] = await download(page, "Download the PGN");
      await page.keyboard.press("Escape");
      return [...text.matchAll(/%emt 0:00:([\d.]+)/g)].map((it) => it[1]);
    }

    // The same game without times is in the library first, and must not stand in for this game.
    await drop(page, "plain.pgn", '[Event "Club"]\n\n1. f5 d6 2. c3 d3 *');
    await shows(4, 0);
    await drop(page, "timed.pgn", `[Event "Club"]\n\n${timed.join(" ")} *`);
    await shows(4, 4);
    assert.deepEqual(await listedTimes(page), expected);
    assert.deepEqual(await moves(page), ["f5", "d6", "c3", "d3"]);

    await page.locator("#moves button").nth(1).click();
    await page.locator('.cell[data-key="c5"]').click();
    await shows(3, 2);
    assert.deepEqual(await listedTimes(page), [...expected.slice(0, 2), null]);
    assert.deepEqual(await exported(), []);

    assert.equal((await library(page)).length, 1);
    await page.locator("#library").getByRole("button", { name: /^Open/ }).click();
    await shows(4, 4);
    assert.deepEqual(await listedTimes(page), expected);
    assert.deepEqual(await exported(), seconds);
  }));
