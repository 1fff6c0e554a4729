// Tests the layout of the game view on a desktop, and on a phone in portrait and in landscape.

import assert from "node:assert/strict";
import { after, test } from "node:test";

import {
  Site,
  chooseBoard,
  drop,
  ignoreFailedRequests,
  holds,
  notice,
  paste,
  press,
} from "./site.mjs";

const site = await Site.start();
after(() => site.stop());

const box = (page, selector) => page.locator(selector).boundingBox();
const overflows = (page, selector) =>
  page.$$eval(selector, (all) => all.some((it) => it.scrollWidth > it.clientWidth));

for (const [width, height] of [
  [1280, 800],
  [390, 720],
  [740, 360],
]) {
  const visit = (work) => site.visit(work, { viewport: { width, height } });

  test(`at ${width}×${height} each board is in sight, and nothing overflows`, () =>
    visit(async (page) => {
      for (const name of ["8×8", "Hex"]) {
        await chooseBoard(page, name);
        await page.evaluate(() => scrollTo(0, 0));
        const board = await box(page, "#board");
        assert.ok(board.y + board.height <= height, name);
      }
      await paste(page, "--------------X------OX------OXO-----XOXO-------------------- X pass");
      await page.getByRole("button", { name: /^Pass and end the game \(/ }).waitFor();
      assert.equal(await overflows(page, "html, #pass"), false);
    }));

  test(`at ${width}×${height} ten notices cover nothing, and stay on the screen`, () =>
    visit(async (page, errors) => {
      for (let number = 0; number < 10; number++) {
        await drop(page, `${number}.js`, "(");
        await notice(page, `${number}.js failed to load`);
      }
      const [notices, main] = [await box(page, "#notices"), await box(page, "main")];
      assert.ok(notices.y >= 0 && notices.y + notices.height <= Math.min(main.y, height / 2));
      ignoreFailedRequests(errors);
    }));

  test(`at ${width}×${height} long names are not cut where they differ`, () =>
    visit(async (page) => {
      const folder = "submissions_of_2026_for_the_second_assignment_";
      await paste(page, `[Black "${folder}ann"]\n[White "${folder}bob"]\n\n1. f5 d6 *`);
      await holds(page, 6);
      assert.deepEqual(await page.locator(".who b > :last-child").allTextContents(), [
        "ann",
        "bob",
      ]);
      assert.equal(await overflows(page, "html, .who b, .who b > :last-child"), false);
      await press(page, "Copy or paste");
      assert.equal(await overflows(page, "#copy-paste"), false);
    }));
}
