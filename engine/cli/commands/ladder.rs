//! The `ladder` command and its subcommands. A ladder is a folder that stores versions of bots and
//! their games, so that ratings build up over many runs.

use std::collections::HashSet;
use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::atomic::Ordering;
use std::time::{Duration, Instant};

use anyhow::bail;
use clap::{Args, Subcommand};
use indicatif::ProgressBar;
use reversi::bot::Bot;
use reversi::ladder::{self, Admission, Field, Joined, OnStored, Store, normalise_name};
use reversi::settings::Settings;
use reversi::tournament::Incidents;
use reversi_arena::error::{Error, Result};
use reversi_arena::ladder::{Ladder, Standings};
use reversi_arena::schedule::check_games;
use reversi_arena::text;

use super::flags::{self, BoardFlags, BotFlags, RuleFlags};
use super::named_bots::{LoneFolder, NamedBots};
use super::rubric_flag::{BotSources, RubricFlag};
use super::terminal::{self, CliResult, note, say, say_json, warn};
use super::{signals, warnings};
use crate::advice::advice;
use crate::again::replay_command;

/// The most characters in a bot's name in a ladder.
const MAX_NAME_LENGTH: usize = 200;

#[derive(Args)]
pub(super) struct LadderCommand {
    #[command(subcommand)]
    action: LadderAction,
    /// The folder that stores the ladder
    #[arg(long, value_name = "DIR", default_value = ladder::FOLDER, global = true)]
    ladder: PathBuf,
    /// Print the whole ladder as JSON
    #[arg(long, global = true)]
    json: bool,
}

#[derive(Subcommand)]
enum LadderAction {
    /// Add new or changed bots to the ladder, and play games to rate them
    Add {
        /// The bots to add. The ladder keeps a copy of each version of a bot
        #[arg(value_name = "BOT", value_parser = flags::bot(), required = true)]
        bots: Vec<String>,
        /// The name to give the bot in the ladder, if you add only one bot
        #[arg(long = "as", value_name = "NAME")]
        name: Option<String>,
        #[command(flatten)]
        play: PlayFlags,
        #[command(flatten)]
        rubric: RubricFlag,
    },
    /// Play more games, to make the ratings more accurate
    Run {
        /// How many games to play [default: 1000]
        #[arg(long, value_name = "N", allow_negative_numbers = true)]
        games: Option<u64>,
        /// How long to keep playing, such as 90s, 20m or 8h
        #[arg(long = "for", value_name = "TIME", value_parser = humantime::parse_duration, conflicts_with = "games")]
        duration: Option<Duration>,
        #[command(flatten)]
        play: PlayFlags,
    },
    /// Show the ratings, and how each bot's rating changed from version to version
    Show,
    /// Stop giving new games to some bots. Their earlier games still count
    Retire {
        /// The bots' names, as `ladder show` prints them
        #[arg(value_name = "NAME", required = true)]
        names: Vec<String>,
    },
}

/// The flags of the subcommands that play games: `add` and `run`.
#[derive(Args)]
struct PlayFlags {
    #[command(flatten)]
    board: BoardFlags,
    #[command(flatten)]
    rules: RuleFlags,
    /// How many games to play at the same time [default: one for each CPU core]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    jobs: Option<usize>,
    #[command(flatten)]
    bot_flags: BotFlags,
}

impl PlayFlags {
    fn settings(&self, base: Settings) -> Settings {
        self.bot_flags.apply(self.rules.apply(self.board.apply(base))).with_jobs(self.jobs)
    }
}

impl LadderCommand {
    pub(super) fn run(self) -> CliResult<ExitCode> {
        match &self.action {
            LadderAction::Add { bots, name, play, rubric } => {
                let sources = rubric.load(&play.bot_flags)?;
                // A ladder has its own openings, on which its scale of ratings rests.
                let settings = play.settings(Settings { openings: None, ..sources.settings() });
                let named = bots_to_add(bots, name.as_deref(), &sources)?;
                self.add(&named.bots, &named.private(&sources), &settings)
            }
            LadderAction::Run { games, duration, play } => {
                self.play_more(*games, *duration, &play.settings(Settings::default()))
            }
            LadderAction::Show => self.print(&ladder::read(&self.ladder)?, ToString::to_string),
            LadderAction::Retire { names } => {
                let names: Vec<_> =
                    names.iter().map(|name| normalise_name(name).to_owned()).collect();
                let ladder = ladder::retire(&self.ladder, &names)?;
                self.print(&ladder, |_| format!("Retired: {}", names.join(", ")))
            }
        }
    }

    fn add(&self, bots: &[Bot], private: &[PathBuf], settings: &Settings) -> CliResult<ExitCode> {
        let Joined { store, field, admissions } =
            ladder::add(&self.ladder, bots, private, settings)?;
        let mut admitted = Vec::new();
        for (name, admission) in admissions {
            match admission {
                Admission::Added(entry) => admitted.push((entry, "")),
                Admission::Returned(entry) => admitted.push((entry, " (no longer retired)")),
                Admission::Unchanged(entry) => admitted.push((entry, " (unchanged)")),
                Admission::Refused(error) if bots.len() == 1 => return Err(error.at(name).into()),
                Admission::Refused(error) => {
                    warn(format!("{name} was not added to the ladder: {}", error.describe(advice)));
                }
            }
        }
        if admitted.is_empty() {
            bail!(Error::input("no bot was added, because none of these bots can play"));
        }
        warnings::announce_conditions(&field.lineup);

        let bar = terminal::spinner(|| "playing games to rate the new bots".into());
        let ladder = play_games(store, &field, &bar, |store, on_game| field.place(store, on_game))?;
        self.print(&ladder, |standings| {
            let lines = admitted.iter().map(|(entry, remark)| {
                let place = standings.place_of(&entry.name).unwrap_or_default();
                let (name, version) = (&entry.name, entry.version);
                text::one_line(&format!("{name}, version {version}{remark}: {place}"))
            });
            lines.collect::<Vec<_>>().join("\n")
        })?;
        let was_interrupted = settings.stop.load(Ordering::Relaxed);
        if was_interrupted {
            note("stopped early; run the same command again to play the remaining games");
        }
        Ok(exit_status(was_interrupted))
    }

    fn play_more(
        &self,
        games: Option<u64>,
        time: Option<Duration>,
        settings: &Settings,
    ) -> CliResult<ExitCode> {
        let (began, count) = (Instant::now(), games.unwrap_or(1000));
        check_games(count)?;
        let (store, field) = ladder::open(&self.ladder, settings)?;
        warnings::announce_withdrawn(&field.lineup, "cannot play, so it gets no games in this run");
        warnings::announce_conditions(&field.lineup);

        let (bar, count) = match time {
            Some(_) => (terminal::spinner(|| "playing".into()), u64::MAX),
            None => (terminal::progress(count, "games"), count),
        };
        let (before, mut is_time_up) = (store.ladder().games(), false);
        let ladder = play_games(store, &field, &bar, |store, on_game| {
            field.run(store, count, &mut |fixture, played| {
                on_game(fixture, played);
                if time.is_some_and(|time| began.elapsed() >= time) {
                    is_time_up = true;
                    settings.stop.store(true, Ordering::Relaxed);
                }
            })
        })?;
        note(format!("Played {}.", text::count(ladder.games() - before, "new game")));
        self.print(&ladder, ToString::to_string)?;
        Ok(exit_status(settings.stop.load(Ordering::Relaxed) && !is_time_up))
    }

    /// Prints the standings as JSON under `--json`, and otherwise prints the text from `describe`.
    fn print(
        &self,
        ladder: &Ladder,
        to_text: impl Fn(&Standings) -> String,
    ) -> CliResult<ExitCode> {
        let standings = ladder.standings();
        if self.json { say_json(&standings) } else { say(to_text(&standings)) }?;
        Ok(ExitCode::SUCCESS)
    }
}

/// The bots that `ladder add` was given, renamed to their names in the ladder. A bot that was named
/// twice is returned once.
fn bots_to_add(words: &[String], name: Option<&str>, sources: &BotSources) -> Result<NamedBots> {
    let mut named = NamedBots::new(words, sources, LoneFolder::OneBot)?;
    if name.is_some() && named.bots.len() > 1 {
        return Err(Error::input(format!(
            "--as can name only one bot, but {} were given: add each bot separately",
            named.bots.len()
        )));
    }
    for bot in &mut named.bots {
        if name.is_none() && bot.stored_in.is_some() {
            let why = "to add a stored version again, say under which name, with --as";
            return Err(Error::input(why).at(&bot.name));
        }
        bot.name = normalise_name(name.unwrap_or(&bot.name)).to_owned();
        if !(1..=MAX_NAME_LENGTH).contains(&bot.name.chars().count()) {
            let why = "a bot's name must have 1 to 200 characters: choose one with --as";
            return Err(Error::input(why));
        }
    }
    let mut seen = HashSet::new();
    named.bots.retain(|bot| seen.insert(bot.name.clone()));
    Ok(named)
}

/// Runs `work`, which plays games in the ladder, under a progress bar. Then reports the forfeits
/// and illegal moves of those games, and closes the ladder's files.
fn play_games(
    mut store: Store,
    field: &Field,
    bar: &ProgressBar,
    work: impl FnOnce(&mut Store, OnStored) -> Result<()>,
) -> Result<Ladder> {
    let lacked_limits = store.ladder().games() > 0 && store.ladder().limits.is_none();
    let mut incidents = Incidents::default();
    work(&mut store, &mut |fixture, played| {
        incidents.add(fixture, played);
        bar.inc(1);
    })?;
    bar.finish_and_clear();
    if let Some(limits) = store.ladder().limits.filter(|_| lacked_limits) {
        note(format!(
            "note: this ladder had no saved limits, and will use these from now on: {limits}"
        ));
    }
    let file = ladder::games_file(&store.folder);
    warnings::announce_incidents(&incidents, &field.lineup, |it| {
        Some(replay_command(&file, it.number))
    });
    store.close()
}

fn exit_status(was_interrupted: bool) -> ExitCode {
    if was_interrupted { signals::INTERRUPTED.into() } else { ExitCode::SUCCESS }
}
