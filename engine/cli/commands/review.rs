//! The `review` command, which plays a match and shows the first bot's key mistake in each lost
//! game.

use std::collections::BTreeMap;
use std::path::PathBuf;

use clap::Args;
use reversi::course::{self, course_and_board};
use reversi::review::Findings;
use reversi::settings::{Openings, Settings};
use reversi::system::output;
use reversi::tournament::{Incidents, Lineup, Tournament};
use reversi_arena::course::{LongRun, Progress};
use reversi_arena::error::Error;
use reversi_arena::hint::Hint;
use reversi_arena::judge::{PlayedGame, check_goal_is_most};
use reversi_arena::study::Review;
use reversi_rules::Game;
use serde_json::json;

use super::flags::{self, BotFlags, SeriesFlags};
use super::terminal::{self, CliResult, say, say_json};
use super::warnings;
use crate::advice::advice;
use crate::again::command_line;

#[derive(Args)]
pub(super) struct ReviewCommand {
    /// The bot whose lost games are explained
    #[arg(value_name = "BOT", value_parser = flags::bot())]
    first: String,
    /// The opponent
    #[arg(value_name = "BOT", value_parser = flags::bot(), default_value = "house")]
    second: String,
    /// Vary the games: start from openings in which neither colour is ahead, or after PLIES random
    /// moves, as in random:6, or from the openings in FILE
    #[arg(long, value_name = "balanced|random:PLIES|FILE")]
    openings: Option<Openings>,
    /// Then play 500 more games, to give the bot a rating and to see whether its test is luck
    #[arg(long)]
    rate: bool,
    /// Save the match's games in this file, called a record, which `report`, `replay` and `analyse`
    /// read
    #[arg(long, value_name = "RECORD")]
    out: Option<PathBuf>,
    /// Overwrite the --out file if it already exists
    #[arg(long, requires = "out")]
    force: bool,
    #[command(flatten)]
    series: SeriesFlags,
    #[command(flatten)]
    bot_flags: BotFlags,
}

impl ReviewCommand {
    pub(super) fn run(self) -> CliResult {
        let manifest = self.bot_flags.manifest()?;
        let with_flags = |base: Settings| {
            let openings = self.openings.clone().or(base.openings);
            self.bot_flags.apply(self.series.apply(Settings { openings, ..base }))
        };
        let settings = with_flags(Settings::default());
        check_goal_is_most(settings.goal, "`review`")?;
        let bot = manifest.bot(&self.first)?;
        let mut tournament = Tournament::between(&bot, &manifest.bot(&self.second)?, &settings)?;
        let path = self.bot_flags.manifest_path();
        if let Some(out) = &self.out {
            output::check(out, tournament.lineup.inputs().chain([path.to_owned()]))?;
            tournament = tournament.record(out, flags::existing(false, self.force));
        }
        warnings::announce_ignored_settings(&manifest, path, &tournament, with_flags);
        warnings::announce(&tournament.lineup);

        let (mut review, mut incidents) = (Review::default(), Incidents::default());
        let mut faulty_games = BTreeMap::new();
        let bar = terminal::progress(settings.games, "games");
        let tally = tournament.tally(|_, fixture, played| {
            review.add(fixture, played);
            incidents.add(fixture, played);
            if incidents.reports_game(fixture.number) {
                faulty_games.insert(fixture.number, replay_moves_command(played));
            }
            bar.inc(1);
        });
        let tally = tally.map_err(without_resuming)?;
        bar.set_message("(reviewing)");
        let lineup = &tournament.lineup;
        let findings = Findings::new(lineup, &tally, &review)?;
        bar.finish_and_clear();
        warnings::announce_incidents(&incidents, lineup, |it| {
            faulty_games.get(&it.number).cloned()
        });
        warnings::announce_changes(lineup);

        let progress = self.rate.then(|| rate(lineup)).transpose()?;
        if self.series.json {
            let mut object = findings.to_json();
            object["long_run"] = json!(progress);
            return say_json(&object);
        }
        say(findings.describe(advice, |played| Some(replay_moves_command(played))))?;
        match progress {
            Some(progress) => progress.sentences().try_for_each(say),
            None => say("To rate the bot, and to see whether its test is luck, add --rate."),
        }
    }
}

/// Replaces an error's advice to use `--resume`, which `review` does not have.
fn without_resuming(error: Error) -> Error {
    match error.hint() {
        Some(Hint::ResumeOrReplace) => error.with_hint(Hint::Replace),
        Some(Hint::Resume) => Error::system(error.reason()),
        _ => error,
    }
}

/// Plays the reviewed bot's long run, as the web page does after a test.
fn rate(reviewed: &Lineup) -> CliResult<Progress> {
    let (course, _) = course_and_board(&reviewed.seats[0].bot)?;
    let bar = terminal::progress(LongRun::length(course, false), "games");
    Ok(course::rate(reviewed, |games, _| bar.set_position(games))?)
}

/// The `replay --moves` command that prints this game. The command lists the moves, because playing
/// the match again may give a different game if a bot reads the clock.
fn replay_moves_command(played: &PlayedGame) -> String {
    let line = played.written_line();
    let (game, start) = (line.game(), line.start().to_string());
    let names: Vec<_> = line.moves().map(|it| game.name_of(it)).collect();
    let moves = names.join(if game == Game::Hex { " " } else { "" });
    let mut words = vec!["reversi", "replay"];
    // An illegal move may be written as a pass, which `replay` accepts only after `--position`.
    if !line.is_standard() || played.illegal != [0; 2] {
        words.extend(["--position", &start]);
    }
    words.extend(["--moves", &moves]);
    command_line(&words)
}
