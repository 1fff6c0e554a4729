// Tests two pages that the program writes from a user's text: a site's About page, and the feedback
// page of `grade`.

import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import { after, test } from "node:test";

import { Site, open } from "./site.mjs";

const FILLER = "Text.\n\n".repeat(60);
const RUBRIC = `long_run = 0
[require]
no_faults = true
penalty = 1
[[test]]
opponent = "position-random"
games = 4
points = 10`;

const site = await Site.written(({ folder }) => {
  writeFileSync(path.join(folder, "about.md"), `[Jump](#作戦-1)\n\n${FILLER}# 作戦 1\n\n${FILLER}`);
  return ["--about", "about.md"];
});
after(() => site.stop());

test("a link to a section of the About page scrolls there, also again and after a reload", () =>
  site.visit(
    async (page) => {
      const isAtHeading = () =>
        page.waitForFunction(() => {
          const heading = document.querySelector("#about h2:focus");
          return heading && Math.abs(heading.getBoundingClientRect().top) < 2;
        });
      for (let click = 0; click < 2; click++) {
        await open(page, "Jump");
        await isAtHeading();
      }
      await page.reload();
      await isAtHeading();
    },
    { view: "about" },
  ));

test("a feedback page fits a phone's screen", async () => {
  const bot = "function t1move(board, side) { return side > 0 ? t99move(board, side) : oops; }";
  writeFileSync(path.join(site.folder, "t1.js"), bot);
  writeFileSync(path.join(site.folder, "rubric.toml"), RUBRIC);
  site.run("grade", "t1.js", "--rubric", "rubric.toml", "--feedback", "reports");
  const page = await site.browser.newPage({ viewport: { width: 320, height: 720 } });
  await page.setContent(readFileSync(path.join(site.folder, "reports/t1.html"), "utf8"));
  await page.getByText("The moves of every game").click();
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 320);
});
