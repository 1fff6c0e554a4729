// Tests that everything the second release's page stored in a browser still opens. `browser.json`
// holds that stored data. Never edit that file or these tests to make a later release pass.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, test } from "node:test";

import { Site, cell, holds, library, moves, names, open, press, says, seat } from "./site.mjs";

const read = (name) => readFileSync(new URL(`../cases/release-2/${name}`, import.meta.url), "utf8");
const STORED = JSON.parse(read("browser.json"));

const site = await Site.start();
after(() => site.stop());

/**
 * Runs in the browser, and replaces the browser's storage with the contents of `browser.json`. That
 * file represents a blob by its type and text.
 */
async function restore({ localStorage: keys, library: { version, items } }) {
  const done = (request) => new Promise((end) => (request.onsuccess = () => end(request.result)));
  for (const [key, value] of Object.entries(keys)) localStorage.setItem(key, value);

  await done(indexedDB.deleteDatabase("reversi.library"));
  const opening = indexedDB.open("reversi.library", version);
  opening.onupgradeneeded = () => {
    const store = opening.result.createObjectStore("items", { keyPath: "id" });
    for (const { content, ...item } of items) {
      const isBlob = item.kind === "tournament";
      store.put({ ...item, content: isBlob ? new Blob([content.text], content) : content });
    }
  };
  (await done(opening)).close();
}

/** Visits the page in a browser that holds the second release's stored data. */
const revisit = (work) =>
  site.visit(async (page) => {
    await page.evaluate(restore, STORED);
    await page.reload();
    await work(page);
  });

async function download(page, button) {
  const [file] = await Promise.all([page.waitForEvent("download"), press(page, button)]);
  return readFileSync(await file.path(), "utf8");
}

test("each stored game opens with its players and its moves", () =>
  revisit(async (page) => {
    assert.deepEqual(await library(page), [
      "Round robin of 3 bots: 9 games on 6x6, seed 7",
      "Ann against Bob: 8×8 · Ann wins 13–0 · Club night · 2024.05.01",
      "You against house: 6×6 · Unfinished after 2 moves",
    ]);
    const pgn = await download(page, "Download: Ann against Bob");
    assert.match(pgn, /\[Event "Club night"]\s+.*\[Date "2024\.05\.01"]/s);

    for (const { title, content } of STORED.library.items.filter((it) => it.kind === "game")) {
      await library(page);
      await press(page, `Open: ${title}`);
      await holds(page, 4 + content.line.moves.length);
      assert.deepEqual(await names(page), title.split(" against "));
      assert.deepEqual(await moves(page), content.line.moves);
    }
  }));

test("the stored tournament opens, and downloads as the record that it was", () =>
  revisit(async (page) => {
    await library(page);
    assert.equal(await download(page, "Download: Round robin of 3 bots"), read("record.jsonl"));
    await press(page, "Open: Round robin of 3 bots");
    await page.locator("#standings").waitFor();
    assert.deepEqual(
      await page.$$eval("#standings tbody tr", (rows) => rows.map(({ cells }) => cells[0].title)),
      JSON.parse(read("expected/record.json")).standings.map(({ name }) => name),
    );
  }));

test("each stored player has its text, and one that had loaded plays", () =>
  revisit(async (page) => {
    await open(page, "Editor");
    for (const [name, text] of Object.entries({
      "draft.py": "def move(board, me):\n    return (\n",
      "single.py": read("bots/single.py"),
      "t34.js": read("bots/t34.js"),
    })) {
      await page.locator("#players").selectOption(name);
      assert.equal(await download(page, "Download"), text);
    }

    await open(page, "Play");
    await seat(page, "White", "single.py");
    await cell(page, "c2").click();
    await says(page, "White played b2");
  }));
