// The monkey's part for tournaments: each one that has shown a game must be in the library, and
// each item there must say how many games it has.

import { isNoted, note, noted, pageModule, pick } from "./tools.mjs";

const { forTab } = await pageModule("store.js");
const { list } = await pageModule("library/storage.js");

export const controls = { "#entry-start": 1 };

export const actions = [typeTime];

function typeTime() {
  const field = document.getElementById("entry-time");
  field.value = pick(["", "600", " 60+0.5 "]);
  field.dispatchEvent(new Event("input"));
}

export function beforeUse(control) {
  if (!control.matches("#library [aria-label^=Delete]")) return;
  note("deleted items", JSON.parse(control.dataset.key)[1]);
}

export function inspect() {
  const extent = document.getElementById("results-extent").textContent;
  if (/^(Stopped after )?[1-9]/.test(extent)) note("tournaments", forTab("run").read().key);
}

export async function losses() {
  const items = (await list()).filter(({ kind }) => kind === "tournament");
  const isKept = (key) => items.some(({ id }) => id === key) || isNoted("deleted items", key);
  const found = noted("tournaments").filter((key) => !isKept(key));
  for (const { detail, content } of items) {
    const games = (await content.text()).trim().split("\n").length - 1;
    if (games !== parseInt(detail.replaceAll(",", ""))) found.push(`${detail} has ${games} games`);
  }
  return found;
}
