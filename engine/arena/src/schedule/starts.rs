//! Chooses the opening for each pair of games, either at random or from a list.

use reversi_rules::Game;

use crate::error::{Error, Result};
use crate::line::Line;
use crate::player::{Seed, Stream};
use crate::text::Digest;

/// The [`Seed::purpose`] of the random stream that openings are drawn from. The two bots use 0 and
/// 1.
const PURPOSE: u64 = 2;

/// A source of openings. The two games of a pair share an opening, and swap colours.
#[derive(Debug)]
pub struct Starts(StartSource);

#[derive(Debug)]
enum StartSource {
    Drawn { game: Game, plies: u32, seed: u64 },
    Listed(Vec<Line>),
}

impl Starts {
    /// Starts every game at the board's starting position. If the board has several starting
    /// positions, the seed picks one for each pair of games.
    pub fn plain(game: Game, seed: u64) -> Self {
        Self(StartSource::Drawn { game, plies: 0, seed })
    }

    /// Starts each pair of games after `plies` random moves, not counting passes.
    pub fn drawn(game: Game, plies: u32, seed: u64) -> Result<Self> {
        let most = game.start(0).empty().len() - 2;
        if plies as usize > most {
            return Err(Error::input(format!(
                "a random opening on {game} can have at most {most} moves"
            )));
        }
        Ok(Self(StartSource::Drawn { game, plies, seed }))
    }

    /// Uses the given openings in turn, and repeats the list as needed. The list must not be empty.
    pub fn listed(openings: Vec<Line>) -> Self {
        Self(StartSource::Listed(openings))
    }

    /// Splits a list of openings into its first two thirds and its last third. Returns `None` for
    /// random openings, and for a list of fewer than three.
    pub fn split(&self) -> Option<[Self; 2]> {
        let StartSource::Listed(list) = &self.0 else { return None };
        let (most, rest) = list.split_at(list.len() - list.len() / 3);
        (!rest.is_empty()).then(|| [most, rest].map(|part| Self::listed(part.to_vec())))
    }

    /// The opening for the pair of games with this number.
    pub fn for_pair(&self, pair: u64) -> Line {
        match self.0 {
            StartSource::Listed(ref list) => list[(pair % list.len() as u64) as usize].clone(),
            StartSource::Drawn { game, plies: 0, .. } if game.start_count() == 1 => {
                Line::at(game.start(0))
            }
            StartSource::Drawn { game, plies, seed } => {
                let mut stream =
                    Stream::new(Seed { purpose: PURPOSE, ..Seed::of_game(seed, pair) });
                loop {
                    let opening = draw(game, plies, &mut stream);
                    if !opening.end().is_over() {
                        return opening;
                    }
                }
            }
        }
    }

    /// Whether every opening is a sequence of moves from the standard start of a square board.
    pub fn are_standard(&self) -> bool {
        match &self.0 {
            StartSource::Drawn { game, .. } => game.start_count() == 1,
            StartSource::Listed(list) => list.iter().all(Line::is_standard),
        }
    }

    /// The value of `openings` in a record's header: `random:PLIES`, or a hash for a list. The hash
    /// covers the openings' positions, so it does not depend on the format of their file.
    pub fn identity(&self) -> Option<String> {
        match &self.0 {
            StartSource::Drawn { plies: 0, .. } => None,
            StartSource::Drawn { plies, .. } => Some(format!("random:{plies}")),
            StartSource::Listed(list) => {
                let mut digest = Digest::default();
                for opening in list {
                    digest.add(opening.end().to_string());
                }
                Some(format!("sha256:{}", digest.finish()))
            }
        }
    }

    /// Recreates the openings from their [identity](Self::identity) in a header. Returns `None` if
    /// the openings came from a file.
    pub(crate) fn of_identity(
        identity: Option<&str>,
        game: Game,
        seed: u64,
    ) -> Result<Option<Self>> {
        let Some(plies) = identity.unwrap_or("random:0").strip_prefix("random:") else {
            return Ok(None);
        };
        let plies = plies.parse().map_err(|_| {
            Error::input("the record's header is damaged: `random:` must be followed by a number")
        })?;
        Self::drawn(game, plies, seed).map(Some)
    }
}

fn draw(game: Game, plies: u32, stream: &mut Stream) -> Line {
    stream.draw(|rng| {
        let mut opening = Line::at(game.start(rng.below(game.start_count())));
        let last_empties = opening.start().empty().len() - plies as usize;
        while opening.end().empty().len() > last_empties && !opening.end().is_over() {
            opening.push(rng.pick(opening.end().placements()).into());
        }
        opening
    })
}
