// Makes each of a beginner's usual slips in the Editor, in both languages and both browsers, and
// finds the right line marked.

import assert from "node:assert/strict";
import { after, before, describe, test } from "node:test";

import { markedLines, setCode } from "./code.mjs";
import { pasteCode, runTest } from "./editor.mjs";
import { BROWSERS, Site } from "./site.mjs";

/**
 * For each language, a bot with a gap on line 5, and the slips that fill the gap. Each slip has the
 * line that must be marked, and words that its error must have.
 */
const LANGUAGES = {
  "mine.py": {
    around: (slip) => `def deeper(depth):
    return deeper(depth + 1)
def move(board, me):
    print("thinking")
    ${slip}
`,
    slips: {
      "a syntax error": ["return (1 2)", 5, /SyntaxError/],
      "an exception": ["return board[9]", 5, /IndexError/],
      "endless recursion": ["return deeper(0)", 2, /RecursionError/],
      "no return": ["legal_moves(board, me)[0]", 3, /without a `?return/],
      "an illegal cell": ["return 2, 2", 5, /which is c3 and is taken/],
      "an endless loop": ["while board: legal_moves(board, me)", 5, /more than \d s.*thinking/s],
    },
  },
  "t1.js": {
    around: (slip) => `function t1deeper(depth) {
  return 1 + t1deeper(depth + 1); }
function t1move(board, side) {
  console.log("thinking");
  ${slip}
}
`,
    slips: {
      "a syntax error": ["return (1 2);", 5, /SyntaxError/],
      "an exception": ["return board.best.cell;", 5, /TypeError/],
      "endless recursion": ["return t1deeper(0);", 2, /stack/],
      "no return": ["t99move(board, side);", 3, /without a `?return/],
      "an illegal cell": ["return 55;", 5, /55, which is taken/],
      "an endless loop": ["while (board) t99move(board, side);", 5, /more than \d s.*thinking/s],
    },
  },
};

async function makeSlips(page, name) {
  const { around, slips } = LANGUAGES[name];
  await pasteCode(page, name, around(""));
  for (const [kind, [slip, line, words]] of Object.entries(slips)) {
    await setCode(page, around(slip));
    assert.match(await runTest(page), /^FAIL/, kind);
    assert.deepEqual(await markedLines(page), [line], kind);
    assert.match(await page.textContent("#findings .fault"), words, kind);
  }
}

for (const browser of BROWSERS) {
  describe(browser, () => {
    let site;
    before(async () => (site = await Site.written(undefined, { browser })));
    after(() => site.stop());

    for (const name of Object.keys(LANGUAGES)) {
      test(`each slip in ${name} is marked on its line`, () =>
        site.visit((page) => makeSlips(page, name)));
    }
  });
}

test("under serve, each slip is marked on the same line", async (context) => {
  const site = await Site.start("--move-time", "1");
  context.after(() => site.stop());
  await site.visit(async (page) => {
    for (const name of Object.keys(LANGUAGES)) await makeSlips(page, name);
  });
});
