// Puts the page together. It knows no rule of the game: the server says what is legal.

import * as api from "./api.js";
import { addBot, onChosen, onDropped } from "./files.js";
import { go, route, setUpDialogs, setUpTheme } from "./frame.js";
import { Play } from "./game/play.js";
import { Study } from "./game/study.js";
import { GameView } from "./game/view.js";
import { complain } from "./notices.js";
import { Roster } from "./roster.js";
import { TournamentView } from "./tournament/view.js";

addEventListener("unhandledrejection", ({ reason }) => complain(reason));
setUpTheme();
setUpDialogs();

async function start() {
  const roster = new Roster();
  const [{ game, boards }] = await Promise.all([api.boards(), roster.refresh()]);
  const play = await Play.open(game, roster);
  const study = new Study(play);
  const gameView = new GameView(boards, roster, play, study);
  const tournamentView = new TournamentView(boards, game, roster, (line, details) => {
    study.load(line, details);
    go("study");
  });

  /** @param {File} file */
  async function take(file) {
    if (/\.jsonl?$/i.test(file.name)) {
      go("tournament");
      await tournamentView.open(file);
    } else if (await addBot(file, roster)) {
      play.forgive(file.name);
    }
  }
  onDropped(take);
  onChosen("add-bot", "bot-files", take);
  // Another tab may have added a bot.
  addEventListener("focus", () => roster.refresh().catch(() => {}));

  route((view) => {
    play.attend(view === "play");
    if (view === "study") study.follow(play);
    gameView.show({ play, study, tournament: null }[view]);
  });
}

start();
