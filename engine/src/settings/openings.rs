//! Openings, as users name them.

use std::fmt;
use std::path::{Path, PathBuf};
use std::str::FromStr;

use reversi_arena::error::{Error, Result};
use reversi_arena::schedule::Starts;
use reversi_rules::{Game, Position};

use crate::system::files;

/// Where games start. Each opening is played twice, with colours swapped.
///
/// It is written and parsed as `random:PLIES` or as a path.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Openings {
    /// After this many random placements, drawn from the seed.
    Random(u32),
    /// At each line of a file in turn: a transcript or a position.
    File(PathBuf),
}

impl Openings {
    /// The game of a file of positions, judging by its first.
    pub(crate) fn implied_game(&self) -> Result<Option<Game>> {
        match self {
            // A pipe can be read only once.
            Self::File(path) if path.is_file() || !path.exists() => {
                let first = files::open(path)?.next_entry()?;
                Ok(first.and_then(|text| text.parse::<Position>().ok()).map(|it| it.game()))
            }
            _ => Ok(None),
        }
    }

    pub(crate) fn starts(&self, game: Game, seed: u64) -> Result<Starts> {
        match self {
            Self::Random(plies) => Starts::drawn(game, *plies, seed),
            Self::File(path) => Starts::listed(files::open(path)?, game),
        }
    }
}

impl FromStr for Openings {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let plies = text
            .strip_prefix("random:")
            .or((text == "random" || text.parse::<u32>().is_ok()).then_some(""));
        match plies.filter(|_| !Path::new(text).is_file()).map(str::parse) {
            None => Ok(Self::File(text.into())),
            Some(Ok(plies)) => Ok(Self::Random(plies)),
            Some(Err(_)) => {
                Err(Error::input("random openings need a number of plies, as in random:6"))
            }
        }
    }
}

impl fmt::Display for Openings {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Random(plies) => write!(f, "random:{plies}"),
            Self::File(path) => path.display().fmt(f),
        }
    }
}
