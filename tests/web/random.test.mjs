// A monkey test that clicks at random in every view. The environment variable `SEED` chooses
// another sequence of clicks, and `STEPS` sets the number of clicks in each visit.

import assert from "node:assert/strict";
import { after, test } from "node:test";

import { Site, library } from "./site.mjs";

const site = await Site.start();
after(() => site.stop());

const SEED = Number(process.env.SEED ?? 1);
const [VISITS, STEPS] = [2, Number(process.env.STEPS ?? 300)];

/**
 * Runs in the page and performs the random clicks. Keeps its own record of who made each move, from
 * its clicks and the engine's answers, and checks the displayed names after every step.
 */
async function wander({ steps, notes }) {
  const all = (selector, root = document) => [...root.querySelectorAll(selector)];
  const random = () => (notes.seed = (notes.seed * 48271) % 2147483647) / 2147483647;
  const pick = (items) => items[Math.floor(random() * items.length)];
  const credit = (moves, name) => (notes.makers[moves] ??= []).push(name);
  const creditAll = ({ moves, bots }) =>
    moves.forEach((_, at) => credit(moves.slice(0, at + 1), bots[at % 2] ?? "someone"));

  // Each step waits for the quick requests to finish, since the next click would cancel them.
  const pending = new Set();
  function track(promise) {
    const settled = promise.catch(() => {}).then(() => pending.delete(settled));
    pending.add(settled);
    return promise;
  }
  const [{ fetch }, { text }] = [globalThis, Blob.prototype];
  Blob.prototype.text = function () {
    return track(text.call(this));
  };
  async function overhear(address, options) {
    const response = await fetch(address, options);
    const body = await response.blob();
    if (response.ok && /api\/(move|test)$|games\?/.test(address)) {
      const { move, games, lost } = JSON.parse(await body.text());
      (games ?? lost)?.forEach(creditAll);
      const asked = move && JSON.parse(await options.body.text());
      if (move) credit([...asked.moves, move], asked.bot);
    }
    return Object.assign(new Response(body, response), { blob: async () => body });
  }
  globalThis.fetch = (address, options) => {
    const answer = overhear(address, options);
    return /api\/(line|move|parse|games)/.test(address) ? track(answer) : answer;
  };

  const shownMoves = () =>
    all("#moves button").map((button) => ({
      move: button.lastChild.data.replace(/\?+$/, "").replace("illegal", "pass"),
      side: button.querySelector(".white") ? 1 : 0,
      isForced: button.matches(".forced"),
      isTried: button.matches(".aside"),
    }));

  function paste() {
    const tags = pick(["", '[Black "Ann"]\n[White "Bob"]\n\n']);
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", tags + pick(["f5 d6 c3 d3", "c2 b2", "e6 f4 e3 f6 g5"]));
    dispatchEvent(new ClipboardEvent("paste", { clipboardData }));
  }

  async function use(control) {
    if (control.matches(".playable, #pass")) {
      const at = all("#moves button").findIndex((it) => it.matches("[aria-current]")) + 1;
      const before = shownMoves().map(({ move }) => move);
      credit([...before.slice(0, at), control.dataset.key ?? "pass"], "you");
    } else if (control.matches("#library [aria-label^=Delete]")) {
      const { list } = await import(new URL("js/library/storage.js", location).href);
      const item = (await list()).find(({ id }) => control.dataset.key.includes(id));
      if (item?.kind === "game") notes.deleted.push(`${item.content.line.moves},`);
    }
    if (control.matches("select, [type=range]")) {
      control.value = control.options ? pick(control.options).value : pick([0, 4, 4]);
      control.dispatchEvent(new Event(control.options ? "change" : "input", { bubbles: true }));
    } else if (control instanceof HTMLElement) {
      control.click();
    } else {
      control.dispatchEvent(new MouseEvent("click", { bubbles: true }));
    }
  }

  /** Picks a kind of control first, so that sixty moves or cells do not crowd out the buttons. */
  function drawControl() {
    const root = document.querySelector("dialog[open]") ?? document;
    const kinds = [
      ...Array(8).fill(".playable"),
      ...Array(5).fill("button[id]:not([data-key]), dialog .heading button, .notice button"),
      ...Array(2).fill("button:not([id])"),
      "select, input:is([type=radio], [type=checkbox], [type=range])",
      "a[href^='#']",
      "nav [href='#play']",
    ];
    const isUsable = (it) => it.checkVisibility() && !it.matches("[aria-disabled=true]");
    for (;;) {
      const control = pick(all(pick(kinds), root).filter(isUsable));
      if (control) return control;
    }
  }

  function inspect() {
    const trouble = all(".notice.bad, #outlook .urgent").map((it) => it.textContent);
    if (trouble.length > 0) throw new Error(trouble.join());
    if (document.getElementById("game-view").hidden) return;
    const shown = shownMoves();
    const upTo = (at) => shown.slice(0, at + 1).map(({ move }) => move);
    if (!shown.some(({ isTried }) => isTried) && shown.some(({ isForced }) => !isForced)) {
      notes.seen[`${upTo(Infinity)},`] = true;
    }
    all(".who b").forEach(({ textContent }, side) => {
      const names = textContent
        .split(/,? and |, /)
        .map((it) =>
          it.replace(/^(You|Person)$/, "you").replace(/^(Black|White|Someone)$/, "someone"),
        );
      const makers = shown.flatMap((it, at) =>
        it.side === side && !it.isForced ? [notes.makers[upTo(at)] ?? []] : [],
      );
      const isLeftOut = makers.some((made) => !made.some((it) => names.includes(it)));
      const isIdle = makers.length > 0 && names.some((it) => !makers.flat().includes(it));
      if (isLeftOut || isIdle) throw new Error(`${textContent} did not play ${upTo(Infinity)}`);
    });
  }

  for (let step = 0; step < steps; step++) {
    if (random() < 0.02) paste();
    else await use(drawControl());
    do {
      await Promise.all(pending);
      await new Promise((wake) => setTimeout(wake));
    } while (pending.size > 0);
    inspect();
    notes.views[document.querySelector("nav [aria-current]").textContent] = true;
  }
  return notes;
}

/** The moves of each game in the library. */
async function savedGames(page) {
  await page.keyboard.press("Escape");
  await library(page);
  return page.evaluate(async () => {
    const { list } = await import(new URL("js/library/storage.js", location).href);
    const games = (await list()).filter(({ kind }) => kind === "game");
    return games.map(({ content }) => `${content.line.moves},`);
  });
}

test(`${VISITS * STEPS} random steps lose no game, misname no player and raise no error`, (context) =>
  site.visit(async (page) => {
    await page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
    page.on("filechooser", () => {});
    page.on("dialog", (dialog) => dialog.accept());
    let notes = { seed: SEED, makers: {}, seen: {}, deleted: [], views: {} };
    for (let visit = 0; visit < VISITS; visit++) {
      notes = await page.evaluate(wander, { steps: STEPS, notes });
      const kept = [...(await savedGames(page)), ...notes.deleted];
      const lost = Object.keys(notes.seen).filter(
        (it) => !kept.some((game) => game.startsWith(it)),
      );
      assert.deepEqual(lost, []);
      await page.reload();
      await page.locator("#startup").waitFor({ state: "detached" });
    }
    const views = ["About", "Editor", "Library", "Play", "Study", "Tournament"];
    assert.deepEqual(Object.keys(notes.views).sort(), views);
    const states = Object.keys(notes.seen).length;
    context.diagnostic(`${states} states of games were on show`);
    assert.ok(states > 50);
  }));
