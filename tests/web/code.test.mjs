// Tests the code field by itself: CodeMirror, the text area that stands in for it, and the change
// from one to the other.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import path from "node:path";
import { after, describe, test } from "node:test";
import { runInNewContext } from "node:vm";

import { javascriptHelpers, pythonHelpers } from "../../engine/editor/tools/helpers.js";
import { codeBox, codeOf, fieldKind, markedLines, selectedCode, setCode } from "./code.mjs";
import { Site, audit, drop, ignoreFailedRequests, open } from "./site.mjs";

const PLUGINS = path.join(import.meta.dirname, "../../plugins");
const BUNDLE = "**/codemirror.js";
const PHONE = { viewport: { width: 390, height: 720 }, hasTouch: true, isMobile: true };
const PYTHON = "def move(board, me):\n    best = None\n    return best\n";
const LONG = Array.from({ length: 3000 }, (_, index) => `x${index + 1} = 0`).join("\n");
const error = (line) => ({ line, severity: "error", message: "<b>wrong</b>" });

const served = await Site.start();
const inChromium = await Site.written();
const inFirefox = await Site.written(() => [], { browser: "Firefox" });
after(() => Promise.all([served, inChromium, inFirefox].map((site) => site.stop())));

/**
 * Puts a code field and a button after the About text. The page's `field` is the `CodeField`, and
 * its `edits` has each text that the field has reported.
 */
const addField = (page, name, text) =>
  page.evaluate(
    async ([name, text]) => {
      const load = (file) => import(new URL(`js/${file}`, document.baseURI).href);
      const [{ html }, { CodeField }] = [await load("dom.js"), await load("editor/code.js")];
      const parent = html("div", { class: "code" });
      parent.style.height = "400px";
      document.querySelector("#editor-view .code").remove();
      document.querySelector("#about-view").replaceChildren(parent, html("button", {}, "After"));
      globalThis.edits = [];
      globalThis.field = new CodeField(parent, (text) => globalThis.edits.push(text));
      globalThis.field.open(name, text, true);
    },
    [name, text],
  );

const call = (page, method, ...values) =>
  page.evaluate(([method, values]) => globalThis.field[method](...values), [method, values]);
const edits = (page) => page.evaluate(() => globalThis.edits);
const messages = (page) => page.locator(".line-messages p").allTextContents();
const scrollTop = (page) => page.$eval(".code :is(textarea, .cm-scroller)", (it) => it.scrollTop);

async function keys(page, ...names) {
  for (const name of names) await page.keyboard.press(name);
}

/** Presses a key in the list of completions. A new list ignores keys for its first 75 ms. */
async function accept(page, key) {
  await page.locator(".cm-tooltip-autocomplete:not(.cm-tooltip-autocomplete-disabled)").waitFor();
  await page.evaluate(() => new Promise((resolve) => setTimeout(resolve, 100)));
  await keys(page, key);
}

/** Runs `work` with a focused field that shows a Python file. */
const withField = (site, kind, work, options) =>
  site.visit(
    async (page) => {
      // A program that was built without the bundle serves an empty module.
      const empty = { contentType: "text/javascript", body: "" };
      if (kind === "plain") await page.route(BUNDLE, (route) => route.fulfill(empty));
      await addField(page, "a.py", PYTHON);
      assert.equal(await fieldKind(page), kind);
      await call(page, "focus");
      await work(page);
    },
    { view: "about", ...options },
  );

for (const [title, site, kind] of [
  ["CodeMirror under serve", served, "codemirror"],
  ["CodeMirror in a static site in Firefox", inFirefox, "codemirror"],
  ["the text area", inChromium, "plain"],
]) {
  describe(title, () => {
    test("the keys indent by the file's own unit, and Tab leaves after Escape", () =>
      withField(site, kind, async (page) => {
        for (const [name, start, unit] of [
          ["a.py", "if a:", "    "],
          ["a.py", "if a:\n\tz\nif a:", "\t"],
          ["a.py", `${LONG}\nif a:`, "    "],
          ["a.js", "/**\n * A.\n */\nif (a) {\n   z;\n}\nif (a) {", "   "],
        ]) {
          await call(page, "open", name, start, true);
          await keys(page, "Control+End", "Enter", "1", "Enter", "Tab", "2", "Control+Enter");
          assert.equal(await codeOf(page), `${start}\n${unit}1\n${unit}${unit}2`);
          await keys(page, "Shift+Tab");
          assert.equal((await edits(page)).at(-1), `${start}\n${unit}1\n${unit}2`);
        }
        await keys(page, "Shift+Home", "Escape", "Tab");
        assert.equal(await page.textContent(":focus"), "After");

        await call(page, "open", "a.py", PYTHON, false);
        await call(page, "focus");
        await keys(page, "x", "Enter", "Delete", "Tab");
        assert.equal(await page.textContent(":focus"), "After");
        assert.equal(await codeOf(page), PYTHON);
      }));

    test("only edits are reported, and undo stays within the open file", () =>
      withField(site, kind, async (page) => {
        await setCode(page, "old = 1");
        await call(page, "open", "b.py", "a = 1\r\nb = 2\r\n", true);
        await keys(page, "Control+z");
        await call(page, "refresh", "a = 1\r\nb = 3\r\n");
        assert.deepEqual(await edits(page), ["old = 1"]);

        await call(page, "replace", "c = 4\r\n");
        assert.equal((await edits(page)).at(-1), "c = 4\n");
        await keys(page, "Control+z");
        assert.equal(await codeOf(page), "a = 1\nb = 3\n");
        assert.equal((await edits(page)).at(-1), "a = 1\nb = 3\n");
      }));

    test("a line of a long file is selected, and stays on screen through a refresh", () =>
      withField(site, kind, async (page) => {
        await call(page, "open", "long.py", LONG, true);
        await call(page, "selectLine", 2000);
        const isAtLine = () =>
          page.waitForFunction(() => {
            const box = document.querySelector(".code :is(textarea, .cm-scroller)");
            return Math.abs(box.scrollTop + box.clientHeight / 2 - 2000 * 19) < 40;
          });
        await isAtLine();
        await call(page, "refresh", LONG.replace("x1 ", "y1 ").replace("x3000", "y3000"));
        assert.equal(await selectedCode(page), "x2000 = 0");
        await isAtLine();
        await call(page, "selectLine", 9999);
        assert.equal(await selectedCode(page), "y3000 = 0");
      }));

    test("marks follow their lines, and the caret's line shows its messages", () =>
      withField(site, kind, async (page) => {
        await call(page, "mark", [error(3), { line: 2, severity: "warning", message: "odd" }]);
        await keys(page, "Enter", "Enter");
        assert.deepEqual(await markedLines(page), [5]);
        await keys(page, "ArrowDown");
        assert.deepEqual(await messages(page), ["Line 4: odd"]);
        await keys(page, "Shift+ArrowDown", "Delete");
        assert.deepEqual(await markedLines(page), [4]);
        await keys(page, "End", "Enter", "ArrowUp");
        assert.deepEqual(await messages(page), ["Line 4: <b>wrong</b>"]);

        await call(page, "mark", [error(99)]);
        assert.deepEqual(await markedLines(page), [6]);
        await call(page, "open", "b.py", PYTHON, true);
        assert.deepEqual(await markedLines(page), []);
      }));
  });
}

for (const [browser, site] of Object.entries({ Chromium: inChromium, Firefox: inFirefox })) {
  test(`in ${browser}, CodeMirror highlights, matches brackets, comments and searches`, () =>
    withField(site, "codemirror", async (page) => {
      for (const [name, text, keyword, comment] of [
        ["a.py", "def f(x): pass", "def", "#"],
        ["a.js", "function f(x) {}", "function", "//"],
      ]) {
        await call(page, "open", name, text, true);
        const colour = (it) => getComputedStyle(it).color;
        const token = page.locator(".token-keyword", { hasText: keyword });
        assert.notEqual(await token.evaluate(colour), await codeBox(page).evaluate(colour));

        await keys(page, "Control+f");
        await page.keyboard.type("x");
        await keys(page, "Enter", "Escape");
        assert.equal(await selectedCode(page), "x");
        await keys(page, "ArrowLeft");
        await page.locator(".cm-matchingBracket", { hasText: ")" }).waitFor();
        await keys(page, "Control+/");
        assert.equal(await codeOf(page), `${comment} ${text}`);
      }
      // Typing over a keyword must not make the browser break the page's policy on inline styles.
      await call(page, "open", "a.py", "a = 1\ndef f(x): return 'a'\nb = 2", true);
      await call(page, "selectLine", 2);
      await keys(page, "1");
      assert.equal(await codeOf(page), "a = 1\n1\nb = 2");
      // CodeMirror's own styles give this value, so the page's policy has let them through.
      assert.equal(await page.$eval(".cm-scroller", (it) => getComputedStyle(it).display), "flex");
    }));
}

test("the course's helpers are completed with their help, and so are the file's names", () =>
  withField(served, "codemirror", async (page) => {
    const options = () => page.locator(".cm-completionLabel").allTextContents();
    await call(page, "open", "a.py", "least, passes = 1, 2\n", true);
    await keys(page, "Control+End", "l", "e");
    await page.getByRole("listbox").waitFor();
    assert.deepEqual(await options(), ["least", "legal_moves"]);
    await keys(page, "g");
    await page.getByText("Returns every legal move for disc").waitFor();
    await accept(page, "Enter");
    await page.keyboard.type(";pass");
    await accept(page, "Enter");
    assert.equal(await codeOf(page), "least, passes = 1, 2\nlegal_moves;pass\n");

    await call(page, "open", "a.js", "", true);
    await page.keyboard.type("t97a");
    await page.getByText("Counts the discs that a move at target would flip.").waitFor();
    await accept(page, "Tab");
    assert.equal(await codeOf(page), "t97alldirect");
  }));

test("the editor knows every helper that the courses define, with its parameters and help", () => {
  const script = `import inspect, json, reversi_course as course
helpers = [(name, getattr(course, name)) for name in course.__all__]
print(json.dumps([[name, [*inspect.signature(it).parameters], it.__doc__] for name, it in helpers]))`;
  const cwd = path.join(PLUGINS, "python/src");
  assert.deepEqual(
    pythonHelpers().map(({ name, parameters, help }) => [name, parameters, help]),
    JSON.parse(execFileSync("python3", ["-B", "-c", script], { cwd })),
  );

  const globals = {};
  for (const file of ["course.js", "host.js"]) {
    runInNewContext(readFileSync(path.join(PLUGINS, "javascript/src", file), "utf8"), globals);
  }
  runInNewContext("__host.installClock(() => 1, () => 0); __host.installGoal(`most`)", globals);
  // `installGlobals` adds one helper, beside its stand-ins for a browser's globals.
  runInNewContext("__host.installGlobals(Math.random, () => {}, () => ({}))", globals);
  for (const name of ["console", "document", "alert", "window", "self"]) delete globals[name];
  const parametersOf = (value) =>
    String(value)
      .match(/\((.*?)\)/)?.[1]
      .split(", ")
      .filter(Boolean);
  assert.deepEqual(
    javascriptHelpers().map(({ name, parameters, help }) => [name, parameters, help !== ""]),
    Object.entries(globals).map(([name, value]) => [name, parametersOf(value), true]),
  );
});

test("on a phone, a tap shows a mark's message, nothing zooms, and all is accessible", () =>
  withField(
    inChromium,
    "codemirror",
    async (page) => {
      await call(page, "open", "a.py", `${PYTHON}# A.\nx = f("a", 1)\n`.repeat(9), true);
      await call(page, "mark", [error(3), error(5), { line: 4, severity: "warning", message: "" }]);
      await page.locator(".cm-gutterElement.marked-error", { hasText: "3" }).tap();
      await page.getByText("Line 3: <b>wrong</b>").waitFor();
      await keys(page, "F8", "F8");
      assert.deepEqual(await messages(page), ["Line 5: <b>wrong</b>"]);

      await page.getByRole("button", { name: "Find" }).tap();
      await keys(page, "b");
      await call(page, "focus");
      await keys(page, "End", " ", "+", "p");
      await page.locator(".cm-completionInfo").waitFor();
      await audit(page);
      const fonts = await page.$$eval(".cm-content, .cm-textfield", (all) =>
        all.map((it) => getComputedStyle(it).fontSize),
      );
      assert.deepEqual(fonts, ["16px", "16px", "16px"]);
      assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 390);
    },
    PHONE,
  ));

test("a file that is dropped on the code is added as a bot, and is not typed into the code", () =>
  withField(served, "codemirror", async (page) => {
    await codeBox(page).evaluate((box) => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File(["function t1move() {}"], "t1.js"));
      box.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
    });
    await page.locator(".notice", { hasText: "t1.js" }).waitFor();
    assert.deepEqual(await edits(page), []);
  }));

for (const [outcome, kind] of [
  ["continue", "codemirror"],
  ["abort", "plain"],
]) {
  test(`what is typed during the download is kept, when the field ends up as ${kind}`, () =>
    inChromium.visit(
      async (page, errors) => {
        let hold;
        const download = new Promise((resolve) => (hold = resolve));
        await page.route(BUNDLE, hold);
        await addField(page, "a.py", LONG);
        await call(page, "mark", [error(200)]);
        await call(page, "selectLine", 100);
        await keys(page, "1", "Enter", "2", "3", "Shift+ArrowLeft");

        await (await download)[outcome]();
        assert.equal(await fieldKind(page), kind);
        await keys(page, "4");
        assert.equal((await edits(page)).at(-1), LONG.replace("x100 = 0", "1\n24"));
        assert.deepEqual(await markedLines(page), [201]);
        // CodeMirror scrolls in the next frame.
        await page.evaluate(() => new Promise(requestAnimationFrame));
        assert.ok((await scrollTop(page)) > 80 * 19);
        ignoreFailedRequests(errors);
      },
      { view: "about" },
    ));
}

test("CodeMirror is downloaded only when the Editor opens", () => {
  const isDownloaded = () => inChromium.host.requests.includes("js/editor/codemirror.js");
  inChromium.host.requests.length = 0;
  return inChromium.visit(async (page) => {
    await open(page, "About");
    await page.locator("#about").waitFor();
    assert.equal(isDownloaded(), false);
    await drop(page, "t1.js", "function t1move() {}");
    await open(page, "Editor");
    assert.equal(await fieldKind(page), "codemirror");
    assert.equal(isDownloaded(), true);
  });
});
