// The monkey's part for the Editor. It types comments into the open bot. Then the code that is shown
// must be the code that is stored, a verdict must be about that code or say that it is not, and
// every text that was tested or replaced must stay among the versions.

import { isNoted, note, noted, pageModule, random } from "./tools.mjs";

const { EditorView } = await pageModule("editor/codemirror.js");
const { StoredBots } = await pageModule("editor/storage.js");
const versions = await pageModule("editor/versions.js");

const byId = (id) => document.getElementById(id);
const storedText = (name) => JSON.parse(localStorage.getItem(`reversi.player.${name}`))?.text;

/** The code field, if it shows one of the user's own bots. */
function field() {
  const element = document.querySelector("#code .cm-editor");
  const isOwn = element?.checkVisibility() && !byId("delete-bot").hidden;
  return isOwn ? EditorView.findFromDOM(element) : undefined;
}

function type() {
  const view = !document.querySelector("dialog[open]") && field();
  if (!view) return;
  const insert = `${byId("players").value.endsWith(".py") ? "#" : "//"} ${random()}\n`;
  view.dispatch({ changes: { from: 0, insert }, userEvent: "input.type" });
}

export const controls = {
  "nav [href='#editor']": 1,
  "#naming-submit": 4,
  "#run-test": 3,
  "#versions button, #ask-bot, [role=tab]": 3,
};

export const actions = [type];

export const quickRequests = /api\/(starter|bots|diff|test)/;

/** Whether the monkey has ever begun to rename or delete a bot of this name. */
export const wasRemoved = (name) => isNoted("removed bots", name);

export async function beforeUse(control) {
  if (control.matches("#rename-bot, #delete-bot")) note("removed bots", byId("players").value);
  if (control.matches("#run-test")) {
    if (random() < 0.5) type();
    const tested = field()?.state.doc.toString();
    if (tested) note("tested texts", tested);
  } else if (control.matches("[aria-label^='Restore version']")) {
    note("replaced texts", field().state.doc.toString());
  } else if (control.matches("#confirm-deletion")) {
    const name = byId("players").value;
    for (const { text } of await versions.list(name)) note("deleted texts", text);
    note("deleted texts", storedText(name));
  }
}

export function inspect() {
  const shown = field()?.state.doc.toString();
  if (shown === undefined) return;
  const name = byId("players").value;
  if (shown !== storedText(name)) throw new Error(`the shown code of ${name} is not stored`);
  const hasVerdict = /^(PASS|FAIL)/.test(byId("verdict").textContent);
  if (hasVerdict && byId("outdated").hidden && !isNoted("tested texts", shown)) {
    throw new Error(`the verdict of ${name} stands beside other code`);
  }
}

export async function losses() {
  const kept = new Set(noted("deleted texts"));
  for (const name of new StoredBots().names) {
    for (const { text } of await versions.list(name)) kept.add(text);
  }
  return [...noted("tested texts"), ...noted("replaced texts")].filter((text) => !kept.has(text));
}
