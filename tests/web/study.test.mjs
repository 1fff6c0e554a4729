// Tests the Study view: move values, the graph, the summary and trying other moves.

import assert from "node:assert/strict";
import { after, test } from "node:test";

import {
  Site,
  audit,
  cell,
  chooseBoard,
  discs,
  ignoreFailedRequests,
  holds,
  moves,
} from "./site.mjs";
import { library, open, paste, press, says, seat } from "./site.mjs";

const site = await Site.start();
after(() => site.stop());

/** Black's a1 flips only b1. White then has no move, and Black's f6 fills the board, 36 to 0. */
const ENDGAME = "-OXXXX XXXXXX XXXXXX XXXXXX XXXXXX XXXXO- X";

test("values are exact where the game is solved, and estimates before", () =>
  site.visit(async (page) => {
    await open(page, "Study");
    await page.getByRole("gridcell", { name: /^c2, \S+ estimate, legal/ }).waitFor();
    assert.ok(await cell(page, "c2").getByText("estimate").isVisible());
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
    await page.getByText("Copied the transcript.").waitFor();
    assert.equal(await page.evaluate(() => navigator.clipboard.readText()), "f5f6");
    await press(page, "Close");
    await press(page, "Back to the game");
    assert.equal(await page.locator("#moves li").count(), 4);
  }));

test("a paste that is no game says which move is wrong", () =>
  site.visit(async (page, errors) => {
    await paste(page, "c2 a1");
    await page.getByText("Move 2, a1, flips no discs on 6x6.").waitFor();
    ignoreFailedRequests(errors);
  }));

/** Position 34 of the French federation's test suite, whose moves have published values. */
const FFO_34 = "-------------O-O-OOOOOOOOOOOOXOOOXXOOOXO-XXXOXOO--XXXOXO--OXXXXO X";
/** Position 45 of that suite, with 24 empty cells. */
const LONG_ENDING = "---XXXX-X-XXXO--XXOXOO--XXXOXO--XXOXXO---OXXXOO-O-OOOO------OO-- X";
/** A game of 2024 from WTHOR, which Black lost 31 to 33 by playing h3. */
const CLOSE_GAME =
  "f5d6c3d3c4f4c5b3c2e6c6b4b5d2e3a6c1g4f6f3e2e1d1b1g5f1g2c7b6a5c8f2g3d7e7f8d8g6f7g8h6h5h4h1a4a3" +
  "g1h2h3h7a1e8h8g7b2a2b7b8a7a8";

const values = (page) =>
  page.$$eval(".valued", (cells) =>
    Object.fromEntries(cells.map((it) => [it.dataset.key, it.ariaLabel.split(", ")[1]])),
  );

test("left alone, the values become exact and the best line is shown", () =>
  site.visit(async (page) => {
    await paste(page, FFO_34);
    await page.locator("#outlook[aria-busy=false]", { hasText: "White wins by 2" }).waitFor();
    const found = await values(page);
    assert.deepEqual([found.c2, found.d2, found.b8], ["−2 exact", "−6 exact", "−26 exact"]);
    assert.equal(await page.locator(".best").getAttribute("data-key"), "c2");
    assert.match(await page.textContent("#outlook"), /Best moves: c2( \w+){19}/);
  }));

test("the values of a long ending are shown as probable before they are exact", () =>
  site.visit(async (page) => {
    await paste(page, LONG_ENDING);
    await page.locator("#outlook", { hasText: /^(Probably|Almost certainly): / }).waitFor();
    assert.match(Object.values(await values(page))[0], /^\S+ probably$/);
  }));

test("the summary leads to the move that lost, and its words agree with the board", () =>
  site.visit(async (page) => {
    await paste(page, CLOSE_GAME);
    await press(page, "Black lost the game at move 49, h3.");
    await says(
      page,
      /^Black to move.*h3, which gives away 4 discs, and turns a win into a loss: \w+ was best/,
    );
    const [, best] = (await page.textContent("#status")).match(/(\w+) was best/);
    assert.match(await page.textContent("#summary"), /Black gave away .*White gave away /);
    await audit(page);
    const found = await values(page);
    assert.deepEqual([found[best], found.h3], ["+2 exact", "−2 exact"]);
  }));

test("what is known is sent along when another line is tried", () =>
  site.visit(async (page) => {
    await paste(page, "f5d6c3");
    await page.getByRole("gridcell", { name: /^d3, \S+ estimate/ }).waitFor();
    await page.evaluate(() => {
      const plain = fetch;
      globalThis.fetch = async (address, options) => {
        const asked = address === "api/study" && JSON.parse(await options.body.text());
        if (asked?.moves?.length === 4) globalThis.known ??= asked.known;
        return plain(address, options);
      };
    });
    await cell(page, "d3").click();
    const known = await (await page.waitForFunction(() => globalThis.known)).jsonValue();
    const isKnown = known.map(({ nodes }) => nodes > 0);
    assert.deepEqual(isKnown, [true, true, true, true, false]);
  }));

test("moves that are tried at the end of an unfinished game are not the game", () =>
  site.visit(async (page) => {
    await paste(page, "f5d6");
    await holds(page, 6);
    await cell(page, "c3").click();
    await press(page, "Back to the game");
    assert.deepEqual(await moves(page), ["f5", "d6"]);
  }));

test("a forced pass has no number", () =>
  site.visit(async (page) => {
    await paste(page, "d3 c3 b3 b2 f5 a3 a1 c1 e3");
    await page.getByRole("button", { name: "pass, Black, forced" }).waitFor();
    await page.getByRole("button", { name: /^9 e3, White/ }).waitFor();
  }));

test("after a paste, Study follows Play again once that goes on", () =>
  site.visit(async (page) => {
    await paste(page, "f5d6c3");
    await holds(page, 7);
    await open(page, "Play");
    await cell(page, "c2").click();
    await holds(page, 6);
    await open(page, "Study");
    await page.getByRole("button", { name: "Play from here" }).waitFor();
    assert.equal((await moves(page))[0], "c2");
  }));

test("a hex position that is copied after a pass keeps the pass", () =>
  site.visit(async (page) => {
    await seat(page, "White", "");
    await chooseBoard(page, "Hex");
    await press(page, "Pass");
    await says(page, "Black passed");
    await press(page, "Copy or paste");
    const text = await page.inputValue("#position");
    assert.equal(text, `${await discs(page)} X pass`);
    await paste(page, text);
    await page.getByRole("button", { name: "Play from here" }).waitFor();
    await says(page, "Passing now ends the game");
  }));

test("on a phone a worst move's link shows the board before the move, ready to play again", () =>
  site.visit(
    async (page) => {
      await paste(page, "e6f4e3f6g5d6e7f5c5");
      const link = page.locator("#summary").getByRole("button", { name: "8 f5" });
      await link.evaluate((it) => it.scrollIntoView());
      await link.click();
      await says(page, /^White to moveHere White played f5, which gives away/);
      assert.ok((await page.locator("#board").boundingBox()).y >= 0);
      await press(page, "Play from here");
      await says(page, "Your move");
      assert.equal(await page.inputValue("#player-1"), "");
    },
    { viewport: { width: 390, height: 720 } },
  ));

test("a pasted position stays in Study when Play changes boards, and is in the library", () =>
  site.visit(async (page) => {
    await cell(page, "c2").click();
    await holds(page, 6);
    await paste(page, FFO_34);
    await says(page, "Black to move");
    await cell(page, "b8").click();
    await says(page, "Black played b8");
    for (const board of ["Hex", "6×6"]) {
      await open(page, "Play");
      await chooseBoard(page, board);
      await page.reload();
      await open(page, "Study");
      await page.getByRole("button", { name: "Play from here" }).waitFor();
      assert.deepEqual(await moves(page), ["b8"]);
    }
    assert.deepEqual(await library(page), [
      "A position with Black to move: 8×8 · 16 black and 28 white",
      "You against house: 6×6 · Unfinished after 2 moves",
    ]);
    await press(page, "Open: A position with Black to move");
    await holds(page, 44);
    assert.equal(`${await discs(page)} X`, FFO_34);
  }));

test("a paste of nothing but comments or tags leaves the studied game", () =>
  site.visit(async (page, errors) => {
    await paste(page, "f5d6");
    await holds(page, 6);
    for (const text of ["# nice", "{nice}", '[Event "Club"]', "(;GM[2]C[nice])"]) {
      await paste(page, text);
      await page.locator("#copy-paste-status", { hasText: /no games|no moves/i }).waitFor();
      await press(page, "Close");
      assert.deepEqual(await moves(page), ["f5", "d6"]);
    }
    ignoreFailedRequests(errors);
  }));
