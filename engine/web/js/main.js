// The page's entry point: creates the views and connects them. The page contains no game rules, and
// asks the engine which moves are legal.

/** @import { AddBotDialog } from "./add-bot/dialog.js" */
/** @import { View } from "./frame.js" */
/** @import { Game } from "./game/game.js" */
import { setUpAbout } from "./about.js";
import * as api from "./api.js";
import { byId, onPress } from "./dom.js";
import { ignoreDoubleClicks } from "./double-clicks.js";
import { LazyEditor, downloadFailed } from "./editor/lazy.js";
import { OwnBots } from "./editor/own-bots.js";
import { onChosen, onDropped, onFiles } from "./files.js";
import { message, sentence } from "./format.js";
import { go, route, setUpDialogs, setUpTheme, showView } from "./frame.js";
import { setUpCopyPaste } from "./game/copy-paste.js";
import { GameFile } from "./game/game-file.js";
import { lineRequest, newGame } from "./game/game.js";
import { pastedLink, readStudyLink } from "./game/link.js";
import { LinkedGame } from "./game/linked-game.js";
import { Play } from "./game/play.js";
import { Study } from "./game/study.js";
import { GameView } from "./game/view.js";
import { saveGame } from "./library/games.js";
import { LibraryView } from "./library/view.js";
import { notify, notifyError } from "./notices.js";
import { PublishedView } from "./published/view.js";
import { Roster } from "./roster.js";
import { TournamentView } from "./tournament/view.js";

addEventListener("unhandledrejection", ({ reason }) => notifyError(reason));
setUpTheme();
setUpDialogs();
ignoreDoubleClicks();

async function start() {
  const roster = new Roster();
  const ownBots = new OwnBots(roster, {
    onReloaded: (name) => play.onBotReloaded(name),
    onRenamed: (name, next) => play.onBotRenamed(name, next),
  });
  const [first] = await Promise.all([api.boards(), ownBots.restore()]);
  const { game, boards } = first;
  const play = await Play.open(first, roster, saveGame);
  const study = new Study(play);
  const linked = new LinkedGame(study);

  /** @type {(game: Game, at?: number) => void} */
  function showGame(game, at) {
    // Stop the bots first. A bot's move that arrived before the view changed would make Study
    // switch from `game` to the game in the Play view.
    play.setVisible(false);
    study.load(game, at);
    go("study");
    gameView.revealBoard();
  }
  const gameFile = new GameFile(showGame);
  const gameView = new GameView(boards, roster, play, study);
  const tournamentView = new TournamentView(first, roster, showGame);
  const publishedView = new PublishedView();
  const editor = new LazyEditor(
    ownBots,
    roster,
    { game, boards },
    {
      onOpen: showGame,
      onChallenge: (bot) => play.challenge(bot).then(() => go("play")),
    },
  );
  const libraryView = new LibraryView({
    onGame: showGame,
    onTournament: (item) => tournamentView.openSaved(item),
  });
  setUpAbout(roster);
  api.hasLadder().then((isThere) => (byId("ladder-link").hidden = !isThere));
  byId("link-reach").hidden = api.isStatic;

  /** @param {File} file */
  function openFile(file) {
    if (/\.jsonl?$/i.test(file.name)) return tournamentView.open(file);
    if (/\.(py|js)$/i.test(file.name)) return editor.addFile(file);
    return gameFile.open(file).catch((error) => {
      const prefix = api.isConnectionError(error)
        ? ""
        : `${file.name} could not be read as games. `;
      notify("file", prefix + sentence(message(error)), { bad: true });
    });
  }
  onDropped(openFile);
  onFiles("bot-files", (file) => editor.addFile(file));
  onChosen("open-games", "game-files", openFile);
  onChosen("library-open", "library-files", openFile);

  /** @type {AddBotDialog | undefined} */
  let addBotDialog;
  /** @param {string} [preferred] the bot that should play the added bot */
  async function offerToAdd(preferred) {
    const { AddBotDialog } = await import("./add-bot/dialog.js").catch(downloadFailed);
    addBotDialog ??= new AddBotDialog({ editor, ownBots, roster }, tournamentView);
    await addBotDialog.open(preferred);
  }
  onPress("add-bot", () => offerToAdd(editor.shownBot));
  onPress("entry-add", () => offerToAdd());
  onPress("new-fetched", () => offerToAdd(editor.shownBot));

  /** @param {string} text */
  async function openText(text) {
    const link = pastedLink(text);
    if (link instanceof URL) return location.assign(link.hash);
    if (link) return readStudyLink(link).then(({ game, at }) => showGame(game, at));
    await gameFile.open(new File([text], "The pasted games")).catch(async (error) => {
      if (api.isConnectionError(error)) throw error;
      // The text is not a whole game. Try it as a list of moves from the displayed game's start.
      const line = await api.parse(text, lineRequest(gameView.session.line, 0));
      if (line.moves.length === 0) throw error;
      showGame(newGame(line));
    });
  }
  setUpCopyPaste(() => gameView.session, openText);
  // Refresh the list of bots when this tab gets the focus, since another tab may have added a bot.
  addEventListener("focus", () => roster.refresh().catch(() => {}));

  /**
   * @param {View} view
   * @param {string} [title]
   */
  function show(view, title) {
    document.getElementById("startup")?.remove();
    showView(view, title);
    // Leaving the editor sends the edited code to the engine, which must happen before a bot moves.
    editor.setVisible(view === "editor");
    play.setVisible(view === "play");
    if (view === "study") study.follow();
    gameView.show(view === "play" ? play : view === "study" ? study : null);
    libraryView.setVisible(view === "library");
    tournamentView.adoptOrphans();
  }

  /** @param {URLSearchParams} query */
  function showResults(query) {
    show("results", query.get("bot") ?? undefined);
    publishedView.show(query);
  }

  route((view, query) => {
    linked.leave();
    const number = query.get("game");
    if (view === "study" && query.size > 0) {
      linked.open(
        (signal) => readStudyLink(query, signal),
        () => show("study"),
      );
    } else if (view === "results" && number !== null) {
      linked.open(
        (signal) => publishedView.game(number, signal),
        (isOpen) => (isOpen ? show("study", `Game ${number}`) : showResults(query)),
      );
    } else if (view === "results") {
      showResults(query);
    } else {
      show(view);
      if (view === "ladder") import("./ladder/view.js").then((it) => it.loadLadder(query));
    }
  });
}

// `reportError` fires an `error` event, and startup.js then displays the error.
start().catch(reportError);
