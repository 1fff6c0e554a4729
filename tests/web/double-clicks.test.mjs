// Tests that a double click counts as one click, except on controls that are made to be repeated.

import assert from "node:assert/strict";
import { after, test } from "node:test";

import { Site, cell, holds, library, moves, open, paste, press, says, seat } from "./site.mjs";
import { finished } from "./tournaments.mjs";

const site = await Site.start();
after(() => site.stop());

const button = (page, name) => page.getByRole("button", { name, exact: true });

/** Double-clicks a control. The second click comes after `between()`, and in the same place. */
async function doubleClick(control, between) {
  const { mouse } = control.page();
  await control.click();
  await between();
  await mouse.down({ clickCount: 2 });
  await mouse.up({ clickCount: 2 });
}

test("a double click on “Study this game” does not also play from here", () =>
  site.visit(async (page) => {
    await cell(page, "c2").click();
    await holds(page, 6);
    await press(page, "Undo");
    await doubleClick(button(page, "Study this game"), async () => {
      await button(page, "Play from here").hover();
    });
    await library(page);
    await open(page, "Play");
    await button(page, "Study this game").waitFor();
    assert.equal((await moves(page)).length, 2);
  }));

test("neither a double click on Delete nor a held Enter key undoes the deletion", () =>
  site.visit(async (page) => {
    await cell(page, "c2").click();
    await holds(page, 6);
    await library(page);
    const undo = button(page, "Undo: You against house");
    await doubleClick(button(page, "Delete: You against house"), () => undo.waitFor());
    await page.keyboard.down("Enter");
    await button(page, "Delete: You against house").waitFor();
    await page.keyboard.down("Enter");
    await page.keyboard.up("Enter");
    await open(page, "Play");
    assert.equal((await library(page)).length, 1);
  }));

test("a double click on Play starts one tournament", () =>
  site.visit(async (page) => {
    await open(page, "Tournament");
    const starts = [];
    page.on("request", (it) => it.url().endsWith("api/tournaments") && starts.push(it));
    await button(page, "Play 10 games").dblclick();
    await finished(page);
    assert.equal(starts.length, 1);
  }));

test("a double click leaves open the dialog that it opens, and places no disc behind it", () =>
  site.visit(async (page) => {
    await seat(page, "White", "");
    await doubleClick(button(page, "Rules"), () => page.getByRole("dialog").waitFor());
    assert.ok(await page.getByRole("dialog").isVisible());
    await page.mouse.click(5, 5);
    await press(page, "Rules");
    await doubleClick(button(page, "Close"), () => cell(page, "c2").hover());
    await cell(page, "b3").click();
    await page.locator("#moves li").first().waitFor();
    await press(page, "Hint");
    await says(page, "Hint:");
    assert.deepEqual(await moves(page), ["b3"]);
  }));

test("quick clicks on a stepping button, on the board and on a word all count", () =>
  site.visit(async (page) => {
    await paste(page, "f5d6c3d3");
    await holds(page, 8);
    await press(page, "Values");
    await doubleClick(button(page, "Back"), () => button(page, "Back").hover());
    await holds(page, 6);
    await doubleClick(cell(page, "c3"), () => holds(page, 7).then(() => cell(page, "d3").hover()));
    await holds(page, 8);
    await doubleClick(page.locator("h1 span"), () => {});
    assert.equal(await page.evaluate(() => getSelection().toString().trim()), "reversi");
  }));
