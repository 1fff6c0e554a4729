// A monkey test that clicks and double-clicks at random in every view, in two tabs that take turns.
// The monkey itself is in the folder `monkey`. The environment variable `SEED` chooses another
// sequence of clicks, and `STEPS` sets the number of steps in each turn.

import assert from "node:assert/strict";
import path from "node:path";
import { after, test } from "node:test";

import { Site, ignoreErrors, libraryLoaded, newTab } from "./site.mjs";

const site = await Site.start();
after(() => site.stop());

const SEED = Number(process.env.SEED ?? 1);
const [ROUNDS, STEPS] = [2, Number(process.env.STEPS ?? 150)];
/** The monkey's path depends on timing, so it gets more rounds if it has not yet been everywhere. */
const MAX_ROUNDS = 8;
const VIEWS = ["About", "Editor", "Library", "Play", "Study", "Tournament"];
const MONKEY = `${site.address}monkey/wander.mjs`;

/** Lets the monkey loose in a tab, checks that nothing is lost, and returns the monkey's notes. */
async function takeTurn(page, known) {
  page.on("filechooser", () => {});
  await page.bringToFront();
  await page.evaluate(
    async ([monkey, steps, known]) => (await import(monkey)).wander(steps, known),
    [MONKEY, STEPS, known],
  );
  // In the Library view the bots rest, and the tab has stored all its games. A real click could be
  // blocked by a dialog that the last step has asked for, and that opens only now.
  await page.evaluate(() => (location.hash = "library"));
  await libraryLoaded(page);
  const stock = await page.evaluate(async (monkey) => (await import(monkey)).takeStock(), MONKEY);
  assert.deepEqual(stock.lost, []);
  return stock.notes;
}

test(`${2 * ROUNDS * STEPS} or more random steps lose nothing, misname no player and raise no error`, (context) =>
  site.visit(async (page, errors) => {
    const browser = page.context();
    await browser.grantPermissions(["clipboard-read", "clipboard-write"]);
    await browser.route(`${site.address}monkey/*`, (route) => {
      const file = path.join(import.meta.dirname, "monkey", path.basename(route.request().url()));
      return route.fulfill({ path: file, contentType: "text/javascript" });
    });
    browser.on("dialog", (dialog) => dialog.accept());

    // In each round the first tab is reloaded, and the second tab is opened and closed.
    let notes = { seed: SEED };
    const facts = (topic) => Object.keys(notes[topic] ?? {}).sort();
    const hasBeenEverywhere = () =>
      VIEWS.every((view) => facts("views").includes(view)) &&
      facts("second clicks").join() === "counted,ignored" &&
      facts("games").length > 50 &&
      facts("tested texts").length > 2;
    for (let round = 0; round < ROUNDS || !hasBeenEverywhere(); round++) {
      assert.ok(round < MAX_ROUNDS, "the monkey has not reached every part of the page");
      const second = await newTab(page, site.address, errors);
      for (const tab of [page, second]) notes = await takeTurn(tab, notes);
      await second.close();
      await page.reload();
      await page.locator("#startup").waitFor({ state: "detached" });
    }

    // The monkey has reported each refusal that it did not expect, with its reason.
    ignoreErrors(errors, /a status of 400/);
    for (const topic of ["games", "positions", "tournaments", "tested texts"]) {
      context.diagnostic(`${facts(topic).length} ${topic} were on show`);
    }
  }));
