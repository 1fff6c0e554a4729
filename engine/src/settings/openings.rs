//! The `openings` setting: parses `balanced`, `random:PLIES` or a path, and reads a file of
//! openings.

use std::fmt;
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::str::FromStr;

use reversi_arena::error::{Error, Result};
use reversi_arena::game_file::Purpose;
use reversi_arena::hint::Hint;
use reversi_arena::line::Line;
use reversi_arena::schedule::Starts;
use reversi_arena::text;
use reversi_rules::{Game, Move};

use crate::system::files;

const MAX_OPENINGS: usize = 1_000_000;
const BALANCED: &str = "balanced";

/// The openings that games start from. Each opening is played twice, with the colours swapped.
///
/// As text, the setting is `balanced`, `random:PLIES` or the path of a file.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Openings {
    /// Each opening is this many random moves, not counting passes. The seed decides the moves.
    Random(u32),
    /// The openings are read from a file, and used in turn. Each transcript, position or game in
    /// the file gives one opening, which is its last position.
    File(PathBuf),
    /// The openings come from a built-in set, in which neither colour is ahead. The seed decides
    /// their order.
    Balanced,
}

impl Openings {
    /// The file of openings, if the openings come from one.
    #[doc(hidden)]
    pub fn file(&self) -> Option<&PathBuf> {
        if let Self::File(path) = self { Some(path) } else { None }
    }

    /// The board of the first opening in the file. `None` without a file, and for a pipe.
    #[doc(hidden)]
    pub fn implied_game(&self) -> Result<Option<Game>> {
        let mut game = None;
        // A pipe can be read only once, so it is left for `starts` to read.
        if let Some(path) = self.file().filter(|path| path.is_file() || !path.exists()) {
            files::read_games(path, Purpose::Openings, None, &mut |first| {
                game = Some(first.played.line.game());
                Ok(ControlFlow::Break(()))
            })?;
        }
        Ok(game)
    }

    /// Reads or generates the openings. Also returns any warnings about the file of openings.
    #[doc(hidden)]
    pub fn starts(&self, game: Game, seed: u64) -> Result<(Starts, Vec<String>)> {
        let path = match self {
            Self::Random(plies) => return Ok((Starts::drawn(game, *plies, seed)?, Vec::new())),
            Self::Balanced => return Ok((Starts::balanced(game, seed), Vec::new())),
            Self::File(path) => path,
        };
        let (mut openings, likely) = (Vec::new(), (game.start_count() == 1).then(|| game.start(0)));
        let warnings = files::read_games(path, Purpose::Openings, likely, &mut |saved| {
            if openings.len() == MAX_OPENINGS {
                return Err(Error::input("a file of openings can have at most 1,000,000 of them"));
            }
            openings.push(opening(&saved.played.line, game)?);
            Ok(ControlFlow::Continue(()))
        })?;
        Ok((Starts::listed(openings), warnings))
    }
}

fn opening(line: &Line, game: Game) -> Result<Line> {
    if line.game() != game {
        let why =
            format!("this opening is for the {} board, but the games are on {game}", line.game());
        return Err(Error::input(why).with_hint(Hint::Game));
    }
    if line.end().is_over() {
        let why = "the game is over after this opening, so the bots have nothing to play";
        return Err(Error::input(why));
    }
    // A pass at the end of the opening is dropped. If that pass was forced, the judge makes it
    // again when the game starts.
    let mut moves: Vec<_> = line.moves().collect();
    moves.pop_if(|last| *last == Move::Pass);
    Ok(Line::after(*line.start(), moves))
}

impl FromStr for Openings {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        if text == BALANCED && !Path::new(text).is_file() {
            return Ok(Self::Balanced);
        }
        if text::closest_word(text, [BALANCED]).is_some() && !Path::new(text).exists() {
            return Err(Error::input(format!("there is no such file: did you mean `{BALANCED}`?")));
        }
        let plies = text
            .strip_prefix("random:")
            .or((text == "random" || text.parse::<u32>().is_ok()).then_some(""));
        match plies.filter(|_| !Path::new(text).is_file()).map(str::parse) {
            None => Ok(Self::File(text.into())),
            Some(Ok(plies)) => Ok(Self::Random(plies)),
            Some(Err(_)) => {
                Err(Error::input("random openings need a number of moves, as in random:6"))
            }
        }
    }
}

impl fmt::Display for Openings {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Random(plies) => write!(f, "random:{plies}"),
            Self::Balanced => f.write_str(BALANCED),
            Self::File(path) => path.display().fmt(f),
        }
    }
}
