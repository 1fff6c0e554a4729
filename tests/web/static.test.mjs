// Tests a static site from `reversi site` in each browser, through the page's controls.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import path from "node:path";
import { after, before, describe, test } from "node:test";

import { codeOf, setCode } from "./code.mjs";
import { runTest } from "./editor.mjs";
import { gamesIn } from "./routes.mjs";
import { BROWSERS, Site, holds, open, playOut, press, says, seat } from "./site.mjs";

const FIELD = ["stable", "house", "random"];

/** Each language's starter, with a `mistake` that the test appends to make the starter fail. */
const STARTERS = [
  { language: "Python", name: "mine.py", mistake: "\nmove = lambda board, me: oops\n" },
  { language: "JavaScript", name: "t34.js", mistake: "\nt97alldirect = () => oops;\n" },
];

/** Returns the name, points and pieces in each row of a standings table. */
function standings(page, table) {
  return page.$$eval(`${table} tbody tr`, (rows) =>
    rows.map(({ cells }) => [
      cells[0].title,
      ...[1, 5].map((column) =>
        Number(cells[column].textContent.replace("½", ".5").replace(",", "")),
      ),
    ]),
  );
}

for (const browser of BROWSERS) {
  describe(browser, () => {
    let site;
    let published;
    before(async () => {
      const publish = (site) => {
        published = JSON.parse(site.run("tournament", ...FIELD, "--out", "field.jsonl", "--json"));
        return ["--record", "field.jsonl"];
      };
      site = await Site.written(publish, { browser });
    });
    after(() => site.stop());
    const visit = (view, work) => site.visit(work, { view });

    test("a game is played against champion and studied, and Python is not loaded for it", () =>
      visit("play", async (page) => {
        await seat(page, "White", "champion");
        await playOut(page, () => page.locator(".playable").first().click());
        await says(page, /wins \d/);
        await open(page, "Study");
        await page.locator("#graph circle.blunder").first().waitFor();
        await press(page, "First position");
        await holds(page, 4);
        await page.getByRole("gridcell", { name: /^c2, \S+ estimate, legal/ }).waitFor();
        const unneeded = site.host.requests.filter((name) => /^\/|pyodide|javascript/.test(name));
        assert.deepEqual(unneeded, []);
      }));

    test("a hint needs only the small module, and the library keeps the game", () =>
      visit("play", async (page) => {
        site.host.requests.length = 0;
        await page.locator(".playable").first().click();
        await holds(page, 6);
        await press(page, "Hint");
        await says(page, "Hint:");
        assert.ok(!site.host.requests.includes("modules/engine.wasm"));
        await press(page, "New game");
        await holds(page, 4);
        await open(page, "Library");
        await press(page, "Open: You against house");
        await holds(page, 6);
      }));

    for (const { language, name, mistake } of STARTERS) {
      test(`a bot in ${language} is made, tested, edited and kept`, () =>
        visit("editor", async (page) => {
          await press(page, "New bot");
          await page.getByRole("radio", { name: language }).check();
          await press(page, "Create");
          await page.locator("#players", { hasText: name }).waitFor();
          const verdict = await runTest(page);
          assert.match(verdict, /PASS/);

          const edited = (await codeOf(page)) + mistake;
          await setCode(page, edited);
          assert.match(await runTest(page), /FAIL/);
          assert.match(await page.textContent("#findings"), /oops'? is not defined/);

          await page.reload();
          await page.locator("#players", { hasText: name }).waitFor();
          assert.equal(await codeOf(page), edited);
        }));
    }

    test("the hex course's 10 games give the numbers of `match`", () =>
      visit("tournament", async (page) => {
        await page.getByRole("radio", { name: "Hex" }).check();
        await press(page, "Play 10 games");
        await page.getByRole("link", { name: "Download the record" }).waitFor();
        const native = JSON.parse(site.run("match", "stable", "house", "--game", "hex", "--json"));
        assert.deepEqual((await standings(page, "#standings")).sort(), [
          ["house", 10 - native.points, native.pieces[1]],
          ["stable", native.points, native.pieces[0]],
        ]);
        await page.locator("#games button").nth(9).click();
        await says(page, /wins \d|A draw/);
      }));

    test("a published record leads from the standings to a bot, and to a game with a link", async () => {
      let link;
      await visit("results", async (page) => {
        await page.locator("#published-standings").waitFor();
        const expected = published.standings.map((it) => [it.name, it.points, it.pieces]);
        assert.deepEqual(await standings(page, "#published-standings"), expected);
        await page.locator("#published-cross table").waitFor();
        await page.locator("#published-standings").getByRole("link", { name: "random" }).click();
        await page.locator("#published-title", { hasText: "random" }).waitFor();
        await page.locator("#published-games a").nth(3).click();
        await says(page, /wins \d|A draw/);
        link = await page.evaluate(() => location.hash.slice(1));
      });
      const games = gamesIn(readFileSync(path.join(site.folder, "field.jsonl"), "utf8"));
      const game = games[link.match(/game=(\d+)/)[1]];
      assert.ok([game.black, game.white].includes("random"));
      await visit(link, async (page) => {
        await says(page, /wins \d|A draw/);
        assert.deepEqual(await page.locator(".count").allTextContents(), game.discs.map(String));
      });
    });
  });
}
