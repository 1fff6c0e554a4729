// Tests bots that are dropped on the page as files, including bots that fail.

import assert from "node:assert/strict";
import { after, test } from "node:test";

import { Site, audit, cell, chooseBoard, drop, holds, notice, open } from "./site.mjs";
import { press, says, seat } from "./site.mjs";

const site = await Site.start();
after(() => site.stop());

const python = (body) => `def move(board, me):\n    ${body}\n`;

test("a dropped bot joins the bots, and dropping it again replaces it", () =>
  site.visit(async (page) => {
    await drop(page, "mine.py", python("return legal_moves(board, me)[0]"));
    await notice(page, "mine.py was added to the bots");
    await seat(page, "White", "mine.py");
    await cell(page, "c2").click();
    await says(page, "White played b2");

    await drop(page, "mine.py", python("return legal_moves(board, me)[-1]"));
    await notice(page, "mine.py was updated");
    await press(page, "Undo");
    await cell(page, "c2").click();
    await says(page, "White played b4");
    assert.equal(await page.locator("#player-1 option[value='mine.py']").count(), 1);
  }));

test("a broken file is reported with its line", () =>
  site.visit(async (page) => {
    await drop(page, "broken.py", python("return ("));
    await notice(page, /broken.py failed to load.*line 2/);
    await drop(page, "broken.js", "\n\nfunction t1move(board, side) { return }}");
    await notice(page, /broken.js failed to load.*line 3/);
    await audit(page);
  }));

test("on hex a bot's illegal move counts as a pass, and the page says why", () =>
  site.visit(async (page) => {
    await drop(page, "t1.js", "function t1move(board, side) { return 55; }");
    await notice(page, "It plays Hex");
    await chooseBoard(page, "Hex");
    await seat(page, "White", "");
    await seat(page, "Black", "t1.js");
    await says(page, /illegal move counts as a pass: t1.js, line 1: it played 55, which is taken/);
    await page.locator(".playable").first().click();
    await says(page, "t1.js made 2 illegal moves");
    await page.reload();
    await page
      .getByRole("button", { name: /^1 illegal, Black, t1.js, line 1: it played 55/ })
      .click();
    await says(page, /illegal move counts as a pass: t1.js, line 1: it played 55/);
  }));

test("a forfeit shows its reason, and markup in a name or a message stays text", () =>
  site.visit(async (page) => {
    const [name, markup] = ["<img src=x>.py", "<marquee>boom</marquee>"];
    await drop(page, name, python(`print("${markup}"); raise ValueError("${markup}")`));
    await notice(page, `${name} was added`);
    await seat(page, "Black", name);
    await press(page, "Play");
    await says(page, `${name} forfeits`);
    await says(page, `ValueError: ${markup}`);
    await audit(page);

    await open(page, "Tournament");
    await page.locator("#entry-bots input[value=stable]").uncheck();
    await page.getByRole("checkbox", { name }).check();
    await press(page, "Play 10 games");
    await page
      .locator("#games button", { hasText: `ValueError: ${markup}` })
      .first()
      .click();
    await says(page, `${name} forfeits`);
    assert.equal(await page.locator("main img, marquee").count(), 0);
  }));

test("a bot that never answers freezes neither its own page nor another", () =>
  site.visit(async (page) => {
    await drop(page, "slow.py", python("__import__('time').sleep(600)"));
    await notice(page, "slow.py was added");
    await seat(page, "White", "slow.py");
    await cell(page, "c2").click();
    await says(page, "slow.py is thinking");
    await site.visit(async (other) => {
      await cell(other, "c2").click();
      await holds(other, 6);
    });
    await press(page, "Undo");
    await says(page, "Your move");
  }));
