// Tests that a tournament survives reloads, lost connections and the user's mistakes.

import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import { after, before, describe, test } from "node:test";

import { Site, audit, drop, newTab, open, press } from "./site.mjs";
import {
  ENDLESS,
  download,
  entrant,
  extent,
  finished,
  prepare,
  startEndless,
} from "./tournaments.mjs";

/** The timeout of each suite. Some tests poll in loops, which Playwright's timeouts do not end. */
const TIMEOUT_MS = 600_000;
const gamesIn = (extent) => Number(extent.match(/[\d,]+/)[0].replaceAll(",", ""));

/** Waits until the page shows that the endless match has played more games. */
async function waitForMoreGames(page) {
  const before = await extent(page);
  await page.locator("#results-extent", { hasText: ENDLESS, hasNotText: before }).waitFor();
  assert.ok(await page.isVisible("#stop"));
}

async function stop(page) {
  await press(page, "Stop");
  await finished(page);
}

/** Waits until the library has `count` tournaments, and returns each with its number of games. */
function library(page, count) {
  return page.evaluate(async (count) => {
    const storage = await import(new URL("js/library/storage.js", location).href);
    for (;;) {
      const items = (await storage.list()).filter(({ kind }) => kind === "tournament");
      if (items.length < count) continue;
      const read = async ({ title, detail, content }) => {
        const games = (await content.text()).trim().split("\n").length - 1;
        return { title, detail, games };
      };
      return Promise.all(items.map(read));
    }
  }, count);
}

/** Waits until the library's only tournament has more than `games` games, and returns it. */
async function savedWithMoreThan(page, games) {
  for (;;) {
    const [item] = await library(page, 1);
    if (item.games > games) return item;
  }
}

for (const [name, make] of Object.entries({ serve: Site.start, static: Site.written })) {
  describe(name, { timeout: TIMEOUT_MS }, () => {
    let site;
    before(async () => (site = await make()));
    after(() => site.stop());
    const visit = (work) => site.visit(work, { view: "tournament" });

    test("a wrong file, Enter in a field and a refused start leave the run as it is", () =>
      visit(async (page, errors) => {
        await startEndless(page);
        writeFileSync(path.join(site.folder, "notes.txt"), "no record");
        await page.setInputFiles("#record-file", path.join(site.folder, "notes.txt"));
        await page.locator("#loading-card", { hasText: "notes.txt failed to open" }).waitFor();
        await waitForMoreGames(page);
        await audit(page);

        await page.getByLabel("Seed").fill("2");
        await page.keyboard.press("Enter");
        await entrant(page, "random").check();
        await press(page, "Play 1,500,000 games");
        await page.locator("#loading-card", { hasText: "at most 500,000 games" }).waitFor();
        await waitForMoreGames(page);
        await stop(page);
        assert.match(await extent(page), /^Stopped after .* seed 1$/);
        assert.equal((await library(page, 1)).length, 1);
        // The browser logs a console error for each request that the server refuses.
        assert.ok(errors.splice(0).every((error) => error.includes("status of 400")));
      }));

    test("a run that gives way to another is stopped, and both are in the library", () =>
      visit(async (page) => {
        await startEndless(page);
        const shown = gamesIn(await extent(page));
        await page.getByLabel("Games per pairing").fill("4");
        await press(page, "Play 4 games");
        await finished(page);
        const isFirstAndWhole = ({ detail, games }) =>
          ENDLESS.test(detail) && games === gamesIn(detail) && games >= shown;
        while (!(await library(page, 2)).some(isFirstAndWhole));
        assert.deepEqual(
          (await library(page, 2)).find(
            ({ games, detail }) => games === 4 && !ENDLESS.test(detail),
          ),
          { title: "house against mcts", detail: "4 games on 6x6, seed 1", games: 4 },
        );
        const { running, missing } = await page.evaluate(async () => {
          const api = await import(new URL("js/api.js", location).href);
          const { forTab } = await import(new URL("js/store.js", location).href);
          for (;;) {
            const report = await api.report(forTab("run").read().id - 1);
            if (!report.running) return report;
          }
        });
        assert.deepEqual([running, missing > 0], [false, true]);
      }));

    test("after a reload the last run shows again, be it running, ended or opened", () =>
      visit(async (page) => {
        await startEndless(page);
        const [{ games }] = await library(page, 1);
        await page.reload();
        await page.locator("#results-extent", { hasText: ENDLESS }).waitFor();
        if (site.server) await stop(page);
        assert.ok(gamesIn(await extent(page)) >= games);

        await page.getByLabel("Games per pairing").fill("4");
        await press(page, "Play 4 games");
        await page.locator("#results-extent", { hasText: /^4 games/ }).waitFor();
        await page.reload();
        await finished(page);
        const file = await download(page);
        assert.equal(file.name, "house-against-mcts-4-games-on-6x6-seed-1.jsonl");
        assert.match(site.run("report", file.path), /^house against mcts: 4 games/m);

        site.run(..."match random house --games 6 --out other.jsonl".split(" "));
        await drop(
          page,
          "other.jsonl",
          readFileSync(path.join(site.folder, "other.jsonl"), "utf8"),
        );
        await page.getByRole("heading", { name: "random against house" }).waitFor();
        await page.reload();
        await page.getByRole("heading", { name: "random against house" }).waitFor();
        assert.equal((await library(page, 3)).length, 3);
      }));

    test("a long run is saved as it goes, and its item says how many games it has", () =>
      visit(async (page) => {
        // The run must not end before the test does. So the server, which is quick, gets a slow bot.
        const [bot, wanted] = site.server ? ["mcts", 1000] : ["stable", 20_000];
        await prepare(page, { bots: [bot, "house"], games: 500_000 });
        await press(page, "Play 500,000 games");
        const { detail, games } = await savedWithMoreThan(page, wanted);
        assert.match(detail, ENDLESS);
        assert.equal(games, gamesIn(detail));
        await stop(page);
      }));

    if (name !== "serve") {
      test("leaving a running tournament asks first, and the saved part is called a part", () =>
        visit(async (page) => {
          const asked = [];
          page.on("dialog", (dialog) => asked.push(dialog.type()) && dialog.accept());
          await startEndless(page);
          await library(page, 1);
          await page.reload();
          const [{ games }] = await library(page, 1);
          await page
            .locator("#trouble", { hasText: "saved while the tournament was running" })
            .waitFor();
          assert.equal(gamesIn((await page.textContent("#trouble")).split("has ")[1]), games);
          await page.reload();
          assert.deepEqual(asked, ["beforeunload"]);
          await open(page, "Library");
          await page
            .getByText("Saved while it was running · It has the games played until then")
            .waitFor();
        }));
      return;
    }

    test("a run whose tab has closed is found again, and reaches the library whole", () =>
      visit(async (page, errors) => {
        await startEndless(page);
        await page.close();
        const later = await newTab(page, `${site.address}#tournament`, errors);
        await waitForMoreGames(later);
        await stop(later);
        const [{ detail, games }] = await library(later, 1);
        assert.deepEqual(
          [`Stopped after ${detail}`, games],
          [await extent(later), gamesIn(detail)],
        );
      }));

    test("another tab leaves a run to its own tab, until the user opens it there", () =>
      visit(async (page, errors) => {
        await startEndless(page);
        const other = await newTab(page, `${site.address}#tournament`, errors);
        await press(other, "Play 10 games");
        await finished(other);
        await waitForMoreGames(page);
        await open(other, "Library");
        await other.getByText("Open it to get the rest from the server").waitFor();
        await press(other, "Open: house against mcts");
        await stop(other);
        await finished(page);
      }));

    test("a record that grows faster than it is fetched is saved all the same", () =>
      visit(async (page) => {
        await page.route(/record\?offset/, (route) => {
          const length = Number(new URL(route.request().url()).searchParams.get("length"));
          return route.fulfill({ body: Buffer.alloc(length, "a game\n") });
        });
        await startEndless(page);
        const { detail, games } = await savedWithMoreThan(page, 0);
        assert.equal(games, gamesIn(detail));
        await stop(page);
      }));

    test("a record's pieces may end anywhere, and only its whole lines are saved", () =>
      visit(async (page) => {
        const states = await page.evaluate(async () => {
          const module = await import(new URL("js/tournament/partial-record.js", location).href);
          const [record, states] = [new module.PartialRecord(), []];
          for (const piece of ["hea", "der\nön", "e\ntwo\nth", ""]) {
            await record.append(new Blob([piece]));
            states.push([record.size, record.games, await record.content.text()]);
          }
          return states;
        });
        const last = [18, 2, "header\nöne\ntwo\n"];
        assert.deepEqual(states, [[3, 0, ""], [10, 0, "header\n"], last, last]);
      }));

    test("the server gives any range of a record's bytes", () =>
      visit(async (page) => {
        await press(page, "Play 10 games");
        await finished(page);
        const { id } = await page.evaluate(() =>
          JSON.parse(sessionStorage[`${location.pathname}run`]),
        );
        const read = async (query) =>
          (await fetch(`${site.address}api/tournaments/${id}/record${query}`)).text();
        const whole = await read("");
        assert.equal(await read("?offset=5&length=20"), whole.slice(5, 25));
        assert.equal(await read("?offset=5"), whole.slice(5));
        assert.equal(await read("?offset=18446744073709551615"), "");
      }));

    test("the server is asked for patience, and a failed request is made again", () =>
      visit(async (page, errors) => {
        await page.evaluate(() => {
          const { fetch } = globalThis;
          globalThis.fetch = (address, options) => {
            if (address === "api/tournaments") globalThis.entry = options.body;
            return fetch(address, options);
          };
        });
        const failingOnce = new Set(["games", "stop"]);
        let isCut = false;
        await page.route("**/api/tournaments/**", (route) => {
          const action = path.basename(new URL(route.request().url()).pathname);
          if (isCut) return route.abort();
          return failingOnce.delete(action) ? route.fulfill({ status: 503 }) : route.fallback();
        });
        await startEndless(page);
        const { patience } = JSON.parse(await page.evaluate(() => globalThis.entry.text()));
        assert.ok(patience >= 600);
        await page.locator("#games button").first().waitFor();

        isCut = true;
        await page.locator("#trouble", { hasText: "does not answer" }).waitFor();
        assert.match(await extent(page), ENDLESS);
        isCut = false;
        await page.locator("#trouble").waitFor({ state: "hidden" });
        await waitForMoreGames(page);

        await stop(page);
        assert.equal(failingOnce.size, 0);
        assert.ok(errors.splice(0).every((error) => /ERR_FAILED|status of 503/.test(error)));
      }));
  });
}
