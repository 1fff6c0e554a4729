// Tests the Editor view: creating, editing, testing, fetching and storing bots.

import assert from "node:assert/strict";
import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import path from "node:path";
import { after, test } from "node:test";

import { codeBox, codeOf, fieldKind, selectedCode, setCode } from "./code.mjs";
import { Site, audit, cell, drop, open, press, says, seat } from "./site.mjs";

const python = (body) => `def move(board, me):\n    ${body}\n`;
const FIRST = python("return legal_moves(board, me)[0]");
const LAST = python("return legal_moves(board, me)[-1]");
const PASSER = "function t1move(board, side) {\n  return 0;\n}\n";

const served = await Site.start();
const written = await Site.written(({ folder }) => {
  writeFileSync(path.join(folder, "t1.js"), PASSER);
  return ["t1.js"];
});

/** A mock of another team's web server, from which the editor fetches bots. */
const mock = createServer(({ url }, response) => {
  const cors = { "Access-Control-Allow-Origin": "*" };
  if (url === "/t12.js") response.writeHead(200, cors).end(PASSER);
  else if (url === "/page.js") response.writeHead(200, cors).end("<!doctype html>");
  else if (url === "/closed.js") response.end(PASSER);
  else response.writeHead(404, cors).end();
});
await once(mock.listen(0, "127.0.0.1"), "listening");
const MOCK = `http://127.0.0.1:${mock.address().port}/`;

after(async () => {
  mock.close().closeAllConnections();
  await Promise.all([served.stop(), written.stop()]);
});

const notice = (page, text) => page.locator(".notice", { hasText: text }).waitFor();
const listedBots = (page) => page.locator("#players option").allTextContents();

/** Types a file name into the open dialog, submits the dialog, and waits for it to close. */
async function submit(page, name, action) {
  await page.getByLabel("File name").fill(name);
  await page.getByRole("dialog").getByRole("button", { name: action }).click();
  await page.getByRole("dialog").waitFor({ state: "hidden" });
}

async function pasteCode(page, name, source) {
  await open(page, "Editor");
  await press(page, "Paste code");
  await page.getByLabel("The bot’s code").fill(source);
  await submit(page, name, "Add");
}

/** Waits for the editor's running test to end, and returns the verdict. */
async function verdict(page) {
  await page.locator("#test-report[aria-busy=false] .finding").first().waitFor();
  return page.textContent("#verdict");
}

async function download(page) {
  const [file] = await Promise.all([page.waitForEvent("download"), press(page, "Download")]);
  return [file.suggestedFilename(), readFileSync(await file.path(), "utf8")];
}

test("a Python starter passes, and each fault of an edit leads to its line", () =>
  served.visit(async (page) => {
    await open(page, "Editor");
    await press(page, "New bot");
    await audit(page);
    await submit(page, "starter.py", "Create");
    served.run("new", "starter.py");
    const starter = readFileSync(path.join(served.folder, "starter.py"), "utf8");
    assert.equal(await codeOf(page), starter);
    await press(page, "Test");
    assert.match(await verdict(page), /^PASS/);
    await page.getByText(/^No errors in \d+ test situations on 6×6/).waitFor();

    await setCode(page, python("return ("));
    await page.getByText("The code has changed since this test.").waitFor();
    await page.keyboard.press("Control+Enter");
    assert.equal(await verdict(page), "starter.py failed to load.");
    await press(page, "Go to line 2");
    assert.equal(await selectedCode(page), "    return (");

    await setCode(page, `\n${python("return 1 / 0")}`);
    await press(page, "Test");
    assert.match(await verdict(page), /^FAIL/);
    await page.getByRole("button", { name: "Go to line 3" }).first().click();
    assert.equal(await selectedCode(page), "    return 1 / 0");
    await audit(page);
  }));

test("a JavaScript bot's losses are reviewed, and one opens at its mistake", () =>
  written.visit(async (page) => {
    await open(page, "Editor");
    await press(page, "New bot");
    await page.getByRole("radio", { name: "JavaScript" }).check();
    await submit(page, "t34.js", "Create");
    const starter = await codeOf(page);
    await setCode(page, starter.replace("10 * t97value", "-10 * t97value"));
    await press(page, "Test");
    assert.match(await verdict(page), /^FAIL: t34.js/);
    const losses = await page.getByRole("heading", { name: "A loss to" }).allTextContents();
    assert.deepEqual(losses.slice(0, 2), ["A loss to random", "A loss to greedy-random"]);

    const mistake = page.getByRole("button", { name: "Study the mistake" });
    const diagram = await page.locator(".finding", { has: mistake }).first().textContent();
    await mistake.first().click();
    await press(page, "Copy or paste");
    assert.equal(await page.inputValue("#position"), diagram.match(/position: (\S+ [XO])/)[1]);
  }));

test("an edit outlasts a reload, downloads as it stands, and is the text that plays", () =>
  served.visit(async (page) => {
    await pasteCode(page, "kept.py", FIRST);
    await press(page, "Play against it");
    await cell(page, "c2").click();
    await says(page, "White played b2");

    await open(page, "Editor");
    await setCode(page, LAST);
    await page.reload();
    assert.deepEqual(await download(page), ["kept.py", LAST]);
    await open(page, "Play");
    await notice(page, "kept.py was updated");
    await press(page, "Undo");
    await cell(page, "c2").click();
    await says(page, "White played b4");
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
    await notice(page, "new.js was added to the bots");
    await page.reload();
    await seat(page, "White", "new.js");

    await open(page, "Editor");
    await press(page, "Delete");
    await press(page, "Delete it");
    await page.locator("#entry-bots [value='new.js']").waitFor({ state: "detached" });
    await page.reload();
    await codeBox(page).waitFor();
    assert.deepEqual(await listedBots(page), ["t1.js"]);
  }));

test("a bot is fetched from its address, and a failure says what to do", () =>
  written.visit(
    async (page, errors) => {
      await open(page, "Editor");
      await press(page, "From an address");
      const fetchFrom = async (address) => {
        await page.getByLabel("The address of").fill(address);
        await press(page, "Fetch");
      };
      for (const [address, reason] of [
        ["t12.js", "The address must start with https://"],
        [`${MOCK}missing.js`, "gave error 404"],
        [`${MOCK}page.js`, "That is a web page"],
        [`${MOCK}closed.js`, "Download the file yourself"],
      ]) {
        await fetchFrom(address);
        await page.getByRole("dialog").getByText(reason).waitFor();
      }
      await fetchFrom(`${MOCK}t12.js`);
      await notice(page, "t12.js was added to the bots");
      assert.equal(await codeOf(page), PASSER);
      for (const error of errors.splice(0)) assert.match(error, /Failed to load resource|CORS/);
    },
    { allowed: [MOCK] },
  ));

test("a file overwrites neither the site's script nor what was written on the page", () =>
  written.visit(async (page) => {
    await open(page, "Editor");
    assert.deepEqual(await download(page), ["t1.js", PASSER]);
    assert.equal(await codeBox(page).isEditable(), false);
    await drop(page, "t1.js", `// Dropped.\n${PASSER}`);
    await notice(page, "t1-yours.js was added");

    await page.selectOption("#players", "t1.js");
    await press(page, "Copy to edit");
    await submit(page, "t2.js", "Copy");
    await notice(page, "t2.js was added");
    await setCode(page, "// An evening's work.");
    const chooser = page.waitForEvent("filechooser");
    await press(page, "Open a file");
    const file = { name: "t2.js", mimeType: "text/javascript", buffer: Buffer.from(PASSER) };
    await (await chooser).setFiles(file);
    await notice(page, "was saved as t2-edited.js");
    await page.selectOption("#players", "t2-edited.js");
    assert.equal(await codeOf(page), "// An evening's work.");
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
    assert.deepEqual(await download(page), ["unsaved.py", FIRST]);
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
