// Tests that the library saves every game and tournament that the user plays or opens.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, test } from "node:test";

import { Site, audit, cell, chooseBoard, download, drop, holds, library, moves } from "./site.mjs";
import { names, notice, open, paste, press, says, seat } from "./site.mjs";

const site = await Site.start();
after(() => site.stop());

/** The shortest game of Othello. */
const WIPE_OUT = "e6f4e3f6g5d6e7f5c5";
const PASTED = "Black against White: 8×8 · Black wins 13–0";
const BEGUN = "You against house: 6×6 · Unfinished after 2 moves";

async function begin(page, move = "c2") {
  await cell(page, move).click();
  await holds(page, 6);
}

test("a game that “New game” replaces can be opened, downloaded, deleted and brought back", () =>
  site.visit(async (page) => {
    await begin(page);
    const played = await moves(page);
    await press(page, "New game");
    await holds(page, 4);
    await press(page, "New game");
    await page.evaluate(async () =>
      (await import(new URL("js/library/games.js", location).href)).allSaved(),
    );
    await page.reload();
    assert.deepEqual(await library(page), [BEGUN]);
    await audit(page);
    const [name, pgn] = await download(page, "Download: You against house");
    assert.equal(name, "6x6-You-house.pgn");
    assert.match(pgn, new RegExp(`\\[White "house"].*1\\. ${played.join(" ")} \\*`, "s"));

    await press(page, "Delete: You against house");
    await press(page, "Undo: You against house");
    await press(page, "Open: You against house");
    await holds(page, 6);
    assert.deepEqual([await names(page), await moves(page)], [["You", "house"], played]);
    await library(page);
    await press(page, "Delete: You against house");
    await page.getByText("Deleted", { exact: true }).waitFor();
    await open(page, "Play");
    assert.deepEqual(await library(page), []);
  }));

test("another move after an undo leaves both games", () =>
  site.visit(async (page) => {
    await begin(page);
    await press(page, "Undo");
    await begin(page, "b3");
    assert.deepEqual(await library(page), [BEGUN, BEGUN]);
  }));

test("“Play from here” leaves the studied game, adds no part of it, and spares other boards", () =>
  site.visit(async (page) => {
    await begin(page);
    await paste(page, WIPE_OUT);
    await page.getByRole("button", { name: /^4 f6, White/ }).click();
    await press(page, "Play from here");
    await says(page, "Your move");
    await chooseBoard(page, "6×6");
    await holds(page, 6);
    assert.deepEqual(await library(page), [PASTED, BEGUN]);
  }));

test("an item that is saved again keeps its row until the user leaves the library", () =>
  site.visit(async (page) => {
    await begin(page);
    await paste(page, WIPE_OUT);
    await page.getByRole("button", { name: /^4 f6, White/ }).waitFor();
    assert.deepEqual(await library(page), [PASTED, BEGUN]);
    await page.evaluate(async () => {
      const storage = await import(new URL("js/library/storage.js", location).href);
      const [newest, oldest] = await storage.list();
      await storage.save({ ...oldest, detail: "Saved again", savedAt: newest.savedAt + 1 });
    });
    await page.getByText("Saved again").waitFor();
    const titles = await page.locator("#library li b").allTextContents();
    assert.deepEqual(titles, ["Black against White", "You against house"]);

    await open(page, "Tournament");
    await page.locator("#library li").first().waitFor({ state: "detached" });
    assert.deepEqual(await library(page), ["You against house: Saved again", PASTED]);
  }));

test("a tried line is kept beside its game once it is long", () =>
  site.visit(async (page) => {
    await paste(page, "f5");
    await holds(page, 5);
    for (const [index, move] of ["d6", "c3", "d3", "c4", "f4"].entries()) {
      await cell(page, move).click();
      await holds(page, 6 + index);
    }
    assert.deepEqual(await library(page), [
      "Black against White: 8×8 · Moves tried in Study · Unfinished after 6 moves",
      "Black against White: 8×8 · Unfinished after 1 move",
    ]);
  }));

test("a double click on the pass that ends a game starts no new one", () =>
  site.visit(async (page) => {
    await seat(page, "White", "");
    await chooseBoard(page, "Hex");
    await press(page, "Pass");
    await press(page, "Pass and end the game");
    await says(page, "Two passes end the game");
    const requests = [];
    page.on("request", (it) => it.url().endsWith("api/line") && requests.push(it));
    await page.dispatchEvent("#resume", "click", { detail: 2 });
    await library(page);
    assert.deepEqual(requests, []);
  }));

test("a tournament opens and downloads from the library", () =>
  site.visit(async (page) => {
    site.run("match", "house", "random", "--games", "2", "--out", "two.jsonl");
    const record = readFileSync(`${site.folder}/two.jsonl`, "utf8");
    await drop(page, "two.jsonl", record);
    await page.locator("#standings").waitFor();
    await open(page, "Library");
    assert.equal((await download(page, "Download: house against random"))[1], record);
    await page.evaluate(() => sessionStorage.clear());
    await page.reload();
    await press(page, "Open: house against random");
    await page.locator("#standings").waitFor();
  }));

test("a browser that refuses to store is reported, and the game can still be downloaded", () =>
  site.visit(async (page) => {
    await page.evaluate(() => {
      IDBObjectStore.prototype.put = function () {
        this.transaction.abort();
      };
    });
    await begin(page);
    await notice(page, "This browser could not save “You against house”");
    assert.deepEqual(await library(page), [BEGUN]);
  }));

test("an item of a newer format is neither shown nor changed", () =>
  site.visit(async (page) => {
    await library(page);
    const newer = { id: "x", format: 2, kind: "game" };
    const left = await page.evaluate(async (newer) => {
      const done = (request) =>
        new Promise((end) => (request.onsuccess = () => end(request.result)));
      const database = await done(indexedDB.open("reversi.library"));
      const items = () => database.transaction("items", "readwrite").objectStore("items");
      await done(items().put(newer));
      const storage = await import(new URL("js/library/storage.js", location).href);
      await storage.remove("x").catch(() => {});
      return done(items().getAll());
    }, newer);
    assert.deepEqual(left, [newer]);
    await open(page, "Play");
    await begin(page);
    assert.deepEqual(await library(page), [BEGUN]);
  }));
