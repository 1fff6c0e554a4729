// Tests adding another team's bot by its address, and playing it from a host without CORS headers.

import assert from "node:assert/strict";
import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import path from "node:path";
import { after, before, describe, test } from "node:test";

import { codeOf, setCode } from "./code.mjs";
import { waitUntilIdle } from "./processes.mjs";
import { ask, finalReport, gamesIn, play } from "./routes.mjs";
import { BROWSERS, Site, audit, chooseBoard, drop, library, notice } from "./site.mjs";
import { ignoreErrors, open, press, says, seat } from "./site.mjs";
import { download, entrant, finished } from "./tournaments.mjs";

const FIRST_CELL = "board.findIndex((_, cell) => t97alldirect(cell, board, side) > 0)";
const bot = (body) => `function t34move(board, side) {\n  ${body}\n}\n`;
const OURS = bot(`return Math.max(0, ${FIRST_CELL});`);
/** A bot whose moves depend on random numbers, and on a global that each game must reset. */
const THEIRS = `let t34turns = Math.floor(Math.random() * 10);
const t34move = (board, side) => (t34turns++ % 3 ? t99move : t98move)(board, side);
`;
/**
 * A bot that throws all that it can find out about the page. It waits for its tenth move, because
 * the browser's report of a refused request arrives late, and might name the page.
 */
const CURIOUS = `const t34seen = [origin, location.href, new Error().stack];
addEventListener("securitypolicyviolation", (it) => t34seen.push(it.documentURI, it.referrer));
try { indexedDB.open("reversi"); t34seen.push("has storage"); } catch {}
const t34request = new XMLHttpRequest();
try { t34request.open("GET", "MOCK/fetched", false); t34request.send(); } catch {}
let t34turns = 0;
${bot(`if (++t34turns === 10) throw new Error(t34seen.join(" "));
  return Math.max(0, ${FIRST_CELL});`)}`;

/** The mock's files. Those under /cors/ have a CORS header, and /hangs.js never gets an answer. */
const FILES = {
  "/t34.js": THEIRS,
  "/other/t34.js": OURS,
  "/class.js": "class YourPlayer { nextMove() { console.log('thinking', [1]); return [4, 5]; } }",
  "/module.js": "module.exports = { t7move() { throw new RangeError('oops'); } };",
  "/loops.js": bot("console.log('looping'); for (;;);"),
  "/curious.js": CURIOUS,
  "/two.js": "const t1move = () => 0; function t120move() {}",
  "/broken.js": "function (",
  "/mine.py": "def move(board, me):\n    return legal_moves(board, me)[0]\n",
  "/team/": "<!doctype html>",
};
const requests = [];
let isDown = false;
const mock = createServer(({ url, headers, socket }, response) => {
  requests.push({ url, referrer: headers.referer });
  if (isDown) return socket.destroy();
  if (url === "/hangs.js") return;
  const file = FILES[url.replace(/^\/cors/, "")]?.replace("MOCK", MOCK);
  if (url.startsWith("/cors/")) response.setHeader("Access-Control-Allow-Origin", "*");
  response.setHeader("Content-Type", url.endsWith("/") ? "text/html" : "text/javascript");
  response.writeHead(file ? 200 : 404).end(file);
});
await once(mock.listen(0, "127.0.0.1"), "listening");
const MOCK = `http://127.0.0.1:${mock.address().port}`;
const T34 = `${MOCK}/t34.js`;
const [SECURE, INSECURE] = ["https://ours.test/", "http://theirs.test/"];
after(() => mock.close().closeAllConnections());

/** The browsers' reports of blocked requests, and Firefox's reports of files that do not load. */
const REPORTS = [
  /Failed to load resource|CORS|Content.Security.Policy|disallowed MIME type|mixed.*content/i,
  /^ReferenceError: module is not defined|^SyntaxError: function statement requires a name/,
];

const visit = (site, work, view = "tournament") =>
  site.visit(
    async (page, errors) => {
      await work(page);
      ignoreErrors(errors, ...REPORTS);
    },
    { allowed: [MOCK, new URL("/address-sandbox.html", site.address).href], view },
  );

async function submit(page, address, action = "Add") {
  await page.getByLabel("The address of").fill(address);
  await press(page, action);
}

async function add(page, address) {
  await page.click("#add-bot");
  await submit(page, address);
  await notice(page, `${address} was added`);
}

const dialogSays = (page, text) => page.locator("#adding-status", { hasText: text }).waitFor();

/** Adds a bot, and asks it for its first move on the hex board. */
async function firstAnswer(page, address) {
  await add(page, address);
  return ask(page, "move", address, { game: "hex", seed: 1 });
}

for (const browser of BROWSERS) {
  const starters = {
    "a static site": () => Site.written(undefined, { browser }),
    "reversi serve": () => Site.startIn(browser),
  };
  for (const [place, start] of Object.entries(starters)) {
    describe(`${place} in ${browser}`, () => {
      let site;
      before(async () => (site = await start()));
      after(() => site.stop());

      test("one click plays the ten games that the command line plays with the same file", () =>
        visit(site, async (page) => {
          await drop(page, "t34.js", OURS);
          await notice(page, "t34.js was added");
          await page.click("#entry-add");
          requests.length = 0;
          await submit(page, T34, "Add and play 10 games");
          await finished(page);
          assert.deepEqual(new Set(requests.map((it) => it.referrer)), new Set([undefined]));

          const record = await page.evaluate(async () => {
            const { savedTournaments } = await import(
              new URL("js/tournament/saved.js", location).href
            );
            return (await savedTournaments())[0].content.text();
          });
          const [ours, theirs] = JSON.parse(record.split("\n")[0]).bots;
          assert.deepEqual([ours.name, theirs], ["t34.js", { name: T34, sha256: null }]);
          writeFileSync(path.join(site.folder, "t34.js"), OURS);
          writeFileSync(path.join(site.folder, "theirs.js"), THEIRS);
          site.run("match", "t34.js", "theirs.js", "--games", "10", "--out", "match.jsonl");
          const expected = readFileSync(path.join(site.folder, "match.jsonl"), "utf8");
          const [played, wanted] = [record, expected].map((it) =>
            gamesIn(it).map((it) => it.moves),
          );
          assert.equal(played.length, 10);
          assert.deepEqual(played, wanted);
        }));

      test("the bot reaches neither the server's token, nor the page's storage, nor the network", () =>
        visit(site, async (page) => {
          const address = `${MOCK}/curious.js`;
          await add(page, address);
          const [{ reason: fault }] = await play(page, {
            game: "hex",
            bots: [address, "random"],
            games: 1,
          });
          assert.match(fault, /Error: null blob:null/);
          const token = site.server && new URL(site.address).pathname;
          assert.ok(!token || !fault.includes(token), fault);
          assert.doesNotMatch(fault, /has storage/);
          assert.ok(!requests.some(({ url }) => url === "/fetched"));
        }));

      if (place !== "a static site") return;

      test("a player is found in each form, and its faults keep what it printed", () =>
        visit(site, async (page) => {
          const wrong = await firstAnswer(page, `${MOCK}/class.js`);
          assert.match(wrong.fault, /the bot returned \[4,5\], not a cell number/);
          assert.match((await firstAnswer(page, `${MOCK}/module.js`)).fault, /RangeError: oops/);

          const endless = await firstAnswer(page, `${MOCK}/loops.js`);
          assert.match(endless.fault, /more than 5 s/);
          assert.equal(endless.printed.trim(), "looping");
          await waitUntilIdle();
        }));

      test("an https page links to an http file, and says to drop it", () =>
        site.visit(
          async (page, errors) => {
            // Browsers trust http on the loopback address, so both hosts are made up and mocked.
            await page.route(`${INSECURE}**`, (route) => route.fulfill({ body: THEIRS }));
            await page.route(`${SECURE}**`, (route) =>
              route.fulfill({
                path: path.join(site.files, new URL(route.request().url()).pathname),
              }),
            );
            await page.goto(`${SECURE}index.html#library`);
            await page.locator("#startup").waitFor({ state: "detached" });
            await page.click("#add-bot");
            await submit(page, `${INSECURE}t34.js`);
            await dialogSays(page, /blocks files from http:.* drop it on this page/);
            assert.equal(await page.getAttribute("#adding-status a", "href"), `${INSECURE}t34.js`);
            ignoreErrors(errors, ...REPORTS);
          },
          { allowed: [SECURE, INSECURE], view: "library" },
        ));

      test("an address that gives no bot is refused with its cause, and a link to the file", () =>
        visit(site, async (page) => {
          await page.click("#add-bot");
          await submit(page, "t12.js");
          await dialogSays(page, "The address must start with https://");
          for (const [file, cause] of [
            ["/cors/missing.js", "gave error 404"],
            ["/cors/team/", "That is a web page"],
            ["/missing.js", "could not run the file"],
            ["/team/", "That is a web page"],
            ["/broken.js", "Download the file yourself, and drop it on this page"],
            ["/mine.py", "only a JavaScript file can play without being read"],
            ["/two.js", "defines more than one player: t1move, t120move"],
          ]) {
            await submit(page, MOCK + file);
            await page.locator(`#adding-status a[href="${MOCK}${file}"]`).waitFor();
            await dialogSays(page, cause);
          }

          await page.evaluate(() => {
            const timer = new AbortController();
            AbortSignal.timeout = () => timer.signal;
            globalThis.expire = () => timer.abort();
          });
          await Promise.all([once(mock, "request"), submit(page, `${MOCK}/hangs.js`)]);
          await page.evaluate(() => globalThis.expire());
          await dialogSays(page, "did not send the file within 20 s");
          assert.equal(await page.isVisible("#adding-added"), false);
        }));
    });
  }
}

describe("the list of bots", () => {
  let served;
  before(async () => (served = await Site.start()));
  after(() => served.stop());

  test("a bot and its match survive a reload without a request, until it is removed", () =>
    visit(served, async (page) => {
      const other = `${MOCK}/other/t34.js`;
      await add(page, T34);
      await add(page, other);
      await page.click("#add-bot");
      await audit(page);
      await press(page, `Play 10 games against ${other}`);
      await finished(page);
      const record = readFileSync((await download(page)).path, "utf8");

      requests.length = 0;
      await page.reload();
      await finished(page);
      assert.equal(readFileSync((await download(page)).path, "utf8"), record);
      assert.equal(await entrant(page, T34).count(), 1);
      assert.deepEqual(await library(page), [`mystery against ${other}: 10 games on hex, seed 1`]);
      await open(page, "Play");
      await chooseBoard(page, "Hex");
      await seat(page, "White", T34);
      await says(page, "Your move");
      assert.deepEqual(requests, []);

      await page.click("#add-bot");
      await press(page, `Remove ${T34}`);
      await page.keyboard.press("Escape");
      await page.locator(".playable").first().click();
      await says(page, "was removed from the bots");
      assert.deepEqual(requests, []);
      await page.reload();
      await entrant(page, other).waitFor({ state: "attached" });
      assert.equal(await entrant(page, T34).count(), 0);
    }));

  test("a host that goes down halts a game, and the bot forfeits nothing", (t) =>
    visit(
      served,
      async (page) => {
        await add(page, T34);
        await chooseBoard(page, "Hex");
        isDown = true;
        t.after(() => (isDown = false));
        await seat(page, "White", T34);
        await page.locator(".playable").first().click();
        await says(page, /cannot be reached/);
        isDown = false;
        await page.click("#resume");
        await says(page, "Your move");
      },
      "play",
    ));

  test("a tournament in the browser is stopped, and is not confused with the server's", () =>
    visit(served, async (page) => {
      const onServer = await ask(page, "startTournament", {
        game: "6x6",
        bots: ["house", "random"],
      });
      await add(page, T34);
      await page.fill("#entry-games", "5000");
      await page.click("#entry-start");
      await page.locator("#games button").first().waitFor();
      await press(page, "Stop");
      await finished(page);
      const record = readFileSync((await download(page)).path, "utf8");
      assert.equal(JSON.parse(record.split("\n")[0]).bots[0].name, T34);
      assert.ok(gamesIn(record).length < 5000);
      assert.equal((await finalReport(page, onServer.id)).played, 10);
    }));

  test("a bot from the manifest is refused as its opponent in a tournament", () =>
    visit(served, async (page) => {
      await add(page, T34);
      await entrant(page, "stable-1").check();
      await page.click("#entry-start");
      await page.getByText("stable-1 is from the manifest file, so only the server can").waitFor();
    }));

  test("a file that the page may read becomes a bot of the user's, beside the edited one", () =>
    visit(
      served,
      async (page) => {
        await drop(page, "t34.js", bot("throw 1;"));
        await notice(page, "t34.js was added");
        await setCode(page, OURS);
        await press(page, "From an address");
        await submit(page, `${MOCK}/cors/t34.js`, "Add and play 10 games");
        await finished(page);
        assert.equal(await page.textContent("#results-title"), "t34.js against t34-2.js");
        assert.equal(await page.isVisible("#faults-card"), false);
        await open(page, "Editor");
        assert.equal(await codeOf(page), THEIRS);
      },
      "editor",
    ));
});
