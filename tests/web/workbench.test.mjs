// Tests what the Editor view does after Test: its findings, its games, the rating and the versions.

import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import path from "node:path";
import { after, test } from "node:test";

import { codeOf, selectedCode, setCode } from "./code.mjs";
import { openTab, pasteCode, runTest, submit, verdict } from "./editor.mjs";
import { Site, audit, ignoreFailedRequests, open, press } from "./site.mjs";

/** A bot that prefers the cells with the highest `value`, and prints how many cells are empty. */
const valuing = (value) => `def move(board, me):
    def value(cell):
        row, col = (min(it, 5 - it) for it in cell)
        return ${value}

    print("empty:", "".join(board).count("."))
    return max(legal_moves(board, me), key=value)
`;
const GREEDY = valuing("len(flips(board, *cell, me))");
const MENDED = valuing("[[9, -3, 2], [-3, -6, -1], [2, -1, 0]][row][col]");

const served = await Site.start();
const written = await Site.written();
after(() => Promise.all([served.stop(), written.stop()]));

const text = async (locator) => (await locator.textContent()).replace("−", "-");
/** Waits for the text that says what a move is worth, and returns the move. */
async function judgedMove(page, selector) {
  const sentence = await text(page.locator(`${selector} p`, { hasText: "That is worth" }));
  return sentence.match(/play(?:s|ed) (\w\d) .* in [\d.]+ m?s.*worth (?:about )?[+-]?\d+/)[1];
}

/** Waits until the rating rests on at least 100 games, and returns the ends of its interval. */
async function ratingInterval(page) {
  const tile = page.locator("#rating", { has: page.getByText(/^\d\d\d games$/) });
  const [rating, margin] = (await text(tile.locator("b"))).split(" ± ").map(Number);
  return [rating - margin, rating + margin];
}

for (const [where, site] of Object.entries({
  "under serve": served,
  "in a static site": written,
})) {
  test(`${where}, a losing bot is mended at its mistake, and its rating rises`, () =>
    site.visit(async (page) => {
      await pasteCode(page, "mine.py", GREEDY);
      assert.match(await runTest(page), /^FAIL/);
      const [, highestBefore] = await ratingInterval(page);
      await page.getByText(/^In \d+ games against house, the bot took \d+%/).waitFor();

      await page.locator(".goals button").first().click();
      const mistake = await judgedMove(page, "#test-turn");
      const empty = await page.locator("#test-board [data-disc=empty]").count();
      assert.equal(await page.textContent("#test-turn pre"), `empty: ${empty}`);
      await press(page, "Ask my bot here");
      assert.equal(await judgedMove(page, "#test-answer"), mistake);

      await setCode(page, MENDED);
      await press(page, "Ask my bot here");
      await page
        .getByText(/^Now the bot plays .* discs better than the move in the test/)
        .waitFor();

      await runTest(page);
      await page.getByText(/^The change helped\./).waitFor();
      await page.getByRole("heading", { name: "comparison with version 1" }).waitFor();
      assert.ok((await ratingInterval(page))[0] > highestBefore);
      await page.getByRole("img", { name: /^mine.py: version 1, .*; version 2, / }).waitFor();
    }));
}

test("a site's Test gives the mark that `grade` gives with the site's rubric", async () => {
  const files = {
    "prelude.js":
      "const cells = (b, s) => Object.keys(b).filter((c) => t97alldirect(c, b, s) > 0);",
    "mine.js": "function t1move(b, s) { return Number(cells(b, s).at(-1) ?? 0); }",
    "positions.txt": "--------------X------OX------OXO-----XOXO-------------------- X",
    "rubric.toml": `long_run = 0
      course = { prelude = "prelude.js" }
      settings = { seed = 4, goal = "fewest" }
      test = [
        { opponent = "random", games = 6, openings = "random:4", points = 6 },
        { positions = "positions.txt", expect = "legal", points = 0.25 },
      ]`,
  };
  const site = await Site.written(({ folder }) => {
    for (const [name, text] of Object.entries(files)) writeFileSync(path.join(folder, name), text);
    return ["--rubric", "rubric.toml"];
  });
  const graded = JSON.parse(site.run("grade", "mine.js", "--rubric", "rubric.toml", "--json"));
  const { mark, wins, draws, losses } = graded.students[0];
  await site
    .visit(async (page) => {
      await pasteCode(page, "mine.js", files["mine.js"]);
      assert.equal(await runTest(page), `${mark} of 6.25 points.`);
      const points = await page.textContent(".points");
      assert.ok(points.includes(`${wins} won, ${draws} drawn, ${losses} lost`), points);
      assert.match(points, /A right move in 1 of 1 positions/);
      await audit(page);
    })
    .finally(() => site.stop());
});

test("the page and the command line give the same findings", () =>
  served.visit(async (page) => {
    const source = "def move(board, me):\n    return set(legal_moves(board, me)).pop()\n";
    await pasteCode(page, "same.py", source);
    await runTest(page);
    writeFileSync(path.join(served.folder, "same.py"), source);
    const review = JSON.parse(served.run("review", "same.py", "--games=6", "--rate", "--json"));
    await page.locator("#test-stage:empty").waitFor({ state: "attached" });

    const { goals, long_run, marks } = review;
    const shown = await page.textContent("#findings");
    const rating = `${Math.round(long_run.rating.rating)} ± `;
    for (const it of [goals.goals[0].text, goals.goals[1].text, long_run.share.text, rating]) {
      assert.ok(shown.includes(it), it);
    }
    assert.ok(shown.includes(marks[0].message));
    assert.ok(served.run("check", "same.py").includes(marks[0].message));
    await audit(page);
    await openTab(page, "Games");
    await press(page, "Ask my bot here");
    await judgedMove(page, "#test-answer");
    await audit(page);
    assert.equal(await page.locator(".cm-line.marked-warning").count(), 1);
    await openTab(page, "Results");
    await press(page, "Go to line 2");
    assert.equal(await selectedCode(page), "    return set(legal_moves(board, me)).pop()");
  }));

test("the long run ends with Stop, and goes on without an earlier version that no longer loads", () =>
  served.visit(async (page, errors) => {
    await pasteCode(page, "slow.py", GREEDY);
    await runTest(page);
    await page.route("**/api/long-run", async (route) => {
      if (route.request().postDataJSON().previous)
        return route.fulfill({ status: 400, body: "it does not load" });
      // The rounds after the first rating are never answered.
      if ((await page.locator("#rating").count()) === 0) await route.continue();
    });
    await setCode(page, MENDED);
    await runTest(page);
    await page.getByRole("heading", { name: "How strong is it?" }).waitFor();
    await press(page, "Stop");
    await page.getByText("You stopped the test.").waitFor();
    ignoreFailedRequests(errors);
  }));

test("a passing failure of the browser's database loses no version", () =>
  served.visit(async (page) => {
    const texts = await page.evaluate(async () => {
      const versions = await import(new URL("js/editor/versions.js", location).href);
      const { transaction } = IDBDatabase.prototype;
      await versions.keep("a.py", "first");
      IDBDatabase.prototype.transaction = () => {
        throw new DOMException("Busy", "UnknownError");
      };
      await versions.keep("a.py", "second");
      IDBDatabase.prototype.transaction = transaction;
      await versions.keep("a.py", "third");
      return (await versions.list("a.py")).map(({ text }) => text);
    });
    assert.deepEqual(texts, ["first", "second", "third"]);
  }));

test("each test keeps a version, which outlasts a reload, and is compared and restored", () =>
  served.visit(async (page) => {
    await pasteCode(page, "kept.py", GREEDY);
    await runTest(page);
    await runTest(page);
    await setCode(page, MENDED);
    await page.keyboard.press("Control+Enter");
    await verdict(page);
    await setCode(page, "# Never tested.");
    await page.reload();

    await openTab(page, "Versions");
    await press(page, "Restore version 2");
    await page.getByText("Not tested").waitFor();
    assert.equal(await codeOf(page), MENDED);
    assert.deepEqual(await page.locator("#versions b").allTextContents(), [
      "Version 3",
      "Version 2",
      "Version 1",
    ]);
    assert.match(await page.textContent("#versions li:last-child"), /Failed with 16\.7%/);
    await press(page, "Compare version 1");
    assert.match(await page.textContent(".differences .removed"), /return len\(flips/);
    assert.match(await page.textContent(".differences .added"), /^ {2}4 \+ +return \[\[9/);
    assert.equal(await page.locator(".differences :is(.added, .removed)").count(), 2);
    await audit(page);
  }));

test("a JavaScript bot's losses are reviewed, and one opens at its mistake", () =>
  written.visit(async (page) => {
    await open(page, "Editor");
    await press(page, "New bot");
    await submit(page, "t34.js", "Create");
    await setCode(page, (await codeOf(page)).replace("10 * t97value", "-10 * t97value"));
    assert.match(await runTest(page), /^FAIL: t34.js/);
    const losses = page.locator(".examples li", { hasText: "Show the mistake" });
    const [first, second] = await losses.allTextContents();
    assert.match(first + second, /against random, .*against greedy-random, /);

    // The game begins with ten discs, and has no pass before the mistake.
    const discs = 10 + Number(first.match(/was move (\d+)/)[1]) - 1;
    await losses.first().getByRole("button").click();
    await page.getByText(/That is worth .* less than/).waitFor();
    assert.equal(await page.locator("#test-board .cell:not([data-disc=empty])").count(), discs);
    await press(page, "Study");
    await page.locator("#board").waitFor();
    assert.equal(await page.locator("#board .cell:not([data-disc=empty])").count(), discs);
  }));

test("a test's results outlast a renaming, and a look at another bot", () =>
  served.visit(async (page) => {
    await pasteCode(page, "other.py", MENDED);
    await pasteCode(page, "before.py", GREEDY);
    const shown = await runTest(page);
    await press(page, "Rename");
    await submit(page, "after.py", "Rename");
    await page.selectOption("#players", "other.py");
    assert.equal(await page.textContent("#verdict"), "");
    await page.selectOption("#players", "after.py");
    assert.equal(await page.textContent("#verdict"), shown);
  }));

test("on a phone, Test, its verdict and the code are on the screen together", () =>
  served.visit(
    async (page) => {
      await pasteCode(page, "phone.py", GREEDY);
      await runTest(page);
      await page.evaluate(() => scrollTo(0, 0));
      for (const id of ["run-test", "verdict", "code"]) {
        const { y, height } = await page.locator(`#${id}`).boundingBox();
        assert.ok(y + Math.min(height, 200) <= 720, id);
      }
      for (const tab of ["Results", "Games", "Versions"]) {
        await openTab(page, tab);
        assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 390);
      }
    },
    { viewport: { width: 390, height: 720 } },
  ));
