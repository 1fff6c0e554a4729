// Measures the page's speed and download sizes for the benchmark, and prints them as JSON:
//
// - `bytes`: the size of the first page load from `serve`, with headers.
// - `replies`: for each board, the milliseconds from each click of a game to champion's reply.
// - `tournament.page`: the milliseconds for 18,000 games of four stock bots under `serve`, from the
//   click until the games are in the library.
// - `tournament.command`: the milliseconds for those 18,000 games with `reversi tournament --out`.
// - `tournament.largest_update`: the bytes of the server's largest response during a round robin of
//   300 bots.
// - `site.replies`: like `replies`, but over three games in a static site, without the first reply.
// - `site.first_replies`: for each board, the first reply's time, which includes loading weights.
// - `site.longest_tasks`: for each board, the longest that the main thread was blocked in a game.
// - `site.python_start`: the milliseconds to load Python and the strong starter.
// - `site.python_tests`: the milliseconds for each of several six-game tests of that starter.
// - `site.first_rating`: the milliseconds from the Python starter's verdict to its first rating.
// - `site.typing_pause`: the longest that the main thread was blocked while that starter was edited
//   during its long run.
// - `site.downloads`: gzipped bytes for a first game on each board, and for each script language.

import { compressedSize, firstGameSize } from "./downloads.mjs";
import { codeBox } from "./code.mjs";
import { submit } from "./editor.mjs";
import { addScript, ask } from "./routes.mjs";
import { Site, chooseBoard, playOut, press, says, seat } from "./site.mjs";
import { largestUpdate, prepare } from "./tournaments.mjs";

const GAMES = 3;
const TESTS = 5;
const FIELD = ["random", "house", "mystery", "stable"];

/**
 * Runs in the page. Clicks a legal move, and returns the milliseconds until the bot's reply is
 * drawn, or `null` if the bot placed no disc.
 */
function clickAndTime(game) {
  const board = document.getElementById("board");
  const empty = () => board.querySelectorAll("[data-disc=empty]").length;
  const [before, legal] = [empty(), board.querySelectorAll(".playable")];
  return new Promise((resolve) => {
    const began = performance.now();
    const observer = new MutationObserver(() => {
      const hasReplied = empty() <= before - 2;
      const status = document.getElementById("status");
      if (!hasReplied && status.textContent.includes("thinking")) {
        // After a pass the status text changes last, so keep waiting for the status.
        return observer.observe(status, { childList: true, characterData: true, subtree: true });
      }
      observer.disconnect();
      // Reading a size makes the browser lay the page out.
      board.getBoundingClientRect();
      resolve(hasReplied ? performance.now() - began : null);
    });
    observer.observe(document.getElementById("moves"), { childList: true });
    legal[((legal.length >> 1) + game) % legal.length].dispatchEvent(
      new MouseEvent("click", { bubbles: true }),
    );
  });
}

/**
 * Runs in the page. Records the longest gap between a timer's ticks, in milliseconds, which shows
 * how long the main thread was blocked.
 */
function watchThread() {
  let last = performance.now();
  globalThis.longestGap = 0;
  clearInterval(globalThis.ticker);
  globalThis.ticker = setInterval(() => {
    globalThis.longestGap = Math.max(globalThis.longestGap, performance.now() - last);
    last = performance.now();
  }, 4);
}

/**
 * Starts the form's tournament, and returns the milliseconds until it ends. Runs in the page, so
 * that the test's polling adds nothing to the time.
 */
function startAndTime() {
  return new Promise((resolve) => {
    const began = performance.now();
    const download = document.getElementById("download");
    const observer = new MutationObserver(() => {
      if (!download.hidden) resolve(performance.now() - began);
    });
    observer.observe(download, { attributeFilter: ["hidden"] });
    document.getElementById("entry-start").click();
  });
}

/**
 * Plays a game against champion and returns each reply's time. The number `game` varies the moves.
 */
async function timeGame(page, game) {
  await says(page, "Your move");
  const times = [];
  await playOut(page, async () => times.push(await page.evaluate(clickAndTime, game)));
  return times.filter((time) => time !== null);
}

async function timed(work) {
  const began = performance.now();
  await work();
  return performance.now() - began;
}

async function measureServer() {
  const site = await Site.start();
  const figures = { replies: {} };
  await site.visit(async (page) => {
    await page.waitForLoadState("networkidle");
    figures.bytes = await page.evaluate(() =>
      performance.getEntries().reduce((sum, entry) => sum + (entry.transferSize ?? 0), 0),
    );
    await seat(page, "White", "champion");
    for (const board of ["8×8", "Hex", "6×6"]) {
      await chooseBoard(page, board);
      figures.replies[board] = await timeGame(page, 0);
    }
  });
  await site.stop();
  return figures;
}

async function measureTournament() {
  const site = await Site.start();
  const figures = {};
  const visit = (work) => site.visit(work, { view: "tournament" });
  await visit(async (page) => {
    await prepare(page, { bots: FIELD, games: 3000 });
    figures.command = await timed(() =>
      site.run("tournament", ...FIELD, "--games", "3000", "--out", "timed.jsonl"),
    );
    figures.page = await page.evaluate(startAndTime);
  });
  await visit(async (page) => (figures.largest_update = await largestUpdate(page)));
  await site.stop();
  return figures;
}

async function measureBoard(figures, game, board) {
  const site = await Site.written(() => ["--game", game]);
  figures.downloads[board] = await firstGameSize(site);
  await site.visit(async (page) => {
    await seat(page, "White", "champion");
    await page.evaluate(watchThread);
    const times = [];
    for (let game = 0; game < GAMES; game++) {
      if (game > 0) await press(page, "New game");
      times.push(...(await timeGame(page, game)));
    }
    [figures.first_replies[board], ...figures.replies[board]] = times;
    figures.longest_tasks[board] = await page.evaluate(() => globalThis.longestGap);
  });
  await site.stop();
}

async function measureScripts(figures) {
  const site = await Site.written();
  await site.visit(async (page) => {
    async function load(language, name) {
      const { text } = await ask(page, "starter", name, true);
      const known = new Set(site.host.requests);
      const time = await timed(() => addScript(page, name, text));
      const added = site.host.requests.filter((file) => !known.has(file));
      figures.downloads[language] = compressedSize(site, added);
      return time;
    }
    await load("JavaScript", "t34.js");
    figures.python_start = await load("Python", "mine.py");
    for (let count = 0; count < TESTS; count++) {
      figures.python_tests.push(await timed(() => ask(page, "test", { bot: "mine.py" })));
    }
  });
  await site.stop();
}

async function measureEditor(figures) {
  const site = await Site.written();
  const work = async (page) => {
    await press(page, "New bot");
    await submit(page, "mine.py", "Create");
    await press(page, "Test");
    await page.locator("#verdict", { hasText: "PASS" }).waitFor();
    figures.first_rating = await timed(() => page.locator("#rating").waitFor());
    await page.evaluate(watchThread);
    await codeBox(page).pressSequentially("moves = legal_moves(board, me)\n".repeat(4), {
      delay: 30,
    });
    figures.typing_pause = await page.evaluate(() => globalThis.longestGap);
  };
  await site.visit(work, { view: "editor" });
  await site.stop();
}

const served = await measureServer();
const tournament = await measureTournament();
const site = { replies: {}, first_replies: {}, longest_tasks: {}, python_tests: [], downloads: {} };
for (const [game, board] of Object.entries({ "6x6": "6×6", "8x8": "8×8", hex: "Hex" })) {
  await measureBoard(site, game, board);
}
await measureScripts(site);
await measureEditor(site);
console.log(JSON.stringify({ ...served, tournament, site }));
