// The display text for a game's players and result, such as "You win 20–16".

/** @import { Pair, SideNumber } from "../types.js" */
/** @import { Game, Player } from "./game.js" */
import { SIDES, botLabel, colour, count } from "../format.js";
import { isAhead } from "../goal.js";
import { PERSON, UNKNOWN, chosenMoves, illegalCount, isFinished, randomMoves } from "./game.js";

const YOU = "You";
const together = new Intl.ListFormat("en");

/**
 * Everyone who has moved for `side`. If nobody has moved yet, the player assigned to that side.
 * @param {Game} game
 * @param {SideNumber} side
 * @returns {Player[]}
 */
function playersOf({ line, movers, players, forfeit }, side) {
  const own = chosenMoves(line).filter((at) => line.positions[at].side === side);
  const all = own.map((at) => movers[at]);
  if (all.length === 0 || forfeit?.side === side) all.push(players[side]);
  return [...new Set(all)];
}

/**
 * Each side's display name, such as "house" or "house and you". A side whose player is unknown is
 * called "Black" or "White".
 * @param {Game} game
 */
export const namesOf = (game) => /** @type {Pair<string>} */ (fullNamesOf(game).map(botLabel));

/**
 * Like `namesOf`, but with each bot's name as the command line knows it, for an exported game.
 * @param {Game} game
 */
export const fullNamesOf = (game) => nameSides(SIDES.map((side) => playersOf(game, side)));

/**
 * A game's title, which names one player for each side, and a remark that names any other players.
 * A line that was tried in Study has the title of the studied game.
 * @param {Game} game
 */
export function titleOf(game) {
  const { line, movers, players, isTried } = game;
  const sides = SIDES.map((side) => playersOf(game, side));
  const named = SIDES.map((side) => {
    if (isTried || game.forfeit?.side === side) return players[side];
    const last = chosenMoves(line).findLast((at) => line.positions[at].side === side);
    return last === undefined ? players[side] : movers[last];
  });
  const others = SIDES.flatMap((side) => sides[side].filter((it) => it !== named[side]))
    .filter((it) => !isTried || it !== PERSON)
    .map((it) => (it === UNKNOWN ? "someone else" : (it ?? "you")));
  return {
    title: botLabel(nameSides(named.map((it) => [it])).join(" against ")),
    remark: others.length > 0 && botLabel(`Earlier moves by ${together.format(new Set(others))}`),
  };
}

/**
 * @param {Player[][]} sides the players of Black and of White
 * @returns {Pair<string>}
 */
function nameSides(sides) {
  const person = sides.flat().every((it) => it === PERSON) ? "Person" : YOU;
  /** @param {SideNumber} side */
  const name = (side) => {
    const [first, ...rest] = sides[side];
    if (rest.length === 0) return first === UNKNOWN ? colour(side) : (first ?? person);
    const later = rest.map((it) => (it === UNKNOWN ? "someone" : (it ?? "you")));
    return together.format([first === UNKNOWN ? "Someone" : (first ?? YOU), ...later]);
  };
  return [name(0), name(1)];
}

/**
 * A side's name for use in a sentence. This is the player's name, or the side's colour if several
 * players have played the side or both sides have the same name.
 * @param {Game} game
 * @param {SideNumber} side
 */
function subject(game, side) {
  const names = namesOf(game);
  return names[0] === names[1] || playersOf(game, side).length > 1 ? colour(side) : names[side];
}

/** @type {(name: string, verb: string) => string} */
const does = (name, verb) => `${name} ${verb}${name === YOU ? "" : "s"}`;

/**
 * The result as text, supposing that the game ends with these disc counts for Black and White.
 * @param {Game} game
 * @param {Pair<number>} discs
 */
export function resultWith(game, [black, white]) {
  if (black === white) return `A draw, ${black}–${white}`;
  const hasBlackWon = isAhead(game.line, black, white);
  const discs = hasBlackWon ? [black, white] : [white, black];
  return `${does(subject(game, hasBlackWon ? 0 : 1), "win")} ${discs.join("–")}`;
}

/** @param {Game} game */
export function resultOf(game) {
  const { line, forfeit, stated, players } = game;
  if (stated) return stated.text.replace("-", "–").replace(/^a /, "A ");
  if (!isFinished(game)) return `Unfinished after ${count(chosenMoves(line).length, "move")}`;
  if (!forfeit) return resultWith(game, line.positions[line.moves.length].discs);
  if (forfeit.isMutual) return "Both sides forfeit";
  const name = (players[0] !== players[1] && players[forfeit.side]) || colour(forfeit.side);
  return does(botLabel(name), forfeit.end === "resigned" ? "resign" : "forfeit");
}

/**
 * One sentence for each side that has made illegal moves, or has got random moves for them.
 * @param {Game} game
 */
export function illegalMoves(game) {
  const isRandom = randomMoves(game).length > 0;
  const [verb, noun] = isRandom ? ["got", "random move"] : ["made", "illegal move"];
  return SIDES.filter((side) => illegalCount(game, side) > 0).map(
    (side) => `${subject(game, side)} ${verb} ${count(illegalCount(game, side), noun)}.`,
  );
}
