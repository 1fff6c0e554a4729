// Tests the page under `--goal fewest` and `--illegal random`, on a server and in a static site.

import assert from "node:assert/strict";
import { after, describe, test } from "node:test";

import { Site, audit, drop, library, names, open, press, says } from "./site.mjs";
import { entrant, extent, finished, prepare } from "./tournaments.mjs";

const RULES = ["--goal", "fewest", "--illegal", "random"];

/** Throws on its second move, if it has been told the goal. */
const STUMBLER = `let t1turns = 0;
function t1move(board, side) {
  if (++t1turns === 2 && game_goal() === "fewest") throw new Error("stumbled");
  return t99move(board, side);
}`;

const sites = {
  "reversi serve": await Site.start(...RULES),
  "a static site": await Site.written(() => RULES),
};

for (const [name, site] of Object.entries(sites)) {
  describe(name, () => {
    after(() => site.stop());

    test("a game for the fewest discs has its own opponent and winner, and no analysis", () =>
      site.visit(async (page) => {
        assert.deepEqual(await names(page), ["You", "mcts"]);
        assert.equal(await page.locator("#player-1 option[value=house]").count(), 0);
        assert.ok(await page.locator("#hint").isDisabled());
        await audit(page);
        await page.locator("#play-fewest").click();
        await page.locator("#player-1 option[value=house]").waitFor({ state: "attached" });

        await page.goto(`${site.address}#study?game=8x8&goal=fewest&moves=d3c3b3d2e1d6d7e3f4`);
        await says(page, "White wins 0–13");
        assert.ok(await page.locator("#review").isHidden());
        assert.match((await library(page))[0], /Fewest discs win · White wins 0–13/);
      }));

    test("a tournament starts with the page's rules, and shows the judge's random moves", () =>
      site.visit(async (page) => {
        await open(page, "Tournament");
        assert.equal(await page.inputValue("#entry-illegal"), "random");
        assert.ok(await entrant(page, "mcts").isChecked());
        assert.equal(await entrant(page, "house").count(), 0);
        await drop(page, "t1.js", STUMBLER);
        await entrant(page, "t1.js").waitFor({ state: "attached" });
        await open(page, "Tournament");
        const rules = { goal: "fewest", illegal: "random" };
        await prepare(page, { game: "hex", bots: ["t1.js", "random"], games: 2, ...rules });
        await press(page, "Play 2 games");
        await finished(page);
        assert.equal(await extent(page), "2 games on hex, fewest discs win, seed 1");
        await page.locator("#games button", { hasText: "t1.js got 1 random move" }).first().click();
        await says(page, "t1.js got 1 random move.");
        assert.match(await page.getAttribute("#moves .illegal", "title"), /chosen at random/);
      }));
  });
}
