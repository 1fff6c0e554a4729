// Tests that each fault of a script in a static site names its line, and gives advice that is true
// in a browser. Timeouts take seconds each, so only slips.test.mjs has them.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, before, describe, test } from "node:test";

import { addScript, ask } from "./routes.mjs";
import { BROWSERS, Site } from "./site.mjs";

const SLIPS = readFileSync(new URL("../bots/slips.txt", import.meta.url), "utf8")
  .split(/^=== /m)
  .slice(1)
  .map((text) => {
    const [name, ...lines] = text.split("\n");
    const index = lines.findIndex((line) => line.includes("<- "));
    return { name, source: lines.join("\n"), line: index + 1, says: lines[index].split("<- ")[1] };
  });

/**
 * Adds a script, and asks it for a move. Returns the `fault` of either step. All scripts of a
 * language have one name, so that they share a sandbox: starting Python takes seconds.
 */
async function firstMove(page, extension, source) {
  const [name, game] = [`mine.${extension}`, extension === "py" ? "6x6" : "hex"];
  const fault = await addScript(page, name, source);
  return fault ? { fault } : ask(page, "move", name, { game });
}

async function checkSlip(page, { name, source, line, says }) {
  const extension = name.split(".")[1];
  const { fault } = await firstMove(page, extension, source);
  assert.ok(fault?.startsWith(`mine.${extension}, line ${line}: `), `${name}: ${fault}`);
  assert.ok(fault.includes(says), `${name}: ${fault}`);
}

for (const browser of BROWSERS) {
  describe(browser, () => {
    let site;
    before(async () => (site = await Site.written(undefined, { browser })));
    after(() => site.stop());

    test("each fault has its line, and advice for a browser", () =>
      site.visit(async (page) => {
        for (const slip of SLIPS.filter(({ name }) => !name.startsWith("stuck"))) {
          await checkSlip(page, slip);
        }

        for (const [extension, source, advice] of [
          ["py", "def move(board, me):\n    import numpy", /only from Python's standard library/],
          ["py", "def move(board, me):\n    input()", /cannot use input\(\)\. The board is/],
          ["js", "require('./other.js');", /copy the code that it needs/],
          ["js", "function t1move() {} function t2move() {}", /Keep one, and rename/],
        ]) {
          const { fault, printed } = await firstMove(page, extension, source);
          assert.match(fault, advice);
          assert.doesNotMatch(fault + printed, /PYTHONPATH|interpreter|program|micropip|\w=/);
        }
      }));
  });
}
