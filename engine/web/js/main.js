// Puts the page together. It knows no rule of the game: the engine says what is legal.

/** @import { View } from "./frame.js" */
/** @import { Opened } from "./game/session.js" */
import { setUpAbout } from "./about.js";
import * as api from "./api.js";
import { byId } from "./dom.js";
import { Players } from "./editor/players.js";
import { EditorView } from "./editor/view.js";
import { onChosen, onDropped } from "./files.js";
import { go, route, setUpDialogs, setUpTheme, showView } from "./frame.js";
import { readStudyLink } from "./game/link.js";
import { LinkedGame } from "./game/linked.js";
import { Play } from "./game/play.js";
import { Study } from "./game/study.js";
import { GameView } from "./game/view.js";
import { complain } from "./notices.js";
import { PublishedView } from "./published/view.js";
import { Roster } from "./roster.js";
import { TournamentView } from "./tournament/view.js";

addEventListener("unhandledrejection", ({ reason }) => complain(reason));
setUpTheme();
setUpDialogs();

async function start() {
  const roster = new Roster();
  const players = new Players(roster, (name) => play.forgive(name));
  const [site, { game, boards }] = await Promise.all([api.site(), api.boards(), players.restore()]);
  const play = await Play.open(game, roster);
  const study = new Study(play);
  const linked = new LinkedGame(study);

  /** @param {Opened} game */
  function open({ line, details, at }) {
    study.load(line, details, at);
    go("study");
  }
  const gameView = new GameView(boards, roster, play, study);
  const tournamentView = new TournamentView(site, boards, game, roster, open);
  const publishedView = new PublishedView();
  const editorView = new EditorView(players, roster, game, {
    onOpen: open,
    onChallenge: (bot) => play.challenge(bot).then(() => go("play")),
  });
  setUpAbout(roster);
  byId("link-reach").hidden = site.isStatic;

  /** @param {File} file */
  async function take(file) {
    if (/\.jsonl?$/i.test(file.name)) {
      go("tournament");
      await tournamentView.open(file);
    } else {
      await editorView.take(file);
    }
  }
  onDropped(take);
  onChosen("add-bot", "bot-files", take);
  // Another tab may have added a bot.
  addEventListener("focus", () => roster.refresh().catch(() => {}));

  /**
   * @param {View} view
   * @param {string} [title]
   */
  function show(view, title) {
    document.getElementById("startup")?.remove();
    showView(view, title);
    play.attend(view === "play");
    if (view === "study") study.follow(play);
    gameView.show(view === "play" ? play : view === "study" ? study : null);
    editorView.attend(view === "editor");
  }

  /** @param {URLSearchParams} query */
  function showResults(query) {
    show("results", query.get("bot") ?? undefined);
    publishedView.show(query);
  }

  route(site, (view, query) => {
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
    }
  });
}

// startup.js shows what is reported.
start().catch(reportError);
