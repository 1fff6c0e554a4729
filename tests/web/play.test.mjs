// Tests the Play view: whole games, the keyboard, undo, passes and games between bots.

import assert from "node:assert/strict";
import { after, test } from "node:test";

import { Site, audit, cell, chooseBoard, discs, holds, paste } from "./site.mjs";
import { moves, playOut, press, says, seat } from "./site.mjs";

const site = await Site.start();
after(() => site.stop());

const START = "--------------OX----XO--------------";
const AFTER_C2 = "--------X-----XX----XO--------------";

async function checkResult(page) {
  const board = [...(await discs(page))];
  const [black, white] = ["X", "O"].map((disc) => board.filter((it) => it === disc).length);
  assert.deepEqual(await page.locator(".count").allTextContents(), [`${black}`, `${white}`]);
  const results = [
    `house wins ${white}–${black}`,
    `A draw, ${black}–${white}`,
    `You win ${black}–${white}`,
  ];
  assert.equal(await page.textContent("#status strong"), results[Math.sign(black - white) + 1]);
}

for (const [board, cells] of [
  ["6×6", 36],
  ["8×8", 64],
  ["Hex", 61],
]) {
  test(`a whole game on ${board} is played by clicking, and ends with its graph`, () =>
    site.visit(async (page) => {
      await chooseBoard(page, board);
      assert.equal(await page.getByRole("gridcell").count(), cells);
      await audit(page);
      await playOut(page, () => page.locator(".playable").first().click());
      await checkResult(page);
      await page.getByRole("img", { name: "Graph of the lead" }).waitFor();
      await audit(page);
    }));
}

test("a whole game is played with Tab, the arrow keys and Enter", () =>
  site.visit(async (page) => {
    const focused = () => page.evaluate(() => document.activeElement.dataset.key);
    while (!(await focused())) await page.keyboard.press("Tab");
    await playOut(page, async () => {
      const target = await page.locator(".playable").first().getAttribute("data-key");
      for (let at = await focused(); at !== target; at = await focused()) {
        const across = at[0] < target[0] ? "ArrowRight" : "ArrowLeft";
        const down = at[1] < target[1] ? "ArrowDown" : "ArrowUp";
        await page.keyboard.press(at[0] === target[0] ? down : across);
      }
      await page.keyboard.press("Enter");
    });
    await checkResult(page);
  }));

test("pointing at a legal cell shows the discs that it would turn", () =>
  site.visit(async (page) => {
    await page.getByRole("gridcell", { name: "c2, legal, flips 1 disc" }).hover();
    assert.equal(await page.locator(".turning").getAttribute("data-key"), "c3");
  }));

test("discs are animated, unless the user has asked for less motion", async () => {
  for (const reducedMotion of ["no-preference", "reduce"]) {
    const watch = async (page) => {
      await seat(page, "White", "");
      await page.evaluate(() => {
        const { animate } = Element.prototype;
        Element.prototype.animate = function (...terms) {
          document.body.dataset.animated = "yes";
          return animate.apply(this, terms);
        };
      });
      await cell(page, "c2").click();
      await holds(page, 5);
      assert.equal(
        await page.locator("[data-animated]").count(),
        reducedMotion === "reduce" ? 0 : 1,
      );
    };
    await site.visit(watch, { reducedMotion });
  }
});

test("undo takes back the bot's reply too, redo restores it, and a reload keeps both", () =>
  site.visit(async (page) => {
    await cell(page, "c2").click();
    await holds(page, 6);
    const replied = await discs(page);
    await press(page, "Undo");
    assert.equal(await discs(page), START);
    await page.reload();
    await says(page, "Your move");
    assert.equal(await discs(page), START);
    await press(page, "Redo");
    assert.equal(await discs(page), replied);
    await page.getByRole("button", { name: "1 c2, Black" }).click();
    assert.equal(await discs(page), AFTER_C2);
  }));

test("each board keeps its game", () =>
  site.visit(async (page) => {
    await cell(page, "c2").click();
    await holds(page, 6);
    const replied = await discs(page);
    await chooseBoard(page, "8×8");
    await holds(page, 4);
    await chooseBoard(page, "6×6");
    assert.equal(await discs(page), replied);
  }));

test("on hex a pass is offered, and the one that would end the game warns", () =>
  site.visit(async (page) => {
    assert.equal(await page.locator("#pass").isVisible(), false);
    await seat(page, "White", "");
    await paste(page, "--------------X------OX------OXO-----XOXO-------------------- X");
    await holds(page, 10);
    await page.getByRole("button", { name: /^Pass \(/ }).waitFor();
    await audit(page);
    await press(page, "Play from here");
    await page.getByRole("radio", { name: "Hex", checked: true }).waitFor();
    await press(page, "Pass");
    await says(page, "Passing now ends the game");
    await audit(page);
    await press(page, "Pass and end the game");
    await says(page, /A draw, 5–5.*Two passes end the game/);
  }));

test("on hex the side that is behind is warned that a pass can lose the game", () =>
  site.visit(async (page) => {
    const cells = "--------------X------OX------OXO-----XOOO--------------------";
    await paste(page, `${cells} X`);
    await page
      .getByText("If Black passes, White can end the game by passing too, and win 6–4.")
      .waitFor();
    await audit(page);
    await paste(page, `${cells} O`);
    await says(page, "White to move");
    assert.ok(await page.locator("#pass-risk").isHidden());
  }));

test("a hex game may end with its first move, or begin with a forced pass", async (t) => {
  const hex = await Site.start("--game", "hex");
  t.after(() => hex.stop());
  const winAtOnce = async (page) => {
    await page.locator(".playable").first().click();
    await says(page, "You win 11–0");
    assert.ok(await page.locator("#review").isHidden());
  };
  await hex.visit(winAtOnce, { seed: 31 });
  const passFirst = async (page) => {
    await page.locator("#moves li").nth(1).waitFor();
    assert.equal((await moves(page))[0], "pass");
  };
  await hex.visit(passFirst, { seed: 142 });
});

test("a forced pass is made and announced", () =>
  site.visit(async (page) => {
    await paste(page, "d3 c3 b3 b2 f5 a3 a1");
    await holds(page, 11);
    await cell(page, "c1").click();
    await says(page, /White to move.*Black has no move, and passes/);
  }));

test("an opponent is chosen by its level", () =>
  site.visit(async (page) => {
    await seat(page, "White", { label: "Level 3" });
    await cell(page, "c2").click();
    await holds(page, 6);
    await page.locator(".who b", { hasText: "Level 3" }).waitFor();
    await press(page, "Copy or paste");
    const written = () => document.querySelector("textarea#pgn").value;
    const pgn = await (await page.waitForFunction(written)).jsonValue();
    assert.match(pgn, /\[White "champion:level=3"]/);
  }));

test("two bots can be paused, stepped and watched to the end", () =>
  site.visit(async (page) => {
    await seat(page, "Black", "random");
    await press(page, "Play");
    await page.locator("#moves li").first().waitFor();
    await press(page, "Pause");
    await press(page, "First position");
    await press(page, "Step");
    await holds(page, 5);
    await press(page, "Step");
    await holds(page, 6);
    await audit(page);
    await page.getByLabel("Speed").fill("4");
    await press(page, "Play");
    await says(page, /wins \d|A draw/);
  }));

test("the page opens on the board of --game, with the rules one click away", async (t) => {
  const hex = await Site.start("--game", "hex");
  t.after(() => hex.stop());
  await hex.visit(async (page) => {
    assert.equal(await page.getByRole("gridcell").count(), 61);
    await press(page, "Rules");
    assert.match(await page.getByRole("dialog").textContent(), /two passes in a row end the game/);
    await audit(page);
  });
});
