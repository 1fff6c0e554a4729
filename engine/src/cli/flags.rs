//! The flags that several commands share.

use std::path::{Path, PathBuf};
use std::time::Duration;

use clap::Args;
use clap::builder::{OsStringValueParser, TypedValueParser};
use reversi_rules::{Game, Position};

use super::terminal;
use crate::bot::stock::Stock;
use crate::lineup::{Entrant, Lineup};
use crate::text::{self, paths};
use crate::{Error, IllegalRule, Manifest, Result, Settings, Tournament, manifest, settings};

/// The most changed files that are named for one bot.
const MOST_CHANGES: usize = 5;

/// How bots are found and run.
#[derive(Args)]
#[command(next_help_heading = "Running bots")]
pub(super) struct Hosting {
    /// The manifest [default: strategies.toml here, else the built-in one]
    #[arg(long, value_name = "FILE")]
    manifest: Option<PathBuf>,
    /// CPU time for one move; loading gets as much, and at least 10 [default: 5]
    #[arg(long, value_name = "SECONDS", value_parser = seconds, allow_negative_numbers = true)]
    move_time: Option<Duration>,
    /// A bot's memory [default: 1024]
    #[arg(long, value_name = "MB", allow_negative_numbers = true)]
    memory: Option<u64>,
    /// Run native plugins inside the judge, with no limit and no protection
    #[arg(long)]
    in_process: bool,
    /// Let bots reach whatever you can
    #[arg(long)]
    no_sandbox: bool,
}

/// Reads a BOT, which may be the name of a file in any encoding.
pub(super) fn bot() -> impl TypedValueParser<Value = String> {
    OsStringValueParser::new().map(paths::to_text)
}

fn seconds(text: &str) -> Result<Duration> {
    settings::seconds(text.parse().map_err(|_| Error::input("it is not a number of seconds"))?)
}

impl Hosting {
    pub(super) fn manifest(&self) -> Result<Manifest> {
        self.manifest.as_ref().map_or_else(Manifest::find, Manifest::load)
    }

    pub(super) fn manifest_path(&self) -> &Path {
        self.manifest.as_deref().unwrap_or(Path::new(manifest::FILE_NAME))
    }

    pub(super) fn apply(&self, base: Settings) -> Settings {
        Settings {
            move_time: self.move_time.or(base.move_time),
            memory_mb: self.memory.or(base.memory_mb),
            in_process: self.in_process,
            sandbox: !self.no_sandbox,
            ..base
        }
    }

    /// Names the settings of the manifest that a run of its own bots goes without.
    pub(super) fn mention_unapplied(
        &self,
        manifest: &Manifest,
        tournament: &Tournament,
        with_flags: impl Fn(Settings) -> Settings,
    ) {
        let is_entry = |word: &str| {
            Stock::named(word).is_none() && manifest.entries().iter().any(|(name, _)| name == word)
        };
        let mut names = tournament.lineup.seats.iter().map(|seat| seat.bot.name());
        if !self.manifest_path().exists()
            || !names.any(|name| is_entry(name) || name.split(':').next().is_some_and(is_entry))
        {
            return;
        }
        let (wanted, used) = (with_flags(manifest.settings()), &tournament.settings);
        let mut unapplied = wanted.valued_flags();
        unapplied.retain(|flag| !used.valued_flags().contains(flag));
        if wanted.games != used.games && used.sprt.is_none() {
            unapplied.push(["--games".into(), wanted.games.to_string()]);
        }
        if !unapplied.is_empty() {
            terminal::note(format!(
                "note: [tournament] in {} is not applied when bots are named; for its settings, add {}",
                self.manifest_path().display(),
                text::command_line(unapplied.as_flattened())
            ));
        }
    }

    /// The words that make another command find the same manifest.
    pub(super) fn manifest_flag(&self) -> Vec<String> {
        self.manifest
            .iter()
            .flat_map(|path| ["--manifest".into(), path.display().to_string()])
            .collect()
    }
}

/// Which game, and which chances in it.
#[derive(Args)]
pub(super) struct Board {
    /// 6x6, 8x8 or hex [default: what a position or a bot implies, else 6x6]
    #[arg(long)]
    pub(super) game: Option<Game>,
    /// The same seed gives the same games [default: 1]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    seed: Option<u64>,
}

impl Board {
    pub(super) fn apply(&self, base: Settings) -> Settings {
        Settings { game: self.game.or(base.game), seed: self.seed.unwrap_or(base.seed), ..base }
    }
}

/// Checks a position against `--game`, and applies `--after-pass`.
pub(super) fn position(
    position: Position,
    game: Option<Game>,
    after_pass: bool,
) -> Result<Position> {
    match game.filter(|&game| game != position.game()) {
        Some(game) => Err(Error::input(format!(
            "the position is of {}, but --game is {game}",
            position.game()
        ))),
        None => Ok(if after_pass { position.after_pass() } else { position }),
    }
}

/// The flags of every command that plays a series of games.
#[derive(Args)]
pub(super) struct Series {
    #[command(flatten)]
    board: Board,
    /// Games for each pairing [default: 10]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    pub(super) games: Option<u64>,
    /// What an illegal move costs [default: lose, but pass on hex]
    #[arg(long, value_name = "lose|pass")]
    illegal: Option<IllegalRule>,
    /// Games at once [default: all cores]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    jobs: Option<usize>,
    /// Print JSON
    #[arg(long)]
    pub(super) json: bool,
}

impl Series {
    pub(super) fn apply(&self, base: Settings) -> Settings {
        Settings {
            games: self.games.unwrap_or(base.games),
            illegal: self.illegal.or(base.illegal),
            jobs: self.jobs.unwrap_or(base.jobs),
            stop: terminal::stop_on_signal(),
            ..self.board.apply(base)
        }
    }
}

/// Tells the user who does not play, and what the sandbox cannot do.
pub(super) fn announce(lineup: &Lineup) {
    for name in &lineup.sitting_out {
        terminal::warn(format!(
            "{name} does not play {}, and sits this tournament out",
            lineup.game
        ));
    }
    for seat in &lineup.seats {
        if let Some(reason) = &seat.withdrawn {
            terminal::warn(format!(
                "{} is withdrawn, and forfeits every game: {reason}",
                seat.name
            ));
        }
    }
    announce_gaps(&lineup.gaps);
}

/// Tells the user of files that were changed while the games were played.
pub(super) fn announce_changes(lineup: &Lineup) {
    for seat in &lineup.seats {
        let files = seat.playing().into_iter().flat_map(Entrant::files);
        for file in files.filter(|file| file.has_changed()).take(MOST_CHANGES) {
            let effect = match file.copy {
                Some(_) => "played the copy made at the start, unless it opens it by its full path",
                None => "read it in place, so its games may be those of two different bots",
            };
            let path = file.original.display();
            terminal::warn(format!("{path} changed during the run: {} {effect}", seat.name));
        }
    }
}

pub(super) fn announce_gaps<'a>(gaps: impl IntoIterator<Item = &'a String>) {
    let gaps: Vec<_> = gaps.into_iter().map(String::as_str).collect();
    if !gaps.is_empty() {
        terminal::warn(format!(
            "on this kernel the sandbox cannot stop bots from {}",
            gaps.join(", nor from ")
        ));
    }
}
