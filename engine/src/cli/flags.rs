//! The flags that several commands share.

use std::path::{Path, PathBuf};
use std::time::Duration;

use clap::Args;
use reversi_rules::{Game, Position};

use super::terminal;
use crate::lineup::Lineup;
use crate::{Error, IllegalRule, Manifest, Result, Settings, manifest, settings};

/// How bots are found and run.
#[derive(Args)]
#[command(next_help_heading = "Running bots")]
pub(super) struct Hosting {
    /// The manifest [default: strategies.toml here, else the built-in one]
    #[arg(long, value_name = "FILE")]
    manifest: Option<PathBuf>,
    /// CPU time for a bot to load, or for one move [default: 5]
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

pub(super) fn announce_gaps<'a>(gaps: impl IntoIterator<Item = &'a String>) {
    let gaps: Vec<_> = gaps.into_iter().map(String::as_str).collect();
    if !gaps.is_empty() {
        terminal::warn(format!(
            "on this kernel the sandbox cannot stop bots from {}",
            gaps.join(", nor from ")
        ));
    }
}
