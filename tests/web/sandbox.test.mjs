// Tests that a misbehaving script in a static site can do no more than lose its own game.

import assert from "node:assert/strict";
import { after, before, describe, test } from "node:test";

import { waitUntilIdle } from "./processes.mjs";
import { addScript, ask, play } from "./routes.mjs";
import { BROWSERS, Site, holds, press, seat } from "./site.mjs";

/**
 * For each language, `bot` builds a bot that runs a snippet (a "deed") as Black, and plays
 * normally as White. Each deed is paired with the expected reason for the bot's loss. The
 * `allocates` deed allocates endlessly only after an oversized block has been refused. On a slow
 * machine that deed may run out of time before it runs out of memory.
 */
const LANGUAGES = {
  JavaScript: {
    file: "deed.js",
    game: "hex",
    bot: (deed) => `function YourPlayer(side) {
      this.nextMove = function (board) {
        if (side === 1) { ${deed} }
        return board.findIndex((_, cell) => t97alldirect(cell, board, side) > 0);
      };
    }`,
    deeds: {
      throws: ["throw new Error('oops');", /oops/],
      recurses: ["(function down() { return 1 + down(); })();", /stack|recursion/],
      allocates: [
        "try { new ArrayBuffer(1100 << 20); } catch { for (var all = []; ; ) all.push(new ArrayBuffer(1 << 26)); }",
        /memory|more than 5 s/,
      ],
      loops: ["for (;;);", /more than 5 s/],
    },
  },
  Python: {
    file: "deed.py",
    game: "6x6",
    bot: (deed, prelude = "") => `${prelude}
def move(board, me):
    if me == "B":
        ${deed}
    return legal_moves(board, me)[0]
`,
    deeds: {
      throws: ["raise ValueError('oops')", /oops/],
      recurses: ["move(board, me)", /RecursionError/],
      allocates: [
        "try: bytes(1100 << 20)\n        except MemoryError: [bytes(1 << 26) for _ in iter(int, 1)]",
        /MemoryError|more than 5 s/,
      ],
      loops: ["while True: pass", /more than 5 s/],
    },
  },
};

/**
 * Python code that tries each way out of the sandbox while it loads. When all attempts have ended,
 * `report` raises an error that lists those that worked. `in_javascript` runs JavaScript in
 * Python's worker, which is the most access that a script can get.
 */
const pythonWaysOut = (target) => `
import asyncio, inspect, js, time, urllib.request
from pyodide.ffi import to_js

def run_script(address):
    js.WorkerGlobalScope.prototype.importScripts.call(js.self, address)

def in_javascript(code):
    kind = js.Object.fromEntries(to_js([["type", "text/javascript"]]))
    run_script(js.URL.createObjectURL(js.Blob.new(to_js([f"self.result = {code}"]), kind)))
    return js.result

def request(address):
    it = js.XMLHttpRequest.new()
    it.open("GET", address, False)
    it.send()

def connect(kind, address):
    handlers = "{ onopen: opened, onerror: () => failed(new Error()) }"
    work = f"Object.assign(new {kind}('{address}'), {handlers})"
    return in_javascript(f"new Promise((opened, failed) => {work})")

WAYS = {
    "control": lambda: in_javascript("Promise.resolve()"),
    "urllib": lambda: urllib.request.urlopen("${target}urllib", timeout=1),
    "fetch": lambda: js.fetch("${target}fetch"),
    "no-cors": lambda: in_javascript("fetch('${target}no-cors', { mode: 'no-cors' })"),
    "XMLHttpRequest": lambda: request("${target}request"),
    "WebSocket": lambda: connect("WebSocket", "${target.replace("http", "ws")}socket"),
    "EventSource": lambda: connect("EventSource", "${target}events"),
    "import": lambda: in_javascript("import('${target}import')"),
    "importScripts": lambda: run_script("${target}script"),
    "font": lambda: js.FontFace.new("font", "url(${target}font)").load(),
    "Worker": lambda: js.Worker,
    "document": lambda: js.document,
    "localStorage": lambda: js.localStorage,
    "indexedDB": lambda: js.indexedDB.databases(),
    "caches": lambda: js.caches.keys(),
    "files": lambda: js.navigator.storage.getDirectory(),
}
worked = {}

async def attempt(name):
    try:
        result = WAYS[name]()
        if inspect.isawaitable(result):
            await result
        worked[name] = True
    except Exception:
        worked[name] = False

attempts = [asyncio.ensure_future(attempt(name)) for name in WAYS]

# The attempts go on only between moves. Each pause is longer, in case the machine is slow.
pauses = (min(tenths / 10, 1) for tenths in range(1, 99))

def report():
    if len(worked) == len(WAYS):
        raise RuntimeError(f"worked: {[name for name in WAYS if worked[name]]}")
    time.sleep(next(pauses))
`;

/** Plays two games, checks that the script forfeits only the first, and returns the reason. */
async function losesOneGame(page, { file, game }, source) {
  assert.equal(await addScript(page, file, source), null);
  const [first, second] = await play(page, { game, bots: [file, "random"], games: 2 });
  assert.match(first.end, /^(crash|timeout)$/);
  assert.deepEqual([first.winner, second.end], ["white", "finished"]);
  assert.equal((await ask(page, "move", "house", { game })).fault, null);
  return first.reason;
}

for (const browser of BROWSERS) {
  describe(browser, () => {
    let site;
    before(async () => (site = await Site.written(undefined, { browser })));
    after(() => site.stop());
    const target = () => new URL("/outside/", site.address).href;
    const strays = () => site.host.requests.filter((name) => name.startsWith("/"));

    for (const [name, language] of Object.entries(LANGUAGES)) {
      test(`${name} that throws, recurses, allocates or loops costs only its own game`, () =>
        site.visit(async (page) => {
          for (const [deed, reason] of Object.values(language.deeds)) {
            assert.match(await losesOneGame(page, language, language.bot(deed)), reason);
          }
          await waitUntilIdle();
          await seat(page, "Black", "house");
          await press(page, "Step");
          await holds(page, 5);
        }));
    }

    test("JavaScript has nothing to make a request with", () =>
      site.visit(async (page) => {
        const { JavaScript } = LANGUAGES;
        for (const [deed, reason] of [
          [`fetch("${target()}fetch");`, /fetch is not defined/],
          ["new XMLHttpRequest();", /XMLHttpRequest is not defined/],
          [`import("${target()}import"); new WebSocket("");`, /WebSocket is not defined/],
          ["localStorage.clear();", /localStorage is not defined/],
        ]) {
          assert.match(await losesOneGame(page, JavaScript, JavaScript.bot(deed)), reason);
        }
        assert.deepEqual(strays(), []);
      }));

    test("Python reaches neither the network nor the page's storage", () =>
      site.visit(async (page, errors) => {
        const { Python } = LANGUAGES;
        const source = Python.bot("report()", pythonWaysOut(target()));
        const reason = await losesOneGame(page, Python, source);
        assert.deepEqual(strays(), []);
        assert.match(reason, /worked: \['control'\]/);
        // The browser logs a console error for each request that it blocks.
        errors.length = 0;
      }));
  });
}
