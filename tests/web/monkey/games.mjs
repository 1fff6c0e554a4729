// The monkey's part for Play and Study. It keeps its own record of who made each move, from its
// clicks and the engine's answers, and of every game and position that it has seen.

import { all, isNoted, note, noted, pageModule, pick } from "./tools.mjs";

const GAMES = ["f5 d6 c3 d3", "c2 b2", "e6 f4 e3 f6 g5"];
/** Positions with 8 and 2 empty cells. */
const POSITIONS = [
  "-XXXX--OXOOOOOXXOXOXOXXXOOOXX--OOO-- X",
  "-OXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXO- X",
];

const credit = (moves, name) =>
  note("makers", `${moves} ${name.replace("champion:level=", "Level ")}`);
const creditAll = ({ moves, bots }) =>
  moves.forEach((_, at) => credit(moves.slice(0, at + 1), bots[at % 2] ?? "someone"));

/** The text of a move's button, without the move's number and its time. */
const wordOf = (button) => button.querySelector(".chip").nextSibling.data;

const shownMoves = () =>
  all("#moves button").map((button) => ({
    move: wordOf(button).replace(/\?+$/, "").replace("illegal", "pass"),
    side: button.querySelector(".white") ? 1 : 0,
    isForced: button.matches(".forced"),
    isTried: button.matches(".aside"),
  }));

function paste(text) {
  const clipboardData = new DataTransfer();
  clipboardData.setData("text/plain", text);
  dispatchEvent(new ClipboardEvent("paste", { clipboardData }));
}

export const controls = { ".playable": 8, "nav [href='#play']": 1 };

export const actions = [
  () => paste(pick(["", '[Black "Ann"]\n[White "Bob"]\n\n']) + pick(GAMES)),
  () => paste(pick(POSITIONS)),
];

export const quickRequests = /api\/(line|move|parse|games)/;

export async function overhear(address, request, answer) {
  if (!/api\/(move|test)$|games\?/.test(address)) return;
  const { move, games } = JSON.parse(await answer.text());
  games?.forEach(creditAll);
  const asked = move && JSON.parse(await request.text());
  if (move) credit([...asked.moves, move], asked.bot);
}

async function savedGames() {
  const { list } = await pageModule("library/storage.js");
  return (await list()).filter(({ kind }) => kind === "game");
}

export async function beforeUse(control) {
  if (control.matches(".playable, #pass")) {
    const at = all("#moves button").findIndex((it) => it.matches("[aria-current]")) + 1;
    const before = shownMoves().map(({ move }) => move);
    credit([...before.slice(0, at), control.dataset.key ?? "pass"], "you");
  } else if (control.matches("#library [aria-label^=Delete]")) {
    const item = (await savedGames()).find(({ id }) => control.dataset.key.includes(id));
    if (!item) return;
    note("deleted games", `${item.content.line.moves},`);
    if (!item.content.isTried) note("deleted starts", item.content.line.start);
  }
}

export function inspect() {
  if (document.getElementById("game-view").hidden) return;
  const shown = shownMoves();
  const upTo = (at) => shown.slice(0, at + 1).map(({ move }) => move);
  if (!shown.some(({ isTried }) => isTried) && shown.some(({ isForced }) => !isForced)) {
    note("games", `${upTo(Infinity)},`);
  }
  const board = all(".cell").map(
    ({ dataset }) => ({ black: "X", white: "O" })[dataset.disc] ?? "-",
  );
  if (POSITIONS.includes(`${board.join("")} X`)) note("positions", `${board.join("")} X`);

  all(".who b").forEach(({ textContent }, side) => {
    const names = textContent
      .split(/,? and |, /)
      .map((it) =>
        it.replace(/^(You|Person)$/, "you").replace(/^(Black|White|Someone)$/, "someone"),
      );
    const own = [...shown.keys()].filter((at) => shown[at].side === side && !shown[at].isForced);
    const made = (at, name) => isNoted("makers", `${upTo(at)} ${name}`);
    const isLeftOut = own.some((at) => !names.some((name) => made(at, name)));
    const isIdle = own.length > 0 && names.some((name) => !own.some((at) => made(at, name)));
    if (isLeftOut || isIdle) throw new Error(`${textContent} did not play ${upTo(Infinity)}`);
  });
}

export async function losses() {
  const saved = (await savedGames()).map(({ content }) => content);
  const untried = saved.filter(({ isTried }) => !isTried);
  const games = [...saved.map(({ line }) => `${line.moves},`), ...noted("deleted games")];
  const starts = [...untried.map(({ line }) => line.start), ...noted("deleted starts")];
  return [
    ...noted("games").filter((seen) => !games.some((it) => it.startsWith(seen))),
    ...noted("positions").filter((seen) => !starts.includes(seen)),
  ];
}
