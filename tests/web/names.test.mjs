// Tests that a game is credited to the players who made its moves, even after the user selects
// other players.

import assert from "node:assert/strict";
import { after, test } from "node:test";

import { Site, cell, chooseBoard, discs, drop, holds, moves, names, notice } from "./site.mjs";
import { library, paste, playOut, press, says, seat } from "./site.mjs";

const site = await Site.start();
after(() => site.stop());

const seats = (page) => page.$$eval("#setup select", (lists) => lists.map((it) => it.value));

test("a finished game keeps its players and its result when the lists change", () =>
  site.visit(async (page) => {
    await playOut(page, () => page.locator(".playable").first().click());
    const result = await page.textContent("#status strong");
    await press(page, "Swap colours");
    await seat(page, "Black", "champion");
    assert.deepEqual(await names(page), ["You", "house"]);
    assert.equal(await page.textContent("#status strong"), result);
  }));

test("a forfeit stays with the bot that made it", () =>
  site.visit(async (page) => {
    await drop(page, "crash.py", "def move(board, me):\n    raise ValueError\n");
    await notice(page, "crash.py was added");
    await seat(page, "White", "crash.py");
    await cell(page, "c2").click();
    await says(page, "crash.py forfeits");
    await seat(page, "White", "house");
    assert.deepEqual(await names(page), ["You", "crash.py"]);
    await press(page, "Play on from here");
    await holds(page, 6);
    assert.deepEqual(await names(page), ["You", "house"]);
  }));

test("a side that has changed hands is named after all who played it", () =>
  site.visit(async (page) => {
    await cell(page, "c2").click();
    await holds(page, 6);
    await seat(page, "White", "random");
    await page.locator(".playable").first().click();
    await holds(page, 8);
    assert.deepEqual(await names(page), ["You", "house and random"]);
  }));

test("a new bot in a rewound game makes its own moves", () =>
  site.visit(async (page) => {
    await drop(page, "last.py", "def move(board, me):\n    return legal_moves(board, me)[-1]\n");
    await notice(page, "last.py was added");
    await cell(page, "c2").click();
    await holds(page, 6);
    await press(page, "First position");
    await seat(page, "Black", "last.py");
    await press(page, "Step");
    await holds(page, 5);
    assert.deepEqual(await moves(page), ["d5"]);
    assert.deepEqual(await names(page), ["last.py", "house"]);
  }));

test("each board keeps its seats and its place in the game", () =>
  site.visit(async (page) => {
    await seat(page, "White", "");
    await cell(page, "c2").click();
    await holds(page, 5);
    await cell(page, "b2").click();
    await holds(page, 6);
    await press(page, "Undo");
    const undone = await discs(page);
    await chooseBoard(page, "8×8");
    await seat(page, "White", "house");
    await chooseBoard(page, "6×6");
    assert.deepEqual([await seats(page), await discs(page)], [["", ""], undone]);
  }));

test("“Play from here” seats the user on the side to move", () =>
  site.visit(async (page) => {
    await paste(page, "f5d6c3");
    await press(page, "Play from here");
    await says(page, "Your move");
    assert.deepEqual(
      [await seats(page), await moves(page)],
      [
        ["house", ""],
        ["f5", "d6", "c3"],
      ],
    );
  }));

test("taking White by the lists does not start a game without the user", () =>
  site.visit(async (page) => {
    await seat(page, "Black", "random");
    assert.equal(await page.textContent("#pause"), "Play");
    await seat(page, "White", "");
    await says(page, "Your move");
    assert.deepEqual(await names(page), ["random", "You"]);
  }));

test("a key is a shortcut even while a list has the focus", () =>
  site.visit(async (page) => {
    await page.getByLabel("Black", { exact: true }).focus();
    await page.keyboard.press("h");
    assert.deepEqual(await seats(page), ["", "house"]);
    await says(page, "Hint:");
  }));

test("a game from the library goes on against its own bot, in a tab that never chose the bot", () =>
  site.visit(async (page) => {
    await seat(page, "White", { label: "Level 3" });
    await cell(page, "c2").click();
    await holds(page, 6);
    await library(page);
    await page.evaluate(() => sessionStorage.clear());
    await page.reload();
    await press(page, "Open: You against Level 3");
    await press(page, "Play from here");
    await says(page, "Your move");
    assert.deepEqual(await seats(page), ["", "champion:level=3"]);
  }));

test("a game whose player is not a bot says who takes over, and its title names the two sides", () =>
  site.visit(async (page) => {
    await paste(page, '[Black "Ann"]\n[White "Bob"]\n\nf5 d6');
    await press(page, "Play from here");
    await notice(page, "Bob is not one of this page’s bots, so house plays White from here.");
    await cell(page, "c3").click();
    await holds(page, 8);
    assert.deepEqual(await library(page), [
      "You against house: 8×8 · Earlier moves by Ann and Bob · Unfinished after 4 moves",
    ]);
  }));
