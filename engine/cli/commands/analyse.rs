//! The `analyse` command, which reads a file of games and lists each player's mistakes.

use std::collections::BTreeSet;
use std::ops::ControlFlow;
use std::path::PathBuf;

use clap::Args;
use reversi::settings::Settings;
use reversi::system::{files, parallel};
use reversi_arena::error::{Error, Result};
use reversi_arena::game_file::{Purpose, SavedGame};
use reversi_arena::judge::check_goal_is_most;
use reversi_arena::study::{Comment, LineAnalysis, Mark, Profile, SideSummary};
use reversi_arena::text;
use reversi_rules::Side;
use serde_json::{Value, json};

use super::replay::heading;
use super::signals;
use super::terminal::{self, CliResult, say, say_json, warn};

/// Games are analysed and printed in batches. A batch has this many games for each thread.
const GAMES_PER_THREAD: usize = 8;
/// The most player names that the error for an unknown `--player` lists.
const MAX_NAMED: usize = 20;

#[derive(Args)]
pub(super) struct AnalyseCommand {
    /// A file of games: a record from --out, or PGN, GGF, WTHOR, SGF, CSV or transcripts
    file: PathBuf,
    /// Analyse only the game with this number; the first game is 0
    #[arg(allow_negative_numbers = true)]
    number: Option<u64>,
    /// Analyse only this player's games, and sum up the player's habits
    #[arg(long, value_name = "NAME")]
    player: Option<String>,
    /// How many positions to search for each move; more is slower but more accurate
    #[arg(long, value_name = "N", default_value_t = 500_000, allow_negative_numbers = true,
          value_parser = clap::value_parser!(u64).range(1..=1_000_000_000_000))]
    nodes: u64,
    /// How many games to analyse at the same time [default: one for each CPU core]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    jobs: Option<usize>,
    /// Print the result as JSON, for other programs to read
    #[arg(long)]
    json: bool,
}

struct GameAnalysis {
    /// The search's judgement of each move.
    comments: Vec<Comment>,
    /// The move that decided the game, if any, and a sentence about that move.
    decision: Option<(Comment, String)>,
}

impl AnalyseCommand {
    pub(super) fn run(self) -> CliResult {
        let mut settings = Settings { stop: signals::stop_flag(), ..Settings::default() };
        settings.jobs = self.jobs.unwrap_or(settings.jobs);
        settings.check()?;
        let games = self.read()?;

        let bar = terminal::progress(games.len() as u64, "games");
        let (mut profile, mut objects) = (self.player.as_deref().map(Profile::new), Vec::new());
        for batch in games.chunks(GAMES_PER_THREAD * settings.jobs) {
            let outcomes = parallel::map(batch, settings.jobs, |game| {
                self.analyse(game, &settings).inspect(|_| bar.inc(1))
            });
            for (game, outcome) in batch.iter().zip(outcomes) {
                let analysis = outcome?;
                if let Some((profile, side)) = profile.as_mut().zip(self.side_in(game)) {
                    let decision = analysis.decision.as_ref().map(|(comment, _)| comment);
                    profile.add(game, side, &analysis.comments, decision);
                }
                if self.json {
                    objects.push(as_json(game, &analysis));
                } else {
                    bar.suspend(|| say(describe(game, &analysis)))?;
                }
            }
        }
        bar.finish_and_clear();

        if self.json {
            say_json(&json!({ "games": objects, "player": profile }))?;
        } else if let Some(profile) = profile {
            say(profile.describe())?;
        }
        Ok(())
    }

    /// Reads the games that the game number and `--player` select. The whole file is read before
    /// any analysis, so that warnings about the file appear before the slow work begins.
    fn read(&self) -> Result<Vec<SavedGame>> {
        let (mut games, mut others) = (Vec::new(), BTreeSet::new());
        let purpose = self.number.map_or(Purpose::Games, Purpose::Game);
        let warnings = files::read_games(&self.file, purpose, None, &mut |game| {
            check_goal_is_most(game.played.line.goal(), "`analyse`")?;
            if self.player.is_none() || self.side_in(&game).is_some() {
                games.push(game);
            } else {
                others.extend(game.names.into_iter().flatten());
            }
            Ok(ControlFlow::Continue(()))
        })?;
        warnings.iter().for_each(warn);

        let Some(player) = self.player.as_ref().filter(|_| games.is_empty()) else {
            return Ok(games);
        };
        let names = others.iter().map(String::as_str);
        let why = match text::closest_word(player, names.clone()) {
            _ if others.is_empty() => {
                "the games in this file have no players' names, so leave out --player".into()
            }
            None if others.len() > MAX_NAMED => {
                format!("no player is called {player}; `reversi replay FILE` shows the names")
            }
            _ => text::unknown("player", player, names),
        };
        Err(Error::input(why).at(self.file.display()))
    }

    /// The colour that `--player` had in a game, if that player took part. Names are compared
    /// without regard to upper and lower case.
    fn side_in(&self, game: &SavedGame) -> Option<Side> {
        let wanted = self.player.as_ref()?.trim().to_lowercase();
        let plays =
            |&side: &Side| game.names[side].as_ref().is_some_and(|it| it.to_lowercase() == wanted);
        Side::ALL.into_iter().find(plays)
    }

    fn analyse(&self, game: &SavedGame, settings: &Settings) -> Result<GameAnalysis> {
        let played = &game.played;
        let mut analysis =
            LineAnalysis::new(played.line.clone(), played.opening_plies(), Vec::new());
        analysis.survey(self.nodes, &settings.stop)?;
        let comments = analysis.comments();
        Ok(GameAnalysis { decision: analysis.decision(&comments), comments })
    }
}

/// The text report of one game: the move that decided the game, and each side's mistakes.
fn describe(game: &SavedGame, GameAnalysis { comments, decision }: &GameAnalysis) -> String {
    let mut lines = vec![heading(game)];
    lines.extend(decision.iter().map(|(_, text)| format!("  {text}")));
    if let Some(last) = comments.iter().rfind(|it| it.at < game.played.opening_plies()) {
        lines.push(format!(
            "  The opening up to {} was set in advance, so none of its moves counts as a mistake.",
            last.title()
        ));
    }
    for side in Side::ALL {
        let summary = SideSummary::of(comments, side);
        lines.push(format!("  {side} {}", summary.remark()));
        let marked = comments.iter().filter(|it| it.side == side).filter_map(|it| {
            let mark = if it.mark()? == Mark::Blunder { "??" } else { "?" };
            Some(format!("    {mark:2} {}, {}", it.title(), it.remark()?))
        });
        lines.extend(marked);
    }
    lines.join("\n") + "\n"
}

fn as_json(game: &SavedGame, GameAnalysis { comments, decision }: &GameAnalysis) -> Value {
    let board = game.played.line.game();
    let moves = comments.iter().map(|it| {
        json!({
            "side": it.side.to_string().to_lowercase(), "move": board.name_of(it.played.chosen),
            "best": board.name_of(it.best.chosen), "loss": it.loss(), "exact": it.exact, "mark": it.mark(),
            "imposed": it.at < game.played.opening_plies(),
        })
    });
    json!({
        "number": game.number, "game": board.to_string(), "black": game.names[0], "white": game.names[1],
        "discs": game.played.discs, "moves": moves.collect::<Vec<_>>(),
        "decided": decision.as_ref().map(|(comment, _)| comment.number),
    })
}
