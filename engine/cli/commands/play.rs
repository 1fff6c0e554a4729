//! The `tournament` and `match` commands, which play games between bots and print the results.

use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::atomic::Ordering;

use clap::Args;
use reversi::settings::{Openings, Settings};
use reversi::system::output;
use reversi::tournament::{Incidents, Tournament};
use reversi_arena::results::{self, Tally};
use reversi_arena::schedule::{RunKind, Shard};
use reversi_arena::stats::Sprt;
use reversi_arena::text;

use super::flags::{self, BotFlags, SeriesFlags};
use super::named_bots::{LoneFolder, NamedBots};
use super::rubric_flag::{BotSources, RubricFlag};
use super::terminal::{self, CliResult, note, say, say_json};
use super::{signals, warnings, watch};
use crate::advice::advice;
use crate::again;
use crate::grading::rubric::Rubric;

/// The most games that a match with `--sprt` plays, unless `--games` gives another limit.
const MAX_SPRT_GAMES: u64 = 100_000;

#[derive(Args)]
pub(super) struct TournamentCommand {
    /// The bots, or a folder or zip file of a class's submissions [default: the manifest's bots]
    #[arg(value_name = "BOT", value_parser = flags::bot())]
    pub(super) bots: Vec<String>,
    /// Play a gauntlet: only the games between one of the first N bots and one of the others
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    pub(super) gauntlet: Option<usize>,
    #[command(flatten)]
    pub(super) run: RunFlags,
}

#[derive(Args)]
pub(super) struct MatchCommand {
    /// The bot to test. It plays Black in the first game, and then the colours alternate
    #[arg(value_name = "BOT", value_parser = flags::bot())]
    first: String,
    /// The opponent [default: house, or mcts with --goal fewest, or with --rubric the opponent
    /// of the rubric's first test]
    #[arg(value_name = "BOT", value_parser = flags::bot())]
    second: Option<String>,
    /// Play only game N, and show every move and everything that the bots print. The first game is
    /// 0
    #[arg(long, value_name = "N", conflicts_with_all = ["json", "out", "sprt", "shard"])]
    show: Option<u64>,
    /// With --show, use the random numbers of one pairing of a tournament. Copy N from the command
    /// that the tournament printed
    #[arg(long, value_name = "N", requires = "show")]
    streams: Option<u32>,
    /// Run a sequential test (SPRT): stop as soon as the games show whether the first bot's lead in
    /// Elo is nearer ELO0 or ELO1. --games is then the most games to play
    #[arg(long, value_name = "ELO0,ELO1", allow_hyphen_values = true)]
    sprt: Option<Sprt>,
    #[command(flatten)]
    run: RunFlags,
}

/// The flags that `tournament` and `match` share.
#[derive(Args)]
pub(super) struct RunFlags {
    #[command(flatten)]
    series: SeriesFlags,
    /// Vary the games: start from openings in which neither colour is ahead, or after PLIES random
    /// moves, as in random:6, or from the openings in FILE
    #[arg(long, value_name = "balanced|random:PLIES|FILE")]
    openings: Option<Openings>,
    /// Save the games in this file, called a record, which `report`, `replay` and `analyse` read
    #[arg(long, value_name = "RECORD")]
    out: Option<PathBuf>,
    /// Overwrite the --out file if it already exists
    #[arg(long, requires = "out", conflicts_with = "resume")]
    force: bool,
    /// Continue a stopped run: play only the games that the --out file does not have yet
    #[arg(long, requires = "out")]
    resume: bool,
    /// Split the games into N parts, and play only part K, to share a run between computers. The
    /// first part is 0
    #[arg(long, value_name = "K/N", allow_hyphen_values = true)]
    shard: Option<Shard>,
    #[command(flatten)]
    bot_flags: BotFlags,
    #[command(flatten)]
    rubric: RubricFlag,
}

impl TournamentCommand {
    pub(super) fn run(self) -> CliResult<ExitCode> {
        let sources = self.run.rubric.load(&self.run.bot_flags)?;
        let (mut words, mut base) = (self.bots, sources.settings());
        if words.is_empty() {
            if sources.rubric.is_none() {
                base = sources.manifest.settings();
            }
            if !self.run.bot_flags.manifest_path().exists() {
                note("note: this folder has no strategies.toml, so the built-in bots play");
            }
            words =
                warnings::entries_for_goal(&sources.manifest, self.run.settings(base.clone()).goal);
        }
        if let Some(series) = sources.rubric.as_ref().and_then(Rubric::first_tournament) {
            base = series.apply(base);
        }
        let named = NamedBots::new(&words, &sources, LoneFolder::Class)?;
        base.gauntlet = self.gauntlet;
        let (private, settings) = (named.private(&sources), self.run.settings(base));
        let tournament = Tournament::new(RunKind::Tournament, &named.bots, &private, &settings)?;
        self.run.announce_ignored_settings(&sources, &tournament);
        self.run.play(tournament, &named.downloads, &sources)
    }
}

impl MatchCommand {
    pub(super) fn run(self) -> CliResult<ExitCode> {
        let sources = self.run.rubric.load(&self.run.bot_flags)?;
        let mut base = Settings { sprt: self.sprt, ..sources.settings() };
        let mut named = NamedBots::single([&self.first].into_iter().chain(&self.second), &sources)?;
        let rubric = sources.rubric.as_ref().filter(|_| self.second.is_none());
        let series = rubric.and_then(Rubric::first_series).transpose()?;
        if let Some(series) = &series {
            base = series.apply(base);
            named.bots.extend(series.against.iter().cloned());
        } else if self.second.is_none() {
            let is_ordinary = self.run.settings(base.clone()).goal.is_most();
            let opponent = if is_ordinary { "house" } else { "mcts" };
            named.bots.push(sources.manifest.bot(opponent)?);
        }
        if self.sprt.is_some() {
            base.games = MAX_SPRT_GAMES;
        }
        let (private, settings) = (named.private(&sources), self.run.settings(base));
        let tournament = Tournament::new(RunKind::Match, &named.bots, &private, &settings)?;
        self.run.announce_ignored_settings(&sources, &tournament);
        let Some(place) = self.show else { return self.run.play(tournament, &[], &sources) };
        watch::play_and_print(&tournament.lineup, place, self.streams.unwrap_or(0))?;
        Ok(ExitCode::SUCCESS)
    }
}

impl RunFlags {
    fn settings(&self, base: Settings) -> Settings {
        let base = self.bot_flags.apply(self.series.apply(base));
        Settings { openings: self.openings.clone().or(base.openings), shard: self.shard, ..base }
    }

    fn announce_ignored_settings(&self, sources: &BotSources, tournament: &Tournament) {
        let (manifest, path) = (&sources.manifest, self.bot_flags.manifest_path());
        if sources.rubric.is_none() {
            warnings::announce_ignored_settings(manifest, path, tournament, |it| self.settings(it));
        }
    }

    /// Plays the games and prints the results. `downloads` lists the zip files and folders of
    /// submissions from which bots were taken.
    fn play(
        &self,
        mut tournament: Tournament,
        downloads: &[PathBuf],
        sources: &BotSources,
    ) -> CliResult<ExitCode> {
        if let Some(path) = &self.out {
            let named =
                downloads.iter().cloned().chain([self.bot_flags.manifest_path().to_owned()]);
            let of_rubric = sources.rubric.iter().flat_map(Rubric::secret_files);
            output::check(path, tournament.lineup.inputs().chain(named).chain(of_rubric))?;
            tournament = tournament.record(path, flags::existing(self.resume, self.force));
        }
        warnings::announce(&tournament.lineup);

        let bar = terminal::progress(tournament.game_count(), "games");
        let mut incidents = Incidents::default();
        let (mut is_first, is_shown) = (true, !bar.is_hidden());
        let tally = tournament.tally(|tally, fixture, played| {
            incidents.add(fixture, played);
            if is_shown {
                bar.set_position(tally.games() + 1);
                // The position has just jumped over the games of a resumed record, which would
                // distort the estimate of the time left.
                if std::mem::take(&mut is_first) {
                    bar.reset_eta();
                }
            }
        })?;
        bar.finish_and_clear();
        warnings::announce_incidents(&incidents, &tournament.lineup, |fixture| {
            // `match` cannot name a student's bot inside a download, so such a game can only be
            // shown from the record.
            if downloads.is_empty() {
                Some(again::show_command(&tournament.lineup, fixture, &sources.flags))
            } else {
                self.out.as_ref().map(|record| again::replay_command(record, fixture.number))
            }
        });
        warnings::announce_changes(&tournament.lineup);
        self.print(&tally)?;

        if tournament.lineup.settings.stop.load(Ordering::Relaxed) {
            let resume = "; to play the rest, run the same command with --resume";
            let rest = if self.out.is_some() { resume } else { "" };
            note(format!("stopped after {}{rest}", text::count(tally.games(), "game")));
            return Ok(signals::INTERRUPTED.into());
        }
        Ok(ExitCode::SUCCESS)
    }

    fn print(&self, tally: &Tally) -> CliResult {
        let is_match = tally.header().kind == RunKind::Match;
        if self.series.json {
            return if is_match { say_json(&tally.summary(0)) } else { say_json(&tally.results()) };
        }
        say(results::describe(tally, advice))?;
        // Without a time control, the timings go to stderr, so that stdout is identical for every
        // run with the same seed.
        let summary = tally.summary(0);
        if is_match
            && summary.time.is_none()
            && let [Some(first), Some(second)] = summary.ms_per_move
        {
            let [a, b] = &summary.bots;
            note(format!("Average time for a move: {a} {first:.4} ms, {b} {second:.4} ms."));
        }
        Ok(())
    }
}
