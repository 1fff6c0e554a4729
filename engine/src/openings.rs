//! Where games start.

use std::fmt;
use std::path::{Path, PathBuf};
use std::str::FromStr;

use reversi_host::{History, Seed, Stream};
use reversi_rules::{Game, Move, Position};
use sha2::{Digest, Sha256};

use crate::text::Lines;
use crate::{Error, Result, digest};

/// The purpose of the stream that openings are drawn from; 0 and 1 are the bots'.
const PURPOSE: u64 = 2;
const MOST_OPENINGS: usize = 1_000_000;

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

/// A position in which the bots take over, and how it came about.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Opening {
    pub(crate) root: Position,
    pub(crate) moves: Vec<Move>,
    pub(crate) start: Position,
}

impl Opening {
    pub(crate) fn at(start: Position) -> Self {
        Self { root: start, moves: Vec::new(), start }
    }

    /// After moves that are known to be legal.
    pub(crate) fn after(root: Position, moves: Vec<Move>) -> Self {
        let start = moves.iter().fold(root, |position, &played| position.play_unchecked(played));
        Self { root, moves, start }
    }

    /// Whether it is reached by moves from the one start of a square board.
    pub(crate) fn is_standard(&self) -> bool {
        let game = self.root.game();
        game.start_count() == 1 && self.root == game.start(0)
    }

    pub(crate) fn history(&self) -> History {
        History::new(&self.root, &self.moves)
    }
}

/// The opening for each pair of games.
#[derive(Debug)]
pub(crate) enum Starts {
    Drawn { game: Game, plies: u32, seed: u64 },
    Listed(Vec<Opening>),
}

impl Starts {
    /// The game of a file of positions, judging by its first.
    pub(crate) fn implied_game(openings: Option<&Openings>) -> Result<Option<Game>> {
        match openings {
            // A pipe can be read only once.
            Some(Openings::File(path)) if path.is_file() || !path.exists() => {
                let first = Lines::open(path)?.next_entry()?;
                Ok(first
                    .and_then(|line| line.parse::<Position>().ok())
                    .map(|position| position.game()))
            }
            _ => Ok(None),
        }
    }

    pub(crate) fn new(openings: Option<&Openings>, game: Game, seed: u64) -> Result<Self> {
        let most = game.start(0).empty().len() - 2;
        match openings {
            None => Ok(Self::Drawn { game, plies: 0, seed }),
            Some(&Openings::Random(plies)) if plies as usize <= most => {
                Ok(Self::Drawn { game, plies, seed })
            }
            Some(Openings::Random(_)) => {
                Err(Error::input(format!("an opening on {game} has at most {most} plies")))
            }
            Some(Openings::File(path)) => read(path, game).map(Self::Listed),
        }
    }

    pub(crate) fn for_pair(&self, pair: u64) -> Opening {
        match *self {
            Self::Listed(ref list) => list[(pair % list.len() as u64) as usize].clone(),
            Self::Drawn { game, plies: 0, .. } if game.start_count() == 1 => {
                Opening::at(game.start(0))
            }
            Self::Drawn { game, plies, seed } => {
                let mut stream =
                    Stream::new(Seed { purpose: PURPOSE, ..Seed::of_game(seed, pair) });
                loop {
                    let opening = draw(game, plies, &mut stream);
                    if !opening.start.is_over() {
                        return opening;
                    }
                }
            }
        }
    }

    pub(crate) fn are_standard(&self) -> bool {
        match self {
            Self::Drawn { game, .. } => game.start_count() == 1,
            Self::Listed(list) => list.iter().all(Opening::is_standard),
        }
    }

    /// What a record says of these starts. A file counts by its openings, however it spells them.
    pub(crate) fn identity(&self) -> Option<String> {
        match self {
            Self::Drawn { plies: 0, .. } => None,
            Self::Drawn { plies, .. } => Some(Openings::Random(*plies).to_string()),
            Self::Listed(list) => {
                let mut hasher = Sha256::new();
                for opening in list {
                    hasher.update(opening.start.to_string());
                }
                Some(format!("sha256:{}", digest::hex(hasher)))
            }
        }
    }
}

fn draw(game: Game, plies: u32, stream: &mut Stream) -> Opening {
    stream.draw(|rng| {
        let mut opening = Opening::at(game.start(rng.below(game.start_count())));
        let last_empties = opening.root.empty().len() - plies as usize;
        while opening.start.empty().len() > last_empties && !opening.start.is_over() {
            let chosen = Move::from(rng.pick(opening.start.placements()));
            opening.moves.push(chosen);
            opening.start = opening.start.play_unchecked(chosen);
        }
        opening
    })
}

fn read(path: &Path, game: Game) -> Result<Vec<Opening>> {
    let (mut lines, mut list) = (Lines::open(path)?, Vec::new());
    while let Some(line) = lines.next_entry()? {
        if list.len() == MOST_OPENINGS {
            return Err(Error::input("a file has at most 1,000,000 openings").at(lines.place()));
        }
        list.push(parse(&line, game).map_err(|error| error.at(lines.place()))?);
    }
    if list.is_empty() {
        return Err(Error::input(format!("{} has no openings", path.display())));
    }
    Ok(list)
}

fn parse(line: &str, game: Game) -> Result<Opening> {
    let opening = if !line.contains(|c: char| c.is_ascii_digit()) {
        Opening::at(line.parse().map_err(Error::input)?)
    } else if game.start_count() == 1 {
        let root = game.start(0);
        let moves = root.parse_transcript(line);
        let mut moves =
            moves.map_err(|why| Error::input(format!("{why} (the game is {game}; see --game)")))?;
        // Bots take over with no pass pending, and the judge makes a forced one by itself.
        moves.pop_if(|last| *last == Move::Pass);
        Opening::after(root, moves)
    } else {
        return Err(Error::input(format!(
            "{game} has no single start for a transcript: write a position"
        )));
    };
    match opening.start {
        start if start.game() != game => {
            Err(Error::input(format!("the position is of {}, not {game}", start.game())))
        }
        start if start.is_over() => Err(Error::input("the game is over after this opening")),
        _ => Ok(opening),
    }
}
