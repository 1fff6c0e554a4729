// Tests links to a game and a position in the Study view.

import assert from "node:assert/strict";
import { after, test } from "node:test";

import { Site, cell, chooseBoard, discs, holds, paste, press, says } from "./site.mjs";

const site = await Site.written();
after(() => site.stop());

async function link(page) {
  await press(page, "Copy or paste");
  return page.inputValue("#link");
}

/** Opens a link in a fresh browser context, like a visitor who has never seen the game. */
const follow = (address, work) => site.visit(work, { view: new URL(address).hash.slice(1) });

test("a link holds the whole game, and the position on show", () =>
  site.visit(async (page) => {
    await paste(page, "f5d6c3d3");
    await holds(page, 8);
    await page.getByRole("button", { name: "2 d6" }).click();
    const address = await link(page);
    assert.equal(address, `${site.address}#study?game=8x8&moves=f5d6c3d3&at=2`);
    await follow(address, async (other) => {
      assert.equal(await discs(other), await discs(page));
      assert.equal(await other.locator("#moves li").count(), 4);
    });
  }));

test("a link to a game on hex holds its start and its passes", () =>
  site.visit(async (page) => {
    await chooseBoard(page, "Hex");
    await press(page, "Pass");
    await page.locator("#moves li").nth(1).waitFor();
    await follow(await link(page), async (other) => {
      assert.equal(await discs(other), await discs(page));
      assert.match(await other.textContent("#moves li"), /pass/);
    });
  }));

test("once another move is tried, the address names no game and a reload keeps the move", () =>
  follow(`${site.address}#study?game=8x8&moves=f5`, async (page) => {
    await cell(page, "f6").click();
    await holds(page, 6);
    assert.equal(page.url(), `${site.address}#study`);
    await page.reload();
    await holds(page, 6);
  }));

test("a broken link says what is wrong, and the page goes on", () =>
  site.visit(async (page) => {
    for (const [hash, reason] of [
      ["study?moves=f5", "The link does not say which board"],
      ["study?game=9x9", "9x9"],
      ["study?game=8x8&moves=f5a1", "Move 2, a1, flips no discs"],
      ["study?game=8x8&moves=f5&at=2", "There is no move 2 in a game of 1 move"],
      ["results?game=0", "This site has no published results"],
    ]) {
      await page.goto(`${site.address}#${hash}`);
      await page.locator(".notice", { hasText: reason }).waitFor();
    }
    await says(page, "Your move");
  }));

test("a pasted link opens its game, whichever site it is from, or says that it has none", () =>
  site.visit(async (page) => {
    await paste(page, `${site.address}#study?game=8x8&moves=f5d6c3d3&at=2`);
    await says(page, "White played d6");
    await paste(page, " https://example.org/team/#study?game=6x6&moves=c2\n");
    await says(page, "Black played c2");
    await paste(page, "https://example.org/");
    await page.getByText("This link does not hold a game.").waitFor();
    await paste(page, `${site.address}#about`);
    await page.getByRole("heading", { name: "The three games" }).waitFor();
  }));
