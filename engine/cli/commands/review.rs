//! The `review` command, which plays a match and shows the first bot's key mistake in each lost
//! game.

use std::collections::BTreeMap;
use std::path::PathBuf;

use clap::Args;
use reversi::bot::Bot;
use reversi::course::course_and_board;
use reversi::settings::{Openings, Settings};
use reversi::system::{output, parallel};
use reversi::tournament::{Lineup, Tournament};
use reversi_arena::course::{Course, LongRun, Progress};
use reversi_arena::error::Error;
use reversi_arena::hint::Hint;
use reversi_arena::judge::{PlayedGame, check_goal_is_most};
use reversi_arena::study::{Loss, Review, describe};
use reversi_rules::Game;
use reversi_search::Valuation;
use serde_json::{Value, json};

use super::flags::{self, BotFlags, SeriesFlags};
use super::incidents::Incidents;
use super::terminal::{self, CliResult, say, say_json};
use super::warnings;
use crate::advice::advice;
use crate::again::command_line;
use crate::author::long_run;
use crate::author::script::source_of;

/// The most lost games that the text report shows with a board.
const MAX_SHOWN: usize = 10;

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
        let (summary, lost) = (tally.summary(0), review.lost_games().collect::<Vec<_>>());
        let losses =
            parallel::map(&lost, settings.jobs, |(fixture, played)| Loss::of(*fixture, played));
        bar.finish_and_clear();
        incidents.report(&tournament.lineup, |it| faulty_games.get(&it.number).cloned());

        warnings::announce_changes(&tournament.lineup);
        let game = tournament.lineup.game;
        let notation = tournament.lineup.seats[0].capabilities().notation;
        let (course, _) = course_and_board(&bot)?;
        let goals = review.goals(course, (game, notation));
        let warnings = source_of(&bot)?.map(|it| it.warnings()).unwrap_or_default();
        let progress = self.rate.then(|| rate(&bot, course, &tournament.lineup)).transpose()?;
        if self.series.json {
            let losses: Vec<_> =
                losses.iter().zip(&lost).map(|(loss, (_, played))| as_json(loss, played)).collect();
            return say_json(&json!({
                "match": summary, "losses": losses, "habits": review.habits, "goals": goals,
                "marks": warnings, "long_run": progress,
            }));
        }
        say(describe::heading(game, &summary))?;
        for (loss, (_, played)) in losses.iter().zip(&lost).take(MAX_SHOWN) {
            let command = replay_moves_command(played);
            say(describe::loss(game, notation, loss, advice))?;
            say(format!("to see the whole game: {command}\n"))?;
        }
        say(describe::totals(game, &summary, &review.habits, &losses))?;
        say(format!("\n{}\n", goals.describe()))?;
        warnings.iter().try_for_each(|mark| say(format!("warning: {}", mark.message)))?;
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

/// Plays the bot's long run on the board of `reviewed`, as the web page does after a test.
fn rate(bot: &Bot, course: &'static Course, reviewed: &Lineup) -> CliResult<Progress> {
    let (game, settings) = (reviewed.game, &reviewed.settings);
    let (mut run, bar) =
        (LongRun::default(), terminal::progress(LongRun::length(course, false), "games"));
    while let Some(round) = run.next_round(course, game, false) {
        let lineup = long_run::lineup(&round, bot, None, settings)?;
        run.play(&round, &mut lineup.players(None), lineup.trial(game)?.judge)?;
        bar.set_position(run.games());
    }
    bar.finish_and_clear();
    Ok(Progress::of(&run, course, game))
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

fn as_json(loss: &Loss, played: &PlayedGame) -> Value {
    let (game, line) = (played.line.game(), played.written_line());
    let valued = |it: &Valuation| json!({ "move": game.name_of(it.chosen), "discs": it.discs, "exact": it.exact, "certainty": it.certainty.name() });
    let mistake = loss.mistake.as_ref().map(|it| {
        json!({
            "ply": it.ply, "number": it.number, "position": it.position.to_string(), "played": valued(&it.played),
            "better": valued(&it.better), "proven": it.proven, "stage": it.stage(),
            "after_pass": it.position.opponent_passed(),
        })
    });
    json!({
        "number": loss.fixture.number, "side": loss.side.to_string().to_lowercase(), "discs": loss.discs,
        "illegal": loss.illegal, "mistake": mistake, "start": line.start().to_string(),
        "moves": line.moves().map(|it| game.name_of(it)).collect::<Vec<_>>(),
    })
}
