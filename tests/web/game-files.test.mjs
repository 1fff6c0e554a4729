// Tests opening games by drag and drop, file chooser and paste, and exporting games as PGN.

import assert from "node:assert/strict";
import { after, test } from "node:test";

import { Site, audit, drop, ignoreFailedRequests, holds, moves, names, notice } from "./site.mjs";
import { paste, press, says } from "./site.mjs";

const site = await Site.start();
after(() => site.stop());

const WIPE_OUT = ["e6", "f4", "e3", "f6", "g5", "d6", "e7", "f5", "c5"];
const pgn = (black) => `[Black "${black}"]\n[White "Bob"]\n\n${WIPE_OUT.join(" ")} 64-0\n\n`;

/** A WTHOR file has a header of 16 bytes, and 68 for each game. */
function wthor() {
  const header = [20, 24, 1, 1, 1, 0, 0, 0, 0, 0, 0xe8, 7, 8, 0, 22, 0];
  const cells = WIPE_OUT.map(([column, row]) => 10 * row + " abcdefgh".indexOf(column));
  return [...header, 0, 0, 1, 0, 2, 0, 64, 64, ...cells, ...Array(51).fill(0)];
}

const nodes = (prefix) => WIPE_OUT.map((move, at) => `${prefix}${"BW"[at % 2]}[${move}]`).join("");
const START = "---------------------------O*------*O---------------------------";

for (const [name, content, black] of [
  ["a.pgn", pgn("Ann"), "Ann"],
  ["a.ggf", `(;GM[Othello]PB[Ann]PW[Bob]TY[8]BO[8 ${START} *]${nodes("")};)`, "Ann"],
  ["a.sgf", `(;GM[2]SZ[8]PB[Ann]PW[Bob]${nodes(";")})`, "Ann"],
  ["a.csv", `black,white,moves\nAnn,Bob,${WIPE_OUT.join("")}\n`, "Ann"],
  ["a.wtb", wthor(), "player 1"],
  ["a.txt", WIPE_OUT.join("-"), "Black"],
]) {
  test(`a dropped ${name} opens in Study`, () =>
    site.visit(async (page) => {
      await drop(page, name, content);
      await says(page, `${black} wins 13–0`);
      assert.deepEqual(await moves(page), WIPE_OUT);
    }));
}

test("a chosen file of many games is listed by pages, with its warnings", () =>
  site.visit(async (page) => {
    const games = Array.from({ length: 60 }, (_, number) => pgn(`Ann ${number}`));
    const buffer = Buffer.from(
      games.join("") + '[Result "40-24"]\n' + pgn("Cy").replace("64-0", "40-24"),
    );
    const choosing = page.waitForEvent("filechooser");
    await press(page, "Open a file");
    await (await choosing).setFiles({ name: "club.pgn", mimeType: "text/plain", buffer });
    await page
      .getByRole("note")
      .getByText(/game 60/i)
      .waitFor();
    await audit(page);
    await press(page, "Later");
    await page.getByRole("button", { name: "Ann 55 against Bob" }).click();
    await says(page, "Ann 55 wins");
    await press(page, "The file’s other games");
    assert.ok(await page.getByRole("button", { name: "Later" }).isDisabled());
  }));

test("a file's stated result and its imposed opening are kept", () =>
  site.visit(async (page) => {
    const tags = '[Result "0-1"]\n[OpeningPlies "8"]\n';
    await drop(page, "a.pgn", `${tags}\n${WIPE_OUT.slice(0, 8).join(" ")} 0-1`);
    await says(page, "White won, as stated");
    await page.locator("#summary", { hasText: "White gave away 0 discs" }).waitFor();
    await page.click("#show-copy-paste");
    const written = () => document.querySelector("textarea#pgn").value;
    const text = await (await page.waitForFunction(written)).jsonValue();
    assert.match(text, /\[Result "0-1"\]\n\[OpeningPlies "8"\]/);
  }));

test("a file that has no games is named, with the reason", () =>
  site.visit(async (page, errors) => {
    await drop(page, "typo.txt", "f5 d6 a1");
    await notice(page, /typo.txt could not be read.*move 3, a1, flips no discs on 8x8/);
    ignoreFailedRequests(errors);
  }));

test("a paste of several games is listed", () =>
  site.visit(async (page) => {
    await paste(page, "f5d6\n\nc2b2b3");
    await page.getByRole("button", { name: /^1 Black against White 6×6/ }).click();
    await holds(page, 7);
  }));

test("bare moves on hex go on from the start on show", () =>
  site.visit(async (page, errors) => {
    await paste(page, "--------------X------OX------OXO-----XOXO-------------------- X");
    await holds(page, 10);
    await paste(page, "57");
    await says(page, "Black played 57");
    ignoreFailedRequests(errors);
  }));

test("a game's PGN is copied, and pasted back into the open dialog", () =>
  site.visit(async (page) => {
    await page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
    await press(page, "Copy or paste");
    assert.ok(await page.getByRole("button", { name: "Copy the transcript" }).isDisabled());
    await paste(page, `[Event "Club"]\n${pgn("Ann")}`);
    await says(page, "Ann wins");
    await press(page, "Copy or paste");
    await press(page, "Copy the PGN");
    await page.getByText("Copied the PGN.").waitFor();
    assert.match(await page.inputValue("#pgn"), /\[Event "Club"]/);
    await paste(page, "f5");
    await holds(page, 5);
    await press(page, "Copy or paste");
    await page.keyboard.press("Control+V");
    await holds(page, 13);
    assert.deepEqual(await names(page), ["Ann", "Bob"]);
  }));
