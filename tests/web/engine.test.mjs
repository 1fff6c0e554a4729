// Tests the WebAssembly engine of a static site, mostly by comparison with the command line.

import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import { after, test } from "node:test";

import { firstGameSize } from "./downloads.mjs";
import { waitUntilIdle } from "./processes.mjs";
import { addScript, ask, finalReport, gamesIn, play, recordOf } from "./routes.mjs";
import { Site } from "./site.mjs";

/**
 * Bots that use random numbers both while loading and while playing, and keep state between moves.
 */
const SCRIPTS = {
  "dice.js": `
    var t1skip = Math.floor(Math.random() * 7);
    function YourPlayer(side) {
      this.nextMove = function (board) {
        var cells = board.map((_, cell) => cell).filter((it) => t97alldirect(it, board, side) > 0);
        return cells[(t1skip++ + Math.floor(Math.random() * 60)) % cells.length];
      };
    }`,
  "dice.py": `import random
skip = random.randrange(7)
def move(board, me):
    global skip
    skip += 1
    cells = legal_moves(board, me)
    random.shuffle(cells)
    return cells[(skip + int(random.gauss(30, 9))) % len(cells)]
`,
};

const site = await Site.written(({ folder }) => {
  for (const [name, text] of Object.entries(SCRIPTS)) writeFileSync(path.join(folder, name), text);
  return ["--game", "6x6", ...Object.keys(SCRIPTS)];
});
after(() => site.stop());

async function agrees(page, entry) {
  const { game, bots, games, seed, plies } = entry;
  const flags = `--game ${game} --games ${games} --seed ${seed} --out native.jsonl --force`;
  const openings = plies ? ["--openings", `random:${plies}`] : [];
  site.run(bots.length === 2 ? "match" : "tournament", ...bots, ...flags.split(" "), ...openings);
  const native = gamesIn(readFileSync(path.join(site.folder, "native.jsonl"), "utf8"));
  assert.equal(native.length, (games * bots.length * (bots.length - 1)) / 2);
  assert.ok(native.every(({ reason }) => !reason));
  assert.deepEqual(await play(page, entry), native);
}

for (const game of ["6x6", "8x8", "hex"]) {
  test(`every stock bot plays the command line's games on ${game}`, () =>
    site.visit(async (page) => {
      const bots = (await ask(page, "bots")).bots.filter(({ origin }) => origin !== "level");
      const names = bots.map(({ name }) => name);
      // The pattern skips names such as stable-4, which the manifest gives to a stock bot with
      // options.
      const listed = site.run("list").match(/^[a-z-]+(?= \(6x6 8x8 hex\))/gm);
      listed.splice(listed.indexOf("program"), 1);
      assert.deepEqual(names.filter((name) => !(name in SCRIPTS)).sort(), listed.sort());
      await agrees(page, {
        game,
        bots: ["champion:level=2", "champion:level=8"],
        games: 2,
        seed: 1,
      });
      for (const [seed, name] of listed.entries()) {
        await agrees(page, { game, bots: [name, "greedy-random"], games: 2, seed });
      }
    }));
}

test("seeded scripts play the command line's games", () =>
  site.visit(async (page) => {
    await agrees(page, { game: "hex", bots: ["dice.js", "random"], games: 6, seed: 5 });
    await agrees(page, { game: "hex", bots: ["dice.js", "dice.js"], games: 2, seed: 6, plies: 3 });
    await agrees(page, { game: "6x6", bots: ["dice.py", "house"], games: 6, seed: 7 });
    await agrees(page, { game: "8x8", bots: ["random", "dice.py"], games: 2, seed: 8, plies: 5 });
  }));

test("random openings and round robins are those of the command line", () =>
  site.visit(async (page) => {
    const seed = Number.MAX_SAFE_INTEGER;
    await agrees(page, { game: "8x8", bots: ["stable", "mystery"], games: 6, seed, plies: 6 });
    const bots = ["house", "dice.js", "random", "mystery"];
    await agrees(page, { game: "hex", bots, games: 4, seed: 3 });
    await agrees(page, { game: "hex", bots, games: 3, seed: 3, plies: 2 });
  }));

const ENDLESS = { game: "8x8", bots: ["stable", "mystery"], games: 500_000 };

test("a stopped tournament keeps its games, and plays no more", () =>
  site.visit(async (page) => {
    const { id } = await ask(page, "startTournament", ENDLESS);
    while ((await ask(page, "report", id)).played === 0);
    await ask(page, "stopTournament", id);
    const { running, failure, played, missing } = await ask(page, "report", id);
    assert.deepEqual([running, failure, played + missing], [false, null, ENDLESS.games]);
    await waitUntilIdle();
    assert.equal((await recordOf(page, id)).length, played);
    await agrees(page, { ...ENDLESS, games: 2, seed: 1 });
  }));

test("a tournament stops when the page no longer follows it", () =>
  site.visit(async (page) => {
    const id = await page.evaluate(async (entry) => {
      const api = await import(new URL("js/api.js", location).href);
      const following = new AbortController();
      const { id } = await api.startTournament(entry, following.signal);
      following.abort();
      return id;
    }, ENDLESS);
    await waitUntilIdle();
    assert.equal((await finalReport(page, id)).failure, null);
  }));

test("a cancelled request does not break the next", () =>
  site.visit(async (page) => {
    const [{ moves }] = await play(page, { ...ENDLESS, games: 1 });
    const short = { game: "8x8", moves: moves.slice(0, 1) };
    const expected = await ask(page, "study", short);
    await addScript(
      page,
      "loop.js",
      "function YourPlayer() { this.nextMove = () => { for (;;); } }",
    );

    const cancel = (name, given, milliseconds) =>
      page.evaluate(
        async ([name, given, milliseconds]) => {
          const api = await import(new URL("js/api.js", location).href);
          const signal = milliseconds ? AbortSignal.timeout(milliseconds) : AbortSignal.abort();
          return api[name](...given, signal).catch((error) => error === signal.reason);
        },
        [name, given, milliseconds],
      );
    for (const milliseconds of [0, 1, 50]) {
      assert.equal(await cancel("study", [{ game: "8x8", moves }], milliseconds), true);
      assert.deepEqual(await ask(page, "study", short), expected);
      assert.equal(await cancel("move", ["loop.js", { game: "hex" }], milliseconds), true);
      assert.equal((await ask(page, "move", "dice.js", { game: "hex" })).fault, null);
    }
    await waitUntilIdle();
  }));

test("a missing or empty file is named, and is asked for again", () =>
  site.visit(async (page, errors) => {
    for (const [file, bot, game] of [
      ["modules/hex.weights", "champion", "hex"],
      ["modules/javascript.wasm", "dice.js", "hex"],
      ["bots/dice.py", "dice.py", "6x6"],
      ["sandbox.html", "dice.py", "6x6"],
    ]) {
      site.host.missing = new Set([file]);
      const reason = new RegExp(
        `cannot download ${file}: the server answered with HTTP status 404`,
      );
      await assert.rejects(ask(page, "move", bot, { game }), reason);
    }
    site.host.missing.clear();
    const weights = path.join(site.files, "modules/hex.weights");
    const whole = readFileSync(weights);
    writeFileSync(weights, "");
    await assert.rejects(ask(page, "move", "champion", { game: "hex" }), /was interrupted/);
    writeFileSync(weights, whole);
    for (const [bot, game] of [
      ["champion", "hex"],
      ["dice.js", "hex"],
      ["dice.py", "6x6"],
    ]) {
      assert.equal((await ask(page, "move", bot, { game })).fault, null);
    }
    errors.splice(0, Infinity, ...errors.filter((text) => !text.includes("404")));
  }));

for (const [game, limit] of Object.entries({
  "6x6": 1_000_000,
  "8x8": 6_000_000,
  hex: 2_000_000,
})) {
  test(`a first game on ${game} needs under ${limit} bytes, compressed`, async (context) => {
    const fresh = await Site.written(() => ["--game", game]);
    context.after(() => fresh.stop());
    const size = await firstGameSize(fresh);
    assert.ok(size < limit, `it needs ${size}`);
  });
}
