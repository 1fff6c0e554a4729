// The monkey: it uses the page's controls at random, and checks the page after every step.
//
// What it knows about one part of the page is in a module of `PARTS`. Such a module may export:
//
// - `controls`: the selectors of controls that should be used more often, each with its weight.
// - `actions`: functions that do something other than use a control, such as paste or type.
// - `quickRequests`: a pattern for the addresses of the requests that each step waits for.
// - `overhear(address, request, answer)`: told of each successful request, with both bodies.
// - `beforeUse(control)`: called before the monkey uses any control.
// - `inspect()`: called after every step. It throws if the page shows something wrong.
// - `losses()`: called after every turn of a tab. It lists what the page has failed to keep.

import * as editor from "./editor.mjs";
import * as games from "./games.mjs";
import { all, note, notes, pick, random } from "./tools.mjs";
import * as tournaments from "./tournaments.mjs";

const PARTS = [games, tournaments, editor];

/** A kind of control is picked first, so that sixty moves or cells do not crowd out the buttons. */
const WEIGHTS = Object.assign(
  {
    "button[id]:not([data-key]), dialog .heading button, .notice button": 5,
    "button:not([id])": 2,
    "select, input:is([type=radio], [type=checkbox], [type=range])": 1,
    "a[href^='#']": 1,
  },
  ...PARTS.map(({ controls }) => controls),
);
const KINDS = Object.entries(WEIGHTS).flatMap(([kind, weight]) => Array(weight).fill(kind));
const ACTIONS = PARTS.flatMap(({ actions = [] }) => actions);
/** The share of the steps that are one of `ACTIONS`, and of the clicks that are double clicks. */
const [ACTION_SHARE, DOUBLE_SHARE] = [0.04, 0.15];

/** The requests and reads that a step waits for, since the next click would cancel them. */
const pending = new Set();

function track(promise) {
  const settled = promise.catch(() => {}).then(() => pending.delete(settled));
  pending.add(settled);
  return promise;
}

async function settle() {
  do {
    await Promise.all(pending);
    await new Promise((wake) => setTimeout(wake));
  } while (pending.size > 0);
}

const [{ fetch }, { text }] = [globalThis, Blob.prototype];
Blob.prototype.text = function () {
  return track(text.call(this));
};
globalThis.fetch = (address, options) => {
  const answer = fetchAndOverhear(address, options);
  return PARTS.some(({ quickRequests }) => quickRequests?.test(address)) ? track(answer) : answer;
};

async function fetchAndOverhear(address, options) {
  const response = await fetch(address, options);
  const body = await response.blob();
  if (!response.ok) checkRefusal(address, await body.text());
  else for (const part of PARTS) await part.overhear?.(address, options?.body, body);
  return Object.assign(new Response(body, response), { blob: async () => body });
}

/** The only good refusal is for a bot that was renamed or deleted while it had a seat in a game. */
function checkRefusal(address, reason) {
  const name = reason.match(/^unknown bot `(.*?\.(?:py|js))`/)?.[1];
  if (!name || !editor.wasRemoved(name)) console.error(`${address} was refused: ${reason}`);
}

function drawControl() {
  const root = document.querySelector("dialog[open]") ?? document;
  const isUsable = (it) => it.checkVisibility() && !it.matches("[aria-disabled=true], :disabled");
  for (;;) {
    const control = pick(all(pick(KINDS), root).filter(isUsable));
    if (control) return control;
  }
}

/** Clicks an element, and returns whether the click reached it. `detail` is 2 in a double click. */
function click(element, detail) {
  let isReached = false;
  const listener = () => (isReached = true);
  element.addEventListener("click", listener);
  element.dispatchEvent(new MouseEvent("click", { bubbles: true, cancelable: true, detail }));
  element.removeEventListener("click", listener);
  return isReached;
}

async function announce(control) {
  for (const part of PARTS) await part.beforeUse?.(control);
}

async function use(control) {
  await announce(control);
  if (control.matches("select, [type=range]")) {
    control.value = control.options ? pick(control.options).value : pick([0, 4, 4]);
    control.dispatchEvent(new Event(control.options ? "change" : "input", { bubbles: true }));
  } else if (random() < DOUBLE_SHARE) {
    await doubleClick(control);
  } else {
    click(control, 1);
  }
}

/**
 * The second click goes to whatever is under the pointer once the page has answered the first. It
 * must count if that is still the same board, field or stepping button, and otherwise must not.
 */
async function doubleClick(control) {
  const repeatable = (it) => it.closest("[data-repeats], label") ?? it.closest("input");
  control.scrollIntoView({ block: "center" });
  const { x, y, width, height } = control.getBoundingClientRect();
  const first = repeatable(control);
  click(control, 1);
  await settle();
  const hit = document.elementFromPoint(x + width / 2, y + height / 2);
  if (!hit) return;
  const second = hit.closest(".cell, button") ?? hit;
  const shouldCount = first !== null && first === repeatable(second);
  if (shouldCount) await announce(second);
  if (click(second, 2) !== shouldCount) {
    const what = second.outerHTML.slice(0, 100);
    throw new Error(`a second click ${shouldCount ? "missed" : "reached"} ${what}`);
  }
  note("second clicks", shouldCount ? "counted" : "ignored");
}

/** Takes `steps` random steps. `known` are the notes from the last turn, of this tab or another. */
export async function wander(steps, { seed, ...known }) {
  notes.seed = seed;
  for (const [topic, facts] of Object.entries(known)) notes[topic] = { ...notes[topic], ...facts };
  for (let step = 0; step < steps; step++) {
    if (random() < ACTION_SHARE) await pick(ACTIONS)();
    else await use(drawControl());
    await settle();
    const trouble = all(".notice.bad, #outlook .urgent").map((it) => it.textContent);
    if (trouble.length > 0) throw new Error(trouble.join());
    for (const part of PARTS) await part.inspect?.();
    note("views", document.querySelector("nav [aria-current]").textContent);
  }
}

/** Ends a tab's turn. Returns the notes, and everything that the page has lost. */
export async function takeStock() {
  const lost = await Promise.all(PARTS.map((part) => part.losses?.() ?? []));
  return { notes, lost: lost.flat() };
}
