// Opens a file of games. If the file has several games, a dialog lists them for the user to choose.

/** @import { FileGames, ListedGame } from "../types.js" */
/** @import { Game } from "./game.js" */
import * as api from "../api.js";
import { byId, html, onChoice, onPress, setEnabled, update } from "../dom.js";
import { SIDES, boardName, botLabel, colour, number, sentence } from "../format.js";
import { LatestTask } from "../latest-task.js";
import { notify } from "../notices.js";
import { hasOwnStart, isFinished } from "./game.js";
import { openListed } from "./listed.js";

const PAGE = 50;

export class GameFile {
  #dialog = byId("game-file", HTMLDialogElement);
  #task = new LatestTask();
  /** @type {{ file: File, from: number, listing: FileGames } | undefined} */
  #shown;
  #onGame;

  /** @param {(game: Game) => void} onGame */
  constructor(onGame) {
    this.#onGame = onGame;
    onChoice(byId("file-games"), (key) => {
      const listed = this.#shown?.listing.games[Number(key)];
      if (listed) this.#task.run(async (signal) => this.#choose(await openListed(listed, signal)));
    });
    onPress("file-earlier", () => this.#turn(-PAGE));
    onPress("file-later", () => this.#turn(PAGE));
    onPress("show-game-file", () => this.#dialog.showModal());
  }

  /**
   * Opens the file's only game, or lists its games. Rejects if the engine cannot read the file.
   * @param {File} file
   */
  open(file) {
    return this.#task.run(async (signal) => {
      const listing = await api.readGames(file, 0, PAGE, signal);
      const { games, total, warnings } = listing;
      if (total === 0) throw new Error(["No games found.", ...warnings.map(sentence)].join(" "));
      if (total > 1) {
        this.#show(file, 0, listing);
        closeDialogs();
        return this.#dialog.showModal();
      }
      const game = await openListed(games[0], signal);
      if (await hasOnlyTags(file, game)) throw new Error("no moves and no position were found");
      this.#choose(game);
      if (warnings.length > 0) notify("file", warnings.map(sentence).join(" "), { bad: true });
    });
  }

  /** @param {Game} game */
  #choose(game) {
    closeDialogs();
    this.#onGame(game);
  }

  /** @param {number} step */
  #turn(step) {
    if (!this.#shown) return;
    const [file, from] = [this.#shown.file, this.#shown.from + step];
    this.#task.run(async (signal) => {
      this.#show(file, from, await api.readGames(file, from, PAGE, signal));
    });
  }

  /**
   * @param {File} file
   * @param {number} from
   * @param {FileGames} listing
   */
  #show(file, from, listing) {
    this.#shown = { file, from, listing };
    const { games, total, warnings } = listing;
    const end = from + games.length;
    update(byId("game-file-title"), file.name);
    update(byId("file-warnings"), ...warnings.map((it) => html("p", {}, sentence(it))));
    byId("file-warnings").hidden = warnings.length === 0;
    update(byId("file-games"), ...games.map(row));
    byId("file-games").scrollTop = 0;
    update(byId("file-extent"), `${number(games.length)} of ${number(total)} games`);
    byId("file-pages").hidden = total <= PAGE;
    setEnabled(byId("file-earlier"), from > 0);
    setEnabled(byId("file-later"), end < total);
    byId("show-game-file").hidden = false;
  }
}

/**
 * Whether a file has nothing but tags or comments in square brackets, as in `[Event "Club"]`. The
 * engine reads such a file as a game that has not begun, which must not replace the studied game.
 * @param {File} file
 * @param {Game} game the file's only game
 */
async function hasOnlyTags(file, game) {
  const isBlank = game.line.moves.length === 0 && !hasOwnStart(game.line) && !isFinished(game);
  return isBlank && (await file.text()).includes("[");
}

function closeDialogs() {
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
}

/**
 * @param {ListedGame} listed
 * @param {number} index
 */
function row({ number, game, bots, event, date, result }, index) {
  const names = SIDES.map((side) => botLabel(bots[side] ?? colour(side))).join(" against ");
  const about = [boardName(game), event, date].filter(Boolean).join(" · ");
  const button = html(
    "button",
    { "data-key": index },
    html("small", {}, `${number} `),
    html("span", {}, html("b", {}, names), html("small", {}, ` ${about} `)),
    html("span", {}, result.replace("-", "–")),
  );
  return html("li", {}, button);
}
