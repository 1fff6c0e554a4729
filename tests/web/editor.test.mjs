// Tests the Editor view's files: creating, naming, editing and storing bots, also in two tabs.

import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import { after, test } from "node:test";

import { codeBox, codeOf, fieldKind, setCode } from "./code.mjs";
import { openTab, pasteCode, runTest, submit } from "./editor.mjs";
import {
  Site,
  audit,
  cell,
  chooseBoard,
  download,
  drop,
  holds,
  names,
  newTab,
  notice,
  open,
  press,
  says,
  seat,
} from "./site.mjs";

const python = (body) => `def move(board, me):\n    ${body}\n`;
const FIRST = python("return legal_moves(board, me)[0]");
const LAST = python("return legal_moves(board, me)[-1]");
const PASSER = "function t1move(board, side) {\n  return 0;\n}\n";

const served = await Site.start();
const written = await Site.written(({ folder }) => {
  writeFileSync(path.join(folder, "t1.js"), PASSER);
  return ["t1.js"];
});
after(() => Promise.all([served.stop(), written.stop()]));

const listedBots = (page) => page.locator("#players option").allTextContents();
const showsBot = (page, name) =>
  page.waitForFunction((name) => document.getElementById("players").value === name, name);

/** Plays c2 against a bot in the Play view, and waits for the status to show `reply`. */
async function playAgainst(page, bot, reply) {
  await open(page, "Play");
  await seat(page, "White", bot);
  await cell(page, "c2").click();
  await says(page, reply);
}

test("a new bot takes its language's extension, keeps a typed name, and gets the focus", () =>
  served.visit(async (page) => {
    await open(page, "Editor");
    await press(page, "New bot");
    await audit(page);
    await page.getByLabel("File name").fill("mybot");
    await page.getByRole("radio", { name: "JavaScript" }).check();
    assert.equal(await page.getByLabel("File name").inputValue(), "mybot.js");
    await page.getByRole("radio", { name: "Python" }).check();
    await submit(page, "mybot", "Create");
    assert.deepEqual(await listedBots(page), ["mybot.py"]);
    await fieldKind(page);
    await codeBox(page).and(page.locator(":focus")).waitFor();
    served.run("new", "mybot.py");
    assert.equal(await codeOf(page), readFileSync(path.join(served.folder, "mybot.py"), "utf8"));
  }));

test("pasted code outlasts a click outside its dialog, and Escape", () =>
  served.visit(async (page) => {
    await open(page, "Editor");
    await press(page, "Paste code");
    await page.getByLabel("The bot’s code").fill(FIRST);
    await page.mouse.click(2, 2);
    assert.equal(await page.getByRole("dialog").count(), 1);
    await page.keyboard.press("Escape");
    await press(page, "Paste code");
    await submit(page, "pasted.py", "Add");
    assert.equal(await codeOf(page), FIRST);
  }));

test("the saved code plays, although it was never tested and its tab was closed", () =>
  served.visit(async (page, errors) => {
    await pasteCode(page, "kept.py", FIRST);
    await playAgainst(page, "kept.py", "White played b2");

    await open(page, "Editor");
    await setCode(page, LAST);
    await page.goto("about:blank");
    const later = await newTab(page, served.address, errors);
    await playAgainst(later, "kept.py", "White played b4");
    await open(later, "Editor");
    assert.deepEqual(await download(later, "Download"), ["kept.py", LAST]);
  }));

test("code that does not load forfeits with its line, and earlier code never plays for it", () =>
  served.visit(async (page) => {
    await drop(page, "spoilt.py", FIRST);
    await notice(page, "spoilt.py was added");
    await open(page, "Editor");
    await setCode(page, python("return ("));
    await press(page, "Play against it");
    await page.getByText("spoilt.py failed to load.").waitFor();
    await playAgainst(page, "spoilt.py", "spoilt.py, line 2: SyntaxError");
  }));

test("the notice that a file does not load goes when the file is mended", () =>
  served.visit(async (page) => {
    await drop(page, "mended.py", python("return ("));
    await notice(page, "mended.py failed to load");
    await open(page, "Editor");
    await setCode(page, FIRST);
    assert.equal(await page.locator(".notice").count(), 0);
  }));

test("a second tab follows an edit and a renaming, and outdates its verdict", () =>
  served.visit(async (page, errors) => {
    await pasteCode(page, "another.js", PASSER);
    await pasteCode(page, "twice.js", PASSER);
    await runTest(page);
    const second = await newTab(page, `${served.address}#editor`, errors);
    await second.selectOption("#players", "twice.js");
    await setCode(second, `// Edited.\n${PASSER}`);
    await page.getByText("The code has changed since this test.").waitFor();
    assert.equal(await codeOf(page), `// Edited.\n${PASSER}`);

    await press(second, "Rename");
    await submit(second, "zebra", "Rename");
    await showsBot(page, "zebra.js");
    await openTab(page, "Versions");
    await page.getByRole("button", { name: "Restore version 1" }).waitFor();
  }));

test("a deleted bot leaves the server at once, and its name is free again", () =>
  served.visit(async (page) => {
    await pasteCode(page, "gone.py", FIRST);
    await page.reload();
    await press(page, "Delete");
    await press(page, "Delete it");
    await page.locator("#entry-bots [value='gone.py']").waitFor({ state: "detached" });
    await pasteCode(page, "gone.py", LAST);
    assert.equal(await codeOf(page), LAST);
  }));

test("a bot whose turn it is gets its edited code before it is asked", () =>
  served.visit(async (page) => {
    await pasteCode(page, "waiting.py", FIRST);
    await open(page, "Play");
    await page.route("**/api/move", () => {});
    await seat(page, "White", "waiting.py");
    await Promise.all([page.waitForRequest("**/api/move"), cell(page, "c2").click()]);
    await open(page, "Editor");
    await setCode(page, LAST);
    const methods = [];
    page.on("request", (it) => /api\/(move|bots\/)/.test(it.url()) && methods.push(it.method()));
    await Promise.all([page.waitForRequest("**/api/move"), open(page, "Play")]);
    assert.equal(methods[0], "PUT");
  }));

test("a cut connection is not blamed on the file", () =>
  served.visit(async (page, errors) => {
    await page.route("**/api/bots/*", (route) => route.abort());
    await drop(page, "sound.py", FIRST);
    await notice(page, "The page could not add sound.py. The server does not answer.");
    assert.ok(errors.splice(0).every((error) => error.includes("ERR_FAILED")));
  }));

test("a bot that is renamed plays under its new name, until it is deleted", () =>
  written.visit(async (page) => {
    await pasteCode(page, "old.js", PASSER);
    await press(page, "Rename");
    await submit(page, "new.js", "Rename");
    await open(page, "Play");
    await page.reload();
    await seat(page, "White", "new.js");

    await open(page, "Editor");
    await press(page, "Delete");
    await press(page, "Delete it");
    await open(page, "Tournament");
    await page.locator("#entry-bots [value='new.js']").waitFor({ state: "detached" });
    await open(page, "Editor");
    await page.reload();
    await codeBox(page).waitFor();
    assert.deepEqual(await listedBots(page), ["t1.js"]);
  }));

test("a bot that is renamed keeps its seat on every board", () =>
  served.visit(async (page) => {
    await pasteCode(page, "seated.py", FIRST);
    await open(page, "Play");
    for (const board of ["8×8", "6×6"]) {
      await chooseBoard(page, board);
      await seat(page, "White", "seated.py");
    }
    await open(page, "Editor");
    await press(page, "Rename");
    await submit(page, "renamed.py", "Rename");
    await showsBot(page, "renamed.py");
    await open(page, "Play");
    await page.locator(".who b", { hasText: "renamed.py" }).waitFor();
    for (const board of ["6×6", "8×8"]) {
      await chooseBoard(page, board);
      await page.locator(".playable").first().click();
      await holds(page, 6);
      assert.deepEqual(await names(page), ["You", "renamed.py"]);
    }
  }));

test("a game goes on with another player after its bot is deleted", () =>
  written.visit(async (page) => {
    await pasteCode(page, "gone.js", PASSER);
    await press(page, "Play against it");
    await says(page, "Your move");
    await open(page, "Editor");
    await press(page, "Delete");
    await press(page, "Delete it");
    await open(page, "Play");
    await page.locator(".playable").first().click();
    await says(page, "gone.js was removed from the bots. Choose another player for White.");
    await seat(page, "White", "house");
    await holds(page, 12);
  }));

test("a bot with the name of the site's script hides neither in the Editor nor in Play", () =>
  written.visit(async (page) => {
    await drop(page, "t1.js", "function t1move() { throw new Error('my own'); }");
    await notice(page, "t1.js was added to the bots as t1-yours.js");
    await page.reload();
    await seat(page, "White", "t1.js");
    await seat(page, "Black", "t1-yours.js");
    await press(page, "Play");
    await says(page, "my own");

    await open(page, "Editor");
    await page.getByText("yours plays as t1-yours.js").waitFor();
    assert.deepEqual(await listedBots(page), ["t1.js", "t1.js"]);
    await page.selectOption("#players", { index: 1 });
    assert.deepEqual(await download(page, "Download"), ["t1.js", PASSER]);
    assert.equal(await codeBox(page).isEditable(), false);
  }));

test("a file that replaces a bot keeps that bot's code as a version", () =>
  written.visit(async (page) => {
    await open(page, "Editor");
    await press(page, "Copy to edit");
    await submit(page, "t2.js", "Copy");
    await setCode(page, "// An evening's work.");
    const chooser = page.waitForEvent("filechooser");
    await press(page, "Open a file");
    const file = { name: "t2.js", mimeType: "text/javascript", buffer: Buffer.from(PASSER) };
    await (await chooser).setFiles(file);
    await notice(page, "Its earlier code is kept in the Editor, as version 1.");
    assert.equal(await codeOf(page), PASSER);
    await openTab(page, "Versions");
    await press(page, "Restore version 1");
    await page.getByRole("button", { name: "Restore version 2" }).waitFor();
    assert.equal(await codeOf(page), "// An evening's work.");
  }));

test("the earlier code that the second release kept beside a draft becomes a version", () =>
  served.visit(async (page) => {
    const stored = { format: 1, text: "draft", loaded: FIRST, isEdited: true };
    await page.evaluate(
      (it) => localStorage.setItem("reversi.player.old.py", it),
      JSON.stringify(stored),
    );
    await page.reload();
    await open(page, "Editor");
    await openTab(page, "Versions");
    await press(page, "Restore version 1");
    await page.getByRole("button", { name: "Restore version 2" }).waitFor();
    assert.equal(await codeOf(page), FIRST);
  }));

test("where the browser's storage is full, the page says so, and the bot still downloads", () =>
  served.visit(async (page) => {
    await page.evaluate(() => {
      Storage.prototype.setItem = () => {
        throw new DOMException("Full", "QuotaExceededError");
      };
    });
    await pasteCode(page, "unsaved.py", FIRST);
    await page.getByText("Not saved. Browser storage is full").waitFor();
    assert.deepEqual(await download(page, "Download"), ["unsaved.py", FIRST]);
  }));

test("Enter and Tab indent, and Tab leaves the code after Escape", () =>
  served.visit(async (page) => {
    await pasteCode(page, "typed.py", "if a:");
    await fieldKind(page);
    await codeBox(page).focus();
    for (const key of ["End", "Enter", "b", "Enter", "Shift+Tab", "c", "Enter", "Tab", "d"]) {
      await page.keyboard.press(key);
    }
    await page.keyboard.press("Escape");
    await page.keyboard.press("Tab");
    assert.equal(await codeOf(page), "if a:\n    b\nc\n    d");
    assert.equal(await page.textContent(":focus"), "Test");
  }));
