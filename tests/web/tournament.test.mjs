// Tests the Tournament view under `reversi serve`, mostly by comparison with the command line.

import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import { after, test } from "node:test";

import { Site, audit, discs, drop, open, press, says } from "./site.mjs";
import {
  download,
  entrant,
  extent,
  finished,
  largestUpdate,
  startEndless,
} from "./tournaments.mjs";

const site = await Site.start();
after(() => site.stop());

const visit = (work, options) => site.visit(work, { view: "tournament", ...options });
const enter = (page, bot) => entrant(page, bot).check();
const conclusions = (page) => page.locator(".conclusions p").allTextContents();

/** Runs a command that writes a record, opens the record in the page, and returns the stdout. */
async function openRecordOf(page, command) {
  const printed = site.run(...command.split(" "), "--out", "opened.jsonl", "--force");
  await page.setInputFiles("#record-file", path.join(site.folder, "opened.jsonl"));
  await finished(page);
  return printed;
}

async function add(page, name, source) {
  await drop(page, name, source);
  await entrant(page, name).waitFor();
}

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
    assert.equal(await extent(page), "10 games on hex, seed 7");
    const said = site.run("report", "match.jsonl").split("\n\n")[0].split("\n");
    assert.match(said[1], /^PASS/);
    assert.equal((await conclusions(page))[0], said[0]);
    assert.equal(await page.textContent(".conclusions .verdict"), said[1]);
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
      printed.standings.filter((it) => it.rating !== null).length,
    );
    await page.getByRole("button", { name: "for mystery against random" }).click();
    await page.locator("#games li", { hasText: /^50random.*mystery/ }).waitFor();
    await audit(page);

    await page.reload();
    await finished(page);
    const record = (await download(page)).path;
    assert.deepEqual(JSON.parse(site.run("report", record, "--json")).standings, printed.standings);
    await site.visit(async (other) => {
      await drop(other, "saved.jsonl", readFileSync(record, "utf8"));
      await finished(other);
      assert.deepEqual(await standings(other), expected);
    });
  }));

test("a shard is not called stopped, and its standings show the percentage score", () =>
  site.visit(async (page) => {
    site.run(..."tournament stable house random --shard 0/4 --out part.jsonl".split(" "));
    const printed = JSON.parse(site.run("report", "part.jsonl", "--json"));
    await drop(page, "part.jsonl", readFileSync(path.join(site.folder, "part.jsonl"), "utf8"));
    await finished(page);
    assert.equal(await extent(page), "8 of 30 games on 6x6, seed 1");
    assert.deepEqual(
      await page.locator("#standings td:first-of-type").allTextContents(),
      printed.standings.map((it) => `${((100 * it.points) / it.games).toFixed(1)}%`),
    );
  }));

test("a long tournament shows its progress, and stops with the results so far", () =>
  site.visit(async (page) => {
    await open(page, "Tournament");
    await startEndless(page);
    await press(page, "Stop");
    await finished(page);
    assert.match(await page.textContent("#results-extent"), /^Stopped after [\d,]+ of 500,000/);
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

test("a round robin's ratings and warnings are the command line's", () =>
  visit(async (page) => {
    const first = "def move(board, me): return legal_moves(board, me)[0]";
    for (const name of ["a.py", "b.py"]) writeFileSync(path.join(site.folder, name), first);
    const printed = await openRecordOf(page, "tournament a.py b.py house random --games 40");
    const [said, , table] = printed.trim().split("\n\n");
    const rows = table.split("\n").slice(1);
    assert.deepEqual(
      await page.locator(".ratings small").allTextContents(),
      rows.map((row) => row.split(/ +/).slice(-2).join(" ± ").replace("- ± -", "no rating")),
    );
    const shown = (await conclusions(page)).join("\n");
    assert.match(said, /repeats/);
    // Compare the text up to the advice, which names a flag on the command line and a form field on
    // the page.
    assert.equal(shown.split("different openings")[0], said.split("different openings")[0]);
  }));

test("added bots are ticked on their board, and their faults lead to their games", () =>
  visit(async (page) => {
    const crashesAsOneSide = `function t1move(board, side) {
      if (side === 1) { console.log("hello"); throw Error("boom"); }
      return board.findIndex((_, cell) => t97alldirect(cell, board, side) > 0);
    }`;
    await add(page, "t1.js", crashesAsOneSide);
    await add(page, "t2.js", "function t2move() {}");
    assert.ok(await page.getByRole("radio", { name: "Hex" }).isChecked());
    await page.getByRole("radio", { name: "6×6" }).check();
    await entrant(page, "t2.js").click();
    for (const bot of ["stable", "house"]) await enter(page, bot);
    await press(page, "Play 60 games");
    await finished(page);

    const crash = page.locator("#faults details", { hasText: "boom" });
    assert.equal(await crash.locator("pre").isVisible(), false);
    await crash.locator("summary").click();
    assert.match(await crash.locator("pre").innerText(), /the bot printed:\s+hello/);
    await audit(page);

    const printed = JSON.parse(site.run("report", (await download(page)).path, "--json"));
    assert.ok(printed.standings.some(({ illegal }) => illegal > 0));
    assert.equal(await page.textContent("#standings thead th:last-child"), "Illegal moves");
    assert.deepEqual(
      await page.locator("#standings td:last-child").allTextContents(),
      printed.standings.map(({ illegal }) => String(illegal)),
    );
    await crash.getByRole("button", { name: "Open game" }).click();
    await says(page, "t1.js forfeits");
  }));

test("the largest seed is played and shown exactly, and the form offers no impossible run", () =>
  visit(async (page) => {
    for (const games of ["-4", "0", "2.5", ""]) {
      await page.getByLabel("Games per pairing").fill(games);
      assert.equal(await page.textContent("#entry-start"), "Play");
    }
    await page.getByLabel("Games per pairing").fill("10");
    for (const seed of ["18446744073709551616", "-1", "1e3"]) {
      await page.getByLabel("Seed").fill(seed);
      assert.equal(await page.locator("#entry-seed:invalid").count(), 1, seed);
    }
    await page.getByLabel("Seed").fill("18446744073709551615");
    await press(page, "Play 10 games");
    await finished(page);
    await page.reload();
    await finished(page);
    assert.equal(await page.getByLabel("Seed").inputValue(), "18446744073709551615");
    assert.equal(await extent(page), "10 games on 6x6, seed 18446744073709551615");
  }));

test("the pages of a shard hold each of its games once, and end with the last", () =>
  visit(async (page) => {
    await openRecordOf(page, "tournament random house stable --games 3000 --shard 0/50");
    const numbers = () => page.$$eval("#games button", (all) => all.map((it) => it.dataset.key));
    // Games are assigned to shards in pairs, so shard 0 of 50 has games 0, 1, 100, 101 and so on.
    const dealt = Array.from({ length: 60 }, (_, at) => String(100 * (at >> 1) + (at % 2)));
    await page.locator("#games button").first().waitFor();
    assert.deepEqual(await numbers(), dealt.slice(0, 50));
    await press(page, "Later games");
    await page.locator("#later-games[aria-disabled]").waitFor();
    assert.deepEqual(await numbers(), dealt.slice(50));
    await press(page, "Earlier games");
    await page.locator("#games [data-key='0']").waitFor();
  }));

test("a bot that forfeits both trial games at its first move is withdrawn", () =>
  visit(async (page) => {
    await add(page, "t5.js", `function t5move() { throw Error("boom"); }`);
    await enter(page, "stable");
    await press(page, "Play 30 games");
    await finished(page);
    assert.match((await conclusions(page)).join("\n"), /t5\.js.*before its first legal move.*boom/);
  }));

test("on a phone no name is cut, and the standings' figures stand apart and in sight", () =>
  visit(
    async (page) => {
      for (const end of ["a", "b"]) {
        const name = `introduction_to_artificial_intelligence_team_${end}_final.js`;
        await add(page, name, `function t1move() { ${end === "a" ? "throw 1;" : ""} }`);
      }
      for (const bot of ["stable", "house"]) await enter(page, bot);
      await press(page, "Play 60 games");
      await finished(page);
      await page.getByRole("button", { name: /for .*team_a.* against .*team_b/ }).click();
      await page.locator("#games button", { hasText: "team_a" }).first().waitFor();
      const cut = await page.$$eval("#tournament-view :is(th, .ratings span, .bot span)", (all) =>
        all.filter((it) => it.scrollWidth > it.clientWidth + 1).map((it) => it.textContent),
      );
      assert.deepEqual(cut, []);

      const edges = await page.$$eval("#standings tbody tr:first-child td", (cells) =>
        cells.map((cell) => {
          const range = new Range();
          range.selectNodeContents(cell);
          return range.getBoundingClientRect().toJSON();
        }),
      );
      const isApart = (edge, at) =>
        edge.left - edges[at].right >= 8 || edge.top >= edges[at].bottom;
      assert.ok(edges.slice(1).every(isApart));
      const card = await page.locator("#results-body").boundingBox();
      assert.ok(edges.every(({ right }) => right <= card.x + card.width));
      await audit(page);
    },
    { viewport: { width: 390, height: 720 } },
  ));

/** The bots that are ticked, in the order in which they will be entered. */
const ticked = (page) =>
  page.$$eval("#entry-bots label:has(:checked)", (labels) =>
    labels.map(({ children: [input, , order] }) => `${order.textContent} ${input.value}`).sort(),
  );

test("added bots take the places of the default bots, but not of bots that the user chose", () =>
  visit(async (page) => {
    await add(page, "t71.js", "function t1move() {}");
    assert.deepEqual(await ticked(page), ["#1 t71.js", "#2 house"]);
    await page.reload();
    await entrant(page, "t71.js").waitFor();
    await add(page, "t72.js", "function t2move() {}");
    assert.deepEqual(await ticked(page), ["#1 t71.js", "#2 t72.js"]);
    assert.equal(await page.textContent("#entry-start"), "Play 10 games");
    await entrant(page, "t72.js").uncheck();
    await enter(page, "house");
    await add(page, "t73.js", "function t3move() {}");
    assert.deepEqual(await ticked(page), ["#1 t71.js", "#2 house", "#3 t73.js"]);
  }));

test("`playMatch` fills in the form and plays, and a level is called a level throughout", () =>
  visit(async (page) => {
    await page.getByLabel("Seed").fill("none");
    await page.getByLabel("Random moves").fill("4");
    await page.getByLabel("Balanced openings").check();
    await page.getByLabel("Who plays whom").selectOption("1");
    await open(page, "About");
    await page.evaluate(async () => {
      const load = (name) => import(new URL(`js/${name}.js`, location).href);
      const [api, { Roster }, { TournamentView }] = await Promise.all(
        ["api", "roster", "tournament/view"].map(load),
      );
      const roster = new Roster();
      await roster.refresh();
      const view = new TournamentView(await api.boards(), roster, () => {});
      view.playMatch(["champion:level=1", "random"], "hex", 4);
    });
    await finished(page);
    await page.locator("#games button").first().waitFor();
    assert.equal(await page.textContent("#results-title"), "Level 1 against random");
    assert.equal(await extent(page), "4 games on hex, seed 1");
    assert.deepEqual(await ticked(page), ["#1 champion:level=1", "#2 random"]);
    assert.equal(await page.getByLabel("Random moves").inputValue(), "0");
    assert.equal(await page.getByLabel("Balanced openings").isChecked(), false);
    assert.doesNotMatch(await page.textContent("#tournament-view"), /champion:level/);
  }));

test("on a phone, standings with every column fit the screen and keep their headings in sight", () =>
  visit(
    async (page) => {
      await page.evaluate(async () => {
        const { standingsTable } = await import(new URL("js/tournament/standings.js", location));
        const totals = {
          points: 12_345.5,
          wins: 12_345,
          draws: 1,
          losses: 9999,
          pieces: 1_234_567,
        };
        const faults = { forfeits: 1200, illegal: 34_000, walkovers: 10 };
        const bot = (_, at) => ({ name: `bot ${at}`, games: 22_345 + at, ...totals, ...faults });
        const table = standingsTable(Array.from({ length: 40 }, bot), { id: "standings" });
        document.getElementById("results-body").append(table);
      });
      const row = page.locator("#standings tbody tr").nth(30);
      await row.scrollIntoViewIfNeeded();
      const boxes = (cells) =>
        cells.evaluateAll((all) => all.map((it) => it.getBoundingClientRect().toJSON()));
      const headings = await boxes(page.locator("#standings thead th:not(:first-child)"));
      const figures = await boxes(row.locator("td"));
      assert.equal(figures.length, 9);
      assert.deepEqual(
        headings.map(({ x }) => x),
        figures.map(({ x }) => x),
      );
      assert.ok(headings.every(({ top, right }) => top >= 0 && right <= 390));
    },
    { viewport: { width: 390, height: 720 } },
  ));

test("at 300 bots no update exceeds 1,000,000 bytes", () =>
  visit(async (page) => {
    const bytes = await largestUpdate(page);
    assert.ok(bytes > 10_000 && bytes <= 1_000_000, `${bytes} bytes`);
  }));
