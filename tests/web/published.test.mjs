// Tests a static site's published results, title and About text.

import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";

import { Site, audit, open, press, says } from "./site.mjs";

const TITLE = `</title><script>alert("title")</script> & co`;
const MARKUP = `<img src=x onerror=alert("about")>`;
const ALIAS = "<u>Fox</u> & #1?";
const FILES = {
  "ann.js": `var moves = 0;
    function t1move(board, side) {
      if (moves++ > 0) throw new Error("Ann's secret");
      return board.findIndex((_, cell) => t97alldirect(cell, board, side) > 0);
    }`,
  "t2.js": "function t2move() { return 0; }",
  "names.csv": `ann.js,${ALIAS}\nmystery,Owl\n`,
  "about.md": `# Team *2*\n\n${MARKUP}\n\n[Our bot](t2.js)\n`,
};
const alias = (name) => ({ "ann.js": ALIAS, mystery: "Owl" })[name] ?? name;

const site = await Site.written((site) => {
  for (const [name, text] of Object.entries(FILES)) {
    writeFileSync(path.join(site.folder, name), text);
  }
  const bots = ["random", "ann.js", "mystery"];
  site.run("tournament", ...bots, "--game", "hex", "--games", "4", "--out", "class.jsonl");
  const record = ["--record", "class.jsonl", "--names", "names.csv"];
  return ["t2.js", ...record, "--title", TITLE, "--about", "about.md"];
});
after(() => site.stop());

const report = JSON.parse(site.run("report", "class.jsonl", "--json"));
const games = readFileSync(path.join(site.files, "record.jsonl"), "utf8")
  .trim()
  .split("\n")
  .map((line) => JSON.parse(line));

const visit = (work, options) => site.visit(work, { view: "results", ...options });
const heading = (page, name) => page.getByRole("heading", { name, exact: true }).waitFor();

/** Returns each row of a table as the bot's name and the bot's points. */
async function points(page, table) {
  await page.locator(table).waitFor();
  return page.$$eval(`${table} tbody tr`, (rows) =>
    rows.map(({ cells }) => [cells[0].title, Number(cells[1].textContent.replace("½", ".5"))]),
  );
}

test("the site opens on the standings of `report`, under the aliases", () =>
  visit(async (page) => {
    await page.goto(site.address);
    const expected = report.standings.map(({ name, points }) => [alias(name), points]);
    assert.deepEqual(await points(page, "#published-standings"), expected);
    const said = site.run("report", "class.jsonl").split("\n")[0];
    assert.equal(await page.textContent(".conclusions p"), said.replace(/ann\.js|mystery/g, alias));
    await audit(page);

    const downloading = page.waitForEvent("download");
    await press(page, "Download the record");
    const file = await downloading;
    assert.equal(file.suggestedFilename(), "round-robin-of-3-bots-12-games-on-hex-seed-1.jsonl");
    const record = readFileSync(await file.path(), "utf8");
    assert.equal(record.trim().split("\n").length, games.length);
    assert.doesNotMatch(record, /ann\.js|secret/);
  }));

test("a score leads to a bot's page, and that to each game, at addresses that reload", () =>
  visit(async (page) => {
    await page.getByRole("link", { name: `0 of 4 for ${ALIAS} against random` }).click();
    await page.reload();
    await heading(page, ALIAS);
    await heading(page, "Games against random");
    assert.deepEqual(await points(page, "#opponents"), [
      ["Owl", 0],
      ["random", 0],
    ]);
    await page.locator("#published-games a").first().waitFor();
    await audit(page);
    await page.locator("#published-games a").first().click();
    await says(page, `${ALIAS} forfeits`);
    await says(page, "The bot crashed.");

    await page.goBack();
    await page.locator("#opponents").getByRole("link", { name: "Owl" }).click();
    await page.locator("#published-games-title").getByRole("link", { name: "Owl" }).click();
    await heading(page, "Games against random");
    // The games of the two best bots come first.
    await page.locator("#published-games [data-key='1']").click();
    assert.equal(page.url(), `${site.address}#results?game=1`);
    await page.reload();
    await press(page, "Copy or paste");
    const { moves } = games.find(({ number }) => number === 1);
    assert.ok((await page.inputValue("#link")).endsWith(`&moves=${moves.join("")}`));
  }));

test("a link to a bot or a game that the record lacks leads to the standings", () =>
  visit(async (page) => {
    for (const [query, reason] of [
      ["bot=ann.js", "The record has no bot “ann.js”"],
      ["game=12", "The record has no game 12"],
    ]) {
      await page.goto(`${site.address}#results?${query}`);
      await page.locator(".notice", { hasText: reason }).waitFor();
      await heading(page, "Round robin of 3 bots");
    }
  }));

test("markup in the title and the description stays text, and no view is wider than a phone", () =>
  visit(
    async (page) => {
      for (const view of ["Results", "Editor", "About"]) {
        await open(page, view);
        await page.locator("nav [aria-current]", { hasText: view }).waitFor();
        assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 320, view);
      }
      assert.equal(await page.title(), `About · ${TITLE}`);
      assert.equal(await page.textContent("h1"), TITLE);
      await heading(page, "Team 2");
      await page.getByText(MARKUP).waitFor();
      assert.equal(await page.locator("body script, main img, main u").count(), 0);
      await audit(page);
      const script = await page.getByRole("link", { name: "Our bot" }).evaluate((it) => it.href);
      assert.equal(await (await fetch(script)).text(), FILES["t2.js"]);
    },
    { viewport: { width: 320, height: 700 } },
  ));

test("opened as a file, the page says how to serve it, and offers nothing else", async () => {
  const page = await site.browser.newPage();
  await page.goto(pathToFileURL(path.join(site.files, "index.html")).href);
  assert.match(await page.innerText("main"), /needs a web server[^]*python3 -m http\.server/);
  assert.equal(await page.getByRole("button").count(), 0);
  await page.close();
});
