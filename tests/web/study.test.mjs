import assert from "node:assert/strict";
import { after, test } from "node:test";

import { Site, audit, cell, discs, holds, open, paste, press, says } from "./site.mjs";

const site = await Site.start();
after(() => site.stop());

/** Black's a1 turns b1 alone, and then White has no move: f6 fills the board, 36 to 0. */
const ENDGAME = "-OXXXX XXXXXX XXXXXX XXXXXX XXXXXX XXXXO- X";

test("values are exact where the game is solved, and estimates before", () =>
  site.visit(async (page) => {
    await open(page, "Study");
    await page.getByRole("gridcell", { name: /^c2, \S+ estimated, legal/ }).waitFor();
    await paste(page, ENDGAME);
    await page.getByRole("gridcell", { name: "a1, +36 exact, legal" }).waitFor();
    assert.ok(await cell(page, "a1").getByText("exact").isVisible());
    await audit(page);
  }));

test("stable discs are shown on request", () =>
  site.visit(async (page) => {
    await paste(page, "XX---- ------ --OX-- --XO-- ------ ------ X");
    await holds(page, 6);
    const stable = () => page.$$eval(".is-stable", (cells) => cells.map((it) => it.dataset.key));
    assert.deepEqual(await stable(), []);
    await press(page, "Stable discs");
    assert.deepEqual(await stable(), ["a1", "b1"]);
  }));

test("a hint names a legal move", () =>
  site.visit(async (page) => {
    await press(page, "Hint");
    await says(page, /Hint: (c2|b3|e4|d5)/);
    assert.equal(await page.locator(".hinted.legal").count(), 1);
  }));

test("the graph marks the move that walks into a wipe-out", () =>
  site.visit(async (page) => {
    // The shortest game of Othello, which White loses 13 to 0.
    await paste(page, "e6f4e3f6g5d6e7f5c5");
    await says(page, "Black wins 13–0");
    await page.getByRole("button", { name: /^8 f5, White, gives away/ }).waitFor();
    assert.ok((await page.locator("#graph circle.blunder").count()) > 0);
  }));

test("another line can be tried, copied and left again", () =>
  site.visit(async (page) => {
    await paste(page, "F5 D6 C3 D3");
    await holds(page, 8);
    await page.getByRole("button", { name: "1 f5" }).click();
    await cell(page, "f6").click();
    await holds(page, 6);
    await press(page, "Copy or paste");
    assert.equal(await page.inputValue("#transcript"), "f5f6");
    assert.equal(await page.inputValue("#position"), `${await discs(page)} X`);
    await audit(page);
    await page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
    await press(page, "Copy the transcript");
    await page.getByText("The transcript is copied.").waitFor();
    assert.equal(await page.evaluate(() => navigator.clipboard.readText()), "f5f6");
    await press(page, "Close");
    await press(page, "Back to the game");
    assert.equal(await page.locator("#moves li").count(), 4);
  }));

test("a paste that is no game says which move is wrong", () =>
  site.visit(async (page, errors) => {
    await paste(page, "c2 a1");
    await page.getByText("Move 2, a1, turns nothing.").waitFor();
    assert.match(errors.pop(), /status of 400/);
  }));
