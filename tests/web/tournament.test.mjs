import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import path from "node:path";
import { after, test } from "node:test";

import { Site, audit, discs, drop, open, press, says } from "./site.mjs";

const site = await Site.start();
after(() => site.stop());

const finished = (page) => page.getByRole("link", { name: "Download the record" }).waitFor();
const enter = (page, bot) => page.locator(`#entry-bots input[value="${bot}"]`).check();

/** Each row of the standings: the name, points, wins, draws, losses and pieces. */
function standings(page) {
  return page.$$eval("#standings tbody tr", (rows) =>
    rows.map(({ cells: [name, ...figures] }) => [
      name.title,
      ...figures.map((it) => Number(it.textContent.replace("½", ".5").replace(",", ""))),
    ]),
  );
}

test("the course's 10 games give the numbers of `match --json`, and open on the board", () =>
  site.visit(async (page) => {
    await open(page, "Tournament");
    await audit(page);
    await page.getByRole("radio", { name: "Hex" }).check();
    await page.getByLabel("Seed").fill("7");
    await press(page, "Play 10 games");
    await finished(page);

    const command = "match stable house --game hex --seed 7 --json --out match.jsonl";
    const { wins, draws, losses, points, pieces } = JSON.parse(site.run(...command.split(" ")));
    assert.deepEqual((await standings(page)).sort(), [
      ["house", 10 - points, losses, draws, wins, pieces[1]],
      ["stable", points, wins, draws, losses, pieces[0]],
    ]);
    assert.deepEqual(
      await page.locator(".duel strong").allTextContents(),
      [wins, draws, losses].map(String),
    );
    assert.match(await page.textContent("#results-extent"), /5 with each colour/);
    await audit(page);

    const lines = readFileSync(path.join(site.folder, "match.jsonl"), "utf8").trim().split("\n");
    const game = lines.map((line) => JSON.parse(line)).find(({ number }) => number === 3);
    await page.locator("#games button").nth(3).click();
    await says(page, /wins \d|A draw/);
    assert.deepEqual(await page.locator(".count").allTextContents(), game.discs.map(String));
    await press(page, "First position");
    assert.equal(`${await discs(page)} X`, game.start);
  }));

test("a round robin matches the command line, survives a reload, and its record opens again", () =>
  site.visit(async (page) => {
    await open(page, "Tournament");
    await enter(page, "random");
    await enter(page, "mystery");
    await press(page, "Play 60 games");
    await finished(page);
    const printed = JSON.parse(
      site.run("tournament", "stable", "house", "random", "mystery", "--json"),
    );
    const expected = printed.standings.map((it) => [
      it.name,
      it.points,
      it.wins,
      it.draws,
      it.losses,
      it.pieces,
    ]);
    assert.deepEqual(await standings(page), expected);
    assert.equal(await page.locator(".cross button").count(), 12);
    assert.equal(
      await page.locator(".ratings circle").count(),
      printed.standings.filter((it) => it.elo !== null).length,
    );
    await page.getByRole("button", { name: "for mystery against random" }).click();
    await page.locator("#games li", { hasText: /^50random.*mystery/ }).waitFor();
    await audit(page);

    await page.reload();
    await finished(page);
    const [download] = await Promise.all([page.waitForEvent("download"), page.click("#download")]);
    const record = await download.path();
    assert.deepEqual(JSON.parse(site.run("report", record, "--json")).standings, printed.standings);
    await site.visit(async (other) => {
      await drop(other, "saved.jsonl", readFileSync(record, "utf8"));
      await finished(other);
      assert.deepEqual(await standings(other), expected);
    });
  }));

test("while bots have played unequal numbers of games, the standings show the share", () =>
  site.visit(async (page) => {
    site.run(..."tournament stable house random --shard 0/4 --out part.jsonl".split(" "));
    const printed = JSON.parse(site.run("report", "part.jsonl", "--json"));
    await drop(page, "part.jsonl", readFileSync(path.join(site.folder, "part.jsonl"), "utf8"));
    await finished(page);
    assert.deepEqual(
      await page.locator("#standings td:first-of-type").allTextContents(),
      printed.standings.map((it) => `${((100 * it.points) / it.games).toFixed(1)}%`),
    );
  }));

test("a long tournament shows its progress, and stops with the results so far", () =>
  site.visit(async (page) => {
    await open(page, "Tournament");
    await page.getByLabel("Games a pairing").fill("500000");
    await press(page, "Play 500,000 games");
    await page.getByText(/^[1-9][\d,]* of 500,000 games/).waitFor();
    await press(page, "Stop");
    await finished(page);
    assert.match(await page.textContent("#results-extent"), /^Stopped after [\d,]+ of 500,000/);
    await press(page, "Later games");
    await page.locator("#games [data-key='0']").waitFor({ state: "detached" });
  }));

test("no view is wider than a phone", () =>
  site.visit(
    async (page) => {
      await open(page, "Tournament");
      await enter(page, "position-random");
      await press(page, "Play 30 games");
      await finished(page);
      for (const view of ["Tournament", "Study", "Play"]) {
        await open(page, view);
        await page.locator("nav [aria-current]", { hasText: view }).waitFor();
        assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 320, view);
        await audit(page);
      }
    },
    { viewport: { width: 320, height: 700 } },
  ));
