//! Openings, as users name them.

use std::fmt;
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::str::FromStr;

use reversi_arena::error::{Error, Result};
use reversi_arena::game_file::Purpose;
use reversi_arena::hint::Hint;
use reversi_arena::line::Line;
use reversi_arena::schedule::Starts;
use reversi_rules::{Game, Move};

use crate::system::files;

const MOST_OPENINGS: usize = 1_000_000;

/// Where games start. Each opening is played twice, with colours swapped.
///
/// It is written and parsed as `random:PLIES` or as a path.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Openings {
    /// After this many random placements, drawn from the seed.
    Random(u32),
    /// At the end of each transcript, position or game of a file in turn.
    File(PathBuf),
}

impl Openings {
    /// The game of a file, judging by its first opening.
    #[doc(hidden)]
    pub fn implied_game(&self) -> Result<Option<Game>> {
        let mut game = None;
        // A pipe can be read only once.
        if let Self::File(path) = self
            && (path.is_file() || !path.exists())
        {
            files::read_games(path, Purpose::Openings, None, &mut |first| {
                game = Some(first.played.line.game());
                Ok(ControlFlow::Break(()))
            })?;
        }
        Ok(game)
    }

    /// The starts, and the warnings about their file.
    #[doc(hidden)]
    pub fn starts(&self, game: Game, seed: u64) -> Result<(Starts, Vec<String>)> {
        let path = match self {
            Self::Random(plies) => return Ok((Starts::drawn(game, *plies, seed)?, Vec::new())),
            Self::File(path) => path,
        };
        let (mut openings, likely) = (Vec::new(), (game.start_count() == 1).then(|| game.start(0)));
        let warnings = files::read_games(path, Purpose::Openings, likely, &mut |saved| {
            if openings.len() == MOST_OPENINGS {
                return Err(Error::input("a file has at most 1,000,000 openings"));
            }
            openings.push(opening(&saved.played.line, game)?);
            Ok(ControlFlow::Continue(()))
        })?;
        Ok((Starts::listed(openings), warnings))
    }
}

fn opening(line: &Line, game: Game) -> Result<Line> {
    if line.game() != game {
        let why = format!("the opening is of {}, not {game}", line.game());
        return Err(Error::input(why).with_hint(Hint::Game));
    }
    if line.end().is_over() {
        return Err(Error::input("the game is over after this opening"));
    }
    // Bots take over with no pass pending, and the judge makes a forced one by itself.
    let mut moves: Vec<_> = line.moves().collect();
    moves.pop_if(|last| *last == Move::Pass);
    Ok(Line::after(*line.start(), moves))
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
