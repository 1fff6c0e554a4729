// Tests the Ladder view, under `reversi serve` and in a static site.

import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import { test } from "node:test";

import { Site, audit } from "./site.mjs";

const NAME = "class/<u>Ann";

function climb(site) {
  site.run("ladder", "add", "mcts:playouts=4", "--as", "bob");
  for (const depth of [1, 2]) site.run("ladder", "add", `stable:depth=${depth}`, "--as", NAME);
  return JSON.parse(site.run("ladder", "show", "--json"));
}

async function showsLadder(page, { bots }, rename = (name) => name) {
  await page.locator("#ladder-table").waitFor();
  const rows = await page.$$eval("#ladder-table tbody tr", (rows) =>
    rows.map(({ cells }) => [cells[0].title, parseInt(cells[1].textContent)]),
  );
  const shown = bots.filter((_, at) => [-1, 0, 1].some((by) => bots[at + by]?.rung === false));
  assert.deepEqual(
    rows,
    shown.map(({ name, rating }) => [rename(name), Math.round(rating)]),
  );
  const heights = await page.$$eval("#ladder-chart circle", (all) =>
    all.map((it) => it.getBoundingClientRect().y),
  );
  const [first, second] = bots.find(({ name }) => name === NAME).versions;
  const figures = await page.locator("#ladder-versions dd:first-of-type").allTextContents();
  assert.deepEqual(
    figures.map(parseFloat),
    [first, second].map((it) => Math.round(it.rating)),
  );
  assert.deepEqual([heights.length, heights[1] < heights[0]], [2, second.rating > first.rating]);
}

test("the server shows the ladder as it stands, and charts each bot's versions", async (context) => {
  const site = await Site.start();
  context.after(() => site.stop());
  await site.visit(async (page) => {
    await page.goto(`${site.address}#ladder`);
    await page.getByText("No ladder yet").waitFor();
    const ladder = climb(site);
    await page.reload();
    await showsLadder(page, ladder);
    await audit(page);
    await page.getByRole("link", { name: "bob" }).click();
    await page.getByRole("img", { name: /^bob: version 1, [^;]+$/ }).waitFor();

    await page.goto(`${site.address}#ladder?bot=nobody`);
    await page.getByText("no versions of a bot called “nobody”").waitFor();
    assert.equal(await page.locator("#ladder-chart, #ladder-table [aria-current]").count(), 0);
  });
});

test("a site publishes the ratings under aliases, and nothing else of the bots", async (context) => {
  let ladder;
  const site = await Site.written((site) => {
    ladder = climb(site);
    writeFileSync(path.join(site.folder, "names.csv"), `bob,Owl\n${NAME},<u>Fox\n`);
    return ["--ladder", "ladder", "--names", "names.csv"];
  });
  context.after(() => site.stop());
  assert.doesNotMatch(readFileSync(path.join(site.files, "ladder.json"), "utf8"), /Ann|bob|sha/);
  await site.visit(
    async (page) => {
      await page.goto(site.address);
      await showsLadder(page, ladder, (name) => ({ bob: "Owl", [NAME]: "<u>Fox" })[name] ?? name);
      assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth));
    },
    { view: "play", viewport: { width: 360, height: 740 } },
  );
});

/** Runs in the page. Draws a chart, and returns its labels and those that are unreadable. */
async function drawChart({ length, width, landmarks }) {
  const { versionsChart } = await import(new URL("js/ladder/chart.js", location).href);
  const versions = Array.from({ length }, (_, index) => {
    const rating = 1000 + 20 * index;
    return { version: index + 1, rating, rating_low: rating - 80, rating_high: rating + 80 };
  });
  const chart = versionsChart(versions, { landmarks });
  chart.style.width = `${width}px`;
  document.body.replaceChildren(chart);
  const frame = chart.getBoundingClientRect();
  const labels = [...chart.querySelectorAll("text")]
    .map((it) => ({ text: it.textContent, box: it.getBoundingClientRect() }))
    .filter(({ box }) => box.width > 0);
  const overlap = (a, b) =>
    a !== b && a.left < b.right && b.left < a.right && a.top + 3 < b.bottom && b.top + 3 < a.bottom;
  const isUnreadable = ({ box }) =>
    box.left < frame.left || box.right > frame.right || labels.some((it) => overlap(box, it.box));
  return [labels, labels.filter(isUnreadable)].map((all) => all.map(({ text }) => text));
}

test("the chart's labels are readable from 340 pixels up, with 1 to 50 versions", async (context) => {
  const site = await Site.start();
  context.after(() => site.stop());
  await site.visit(
    async (page) => {
      for (const landmarks of [[], [{ name: "position-random", rating: 1010 }]]) {
        for (const width of [340, 620, 710, 920]) {
          for (const length of [1, 6, 12, 15, 50]) {
            const [labels, unreadable] = await page.evaluate(drawChart, {
              length,
              width,
              landmarks,
            });
            assert.deepEqual(unreadable, [], `${length} versions in ${width} pixels`);
            assert.ok(labels.includes(`v${length}`));
            if (width === 920 && length === 12) {
              assert.equal(labels.filter((it) => /^v/.test(it)).length, 12);
            }
          }
        }
      }
    },
    { view: "about" },
  );
});
