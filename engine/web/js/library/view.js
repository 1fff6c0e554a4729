// The Library view: lists the saved games and tournaments, to open, download or delete.

/** @import { Game } from "../game/game.js" */
/** @import { SavedTournament, StoredItem } from "./storage.js" */
import { byId, html, onChoice, onPress, set, update } from "../dom.js";
import { save } from "../files.js";
import { downloadPgn } from "../game/pgn.js";
import { LatestTask } from "../latest-task.js";
import { idOnServer } from "../tournament/saved.js";
import { allSaved, unpack } from "./games.js";
import * as storage from "./storage.js";

const PAGE = 50;
const dates = new Intl.DateTimeFormat("en", { dateStyle: "medium", timeStyle: "short" });

/**
 * @typedef {object} Callbacks
 * @property {(game: Game) => void} onGame
 * @property {(item: SavedTournament) => unknown} onTournament
 */

export class LibraryView {
  /** @type {StoredItem[]} */
  #items = [];
  /**
   * The deleted items, by id. Each keeps its row, with an Undo button, until the user leaves the
   * view.
   * @type {Map<string, StoredItem>}
   */
  #deleted = new Map();
  #length = PAGE;
  #isShown = false;
  #task = new LatestTask();
  #callbacks;

  /** @param {Callbacks} callbacks called when the user opens a game or a tournament */
  constructor(callbacks) {
    this.#callbacks = callbacks;
    storage.onChange(() => this.#refresh());
    onChoice(byId("library"), (key) => this.#act(...JSON.parse(key)));
    onPress("library-more", () => {
      this.#length += PAGE;
      this.#render();
    });
  }

  /** @param {boolean} isShown */
  setVisible(isShown) {
    this.#isShown = isShown;
    this.#length = PAGE;
    this.#items = [];
    this.#deleted.clear();
    // Remove the old rows, since the next list may have another order.
    update(byId("library"));
    set(byId("library"), { "aria-busy": "true" });
    this.#refresh();
  }

  #refresh() {
    if (!this.#isShown) return;
    this.#task.run(async (signal) => {
      await allSaved();
      const saved = await storage.list();
      signal.throwIfAborted();
      const items = [...saved.filter((it) => !this.#deleted.has(it.id)), ...this.#deleted.values()];
      this.#items = inOrderOf(this.#items, items);
      this.#render();
    });
  }

  #render() {
    const shown = this.#items.slice(0, this.#length);
    update(byId("library"), ...shown.map((item) => row(item, this.#deleted.has(item.id))));
    set(byId("library"), { "aria-busy": "false" });
    byId("library-empty").hidden = shown.length > 0;
    byId("library-more").hidden = shown.length === this.#items.length;
  }

  /** @param {string[]} key an action, and an item's id */
  async #act(...[action, id]) {
    const item = this.#items.find((it) => it.id === id);
    if (!item) return;
    if (action === "Delete") {
      await storage.remove(id);
      this.#deleted.set(id, item);
    } else if (action === "Undo") {
      this.#deleted.delete(id);
      await storage.save(item);
    } else if (item.kind === "game") {
      await (action === "Open" ? this.#callbacks.onGame : downloadPgn)(await unpack(item));
    } else if (action === "Open") {
      await this.#callbacks.onTournament(item);
    } else {
      save(item.content, item.fileName);
    }
  }
}

/**
 * Puts the new items first, and the listed items in the order that they have. A running tournament
 * is saved again and again. If its row moved, a click could open or delete the wrong item.
 * @param {StoredItem[]} listed
 * @param {StoredItem[]} items
 */
function inOrderOf(listed, items) {
  const places = new Map(listed.map(({ id }, place) => [id, place]));
  return items.toSorted((a, b) => (places.get(a.id) ?? -1) - (places.get(b.id) ?? -1));
}

/**
 * @param {StoredItem} item
 * @param {boolean} isDeleted
 */
function row(item, isDeleted) {
  const { id, kind, title, savedAt } = item;
  const partial = kind === "tournament" && item.partial;
  const isOnServer = kind === "tournament" && idOnServer(item) !== undefined;
  const isEmpty = Boolean(partial && partial.games === 0);
  const rest = isOnServer
    ? "Open it to get the rest from the server"
    : "It has the games played until then";
  const detail = partial ? `${item.detail} · Saved while it was running · ${rest}` : item.detail;
  /** @type {(action: string, hidden: boolean) => HTMLElement} */
  const button = (action, hidden) => {
    const [key, label] = [JSON.stringify([action, id]), `${action}: ${title}`];
    const look = action !== "Open" && "quiet";
    return html("button", { class: look, hidden, "data-key": key, "aria-label": label }, action);
  };
  const about = `${kind === "game" ? "Game" : "Tournament"} · ${dates.format(savedAt)}`;
  return html(
    "li",
    { class: isDeleted && "deleted" },
    html("p", {}, html("b", {}, title), html("small", {}, isDeleted ? "Deleted" : detail)),
    html("small", {}, about),
    // Delete and Undo share one button element, so that the button keeps the focus when pressed.
    html(
      "div",
      { class: "row" },
      button("Open", isDeleted || (isEmpty && !isOnServer)),
      button("Download", isDeleted || isEmpty),
      button(isDeleted ? "Undo" : "Delete", false),
    ),
  );
}
