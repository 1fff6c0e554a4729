//! Chooses the opening for each pair of games, at random, from a list, or from the built-in set
//! of balanced openings.

use reversi_rules::Game;
use reversi_strategy::Rng;

use super::balanced::{self, StoredOpening};
use crate::error::{Error, Result};
use crate::line::Line;
use crate::player::{Seed, Stream};
use crate::text::Digest;

/// The [`Seed::purpose`] of the random stream that openings are drawn from. The two bots use 0 and
/// 1.
const PURPOSE: u64 = 2;
/// How many random moves are added to a balanced opening that a run has used before.
const VARYING_PLIES: u32 = 2;

/// A source of openings. The two games of a pair share an opening, and swap colours.
#[derive(Debug)]
pub struct Starts(StartSource);

#[derive(Debug)]
enum StartSource {
    Drawn { game: Game, plies: u32, seed: u64 },
    Listed(Vec<Line>),
    Balanced { game: Game, shuffled: Vec<StoredOpening>, seed: u64 },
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

    /// Uses the board's balanced openings, in an order that the seed decides.
    ///
    /// A run that needs more goes through them again, with random moves added to each. Two bots
    /// without randomness would otherwise repeat their games, which are no new evidence.
    pub fn balanced(game: Game, seed: u64) -> Self {
        let mut shuffled = balanced::set(game).to_vec();
        stream_of(seed, 0).draw(|rng| rng.shuffle(&mut shuffled));
        Self(StartSource::Balanced { game, shuffled, seed })
    }

    /// Splits a list of openings into its first two thirds and its last third. Returns `None` for
    /// a list of fewer than three, and for openings that the seed decides.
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
                let start = |rng: &mut Rng| Line::at(game.start(rng.below(game.start_count())));
                play_at_random(start, plies, stream_of(seed, pair))
            }
            StartSource::Balanced { game, ref shuffled, seed } => {
                let count = shuffled.len() as u64;
                let opening = balanced::decode(game, &shuffled[(pair % count) as usize]);
                if pair < count {
                    return opening;
                }
                play_at_random(|_| opening.clone(), VARYING_PLIES, stream_of(seed, pair))
            }
        }
    }

    /// Whether every opening is a sequence of moves from the standard start of a square board.
    pub fn are_standard(&self) -> bool {
        match &self.0 {
            StartSource::Drawn { game, .. } | StartSource::Balanced { game, .. } => {
                game.start_count() == 1
            }
            StartSource::Listed(list) => list.iter().all(Line::is_standard),
        }
    }

    /// The value of `openings` in a record's header: `random:PLIES`, `balanced:1`, or a hash for a
    /// list. The hash covers the openings' positions, so it does not depend on the format of their
    /// file.
    pub fn identity(&self) -> Option<String> {
        match &self.0 {
            StartSource::Drawn { plies: 0, .. } => None,
            StartSource::Drawn { plies, .. } => Some(format!("random:{plies}")),
            StartSource::Balanced { .. } => Some(balanced::IDENTITY.into()),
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
        if identity == Some(balanced::IDENTITY) {
            return Ok(Some(Self::balanced(game, seed)));
        }
        let Some(plies) = identity.unwrap_or("random:0").strip_prefix("random:") else {
            return Ok(None);
        };
        let plies = plies.parse().map_err(|_| {
            Error::input("the record's header is damaged: `random:` must be followed by a number")
        })?;
        Self::drawn(game, plies, seed).map(Some)
    }
}

fn stream_of(seed: u64, pair: u64) -> Stream {
    Stream::new(Seed { purpose: PURPOSE, ..Seed::of_game(seed, pair) })
}

/// Adds `plies` random placements to the line that `begin` makes. Begins again if the game ends.
fn play_at_random(begin: impl Fn(&mut Rng) -> Line, plies: u32, mut stream: Stream) -> Line {
    stream.draw(|rng| {
        loop {
            let mut opening = begin(rng);
            let last_empties = opening.end().empty().len() - plies as usize;
            while opening.end().empty().len() > last_empties && !opening.end().is_over() {
                opening.push(rng.pick(opening.end().placements()).into());
            }
            if !opening.end().is_over() {
                return opening;
            }
        }
    })
}
