//! Turns saved games into data to train a bot on, for the command `export` and the Python module.

mod label;

use std::ops::ControlFlow;
use std::path::Path;
use std::sync::atomic::AtomicBool;

use reversi_arena::error::{Error, Result};
use reversi_arena::game_file::{Purpose, SavedGame};
use reversi_arena::judge::{check_cancelled, check_goal_is_most};
use reversi_arena::text;
use reversi_rules::{Game, Move, Position};
use reversi_search::Symmetry;

pub use label::{Label, Method};

use crate::settings::Settings;
use crate::system::files;

/// The most games that are held in memory.
pub const MAX_GAMES: u64 = 1_000_000;

/// Reads all the games of a file, and returns them with any warnings.
///
/// The games are sorted by their numbers, because a record has them in the order in which they
/// happened to finish.
pub fn read_games(path: &Path, stop: &AtomicBool) -> Result<(Vec<SavedGame>, Vec<String>)> {
    let mut games = Vec::new();
    let warnings = files::read_games(path, Purpose::Games, None, &mut |game| {
        check_cancelled(stop)?;
        if games.len() as u64 == MAX_GAMES {
            let most = text::thousands(MAX_GAMES);
            return Err(Error::input(format!("the file has over {most} games: split it up")));
        }
        games.push(game);
        Ok(ControlFlow::Continue(()))
    })?;
    games.sort_by_key(|game| game.number);
    Ok((games, warnings))
}

/// A move that a player chose, and what became of its game. Figures are for the side that moved.
#[derive(Clone, Debug)]
pub struct Sample {
    /// The game's index among the games that the samples were taken from.
    pub game: usize,
    /// How many moves and passes came before this move, in the game as it is written.
    pub ply: usize,
    pub position: Position,
    pub chosen: Move,
    /// 1 for a win, 0 for a draw and -1 for a loss. `None` for an unfinished or forfeited game.
    pub result: Option<i32>,
    /// The final lead in discs. `None` unless the game was played to its end.
    pub margin: Option<i32>,
    pub label: Option<Label>,
}

impl Sample {
    /// The samples of one game. Forced passes, a set opening and the moves that the judge made for
    /// a bot are left out, because no player chose them.
    fn of_game(index: usize, saved: &SavedGame) -> impl Iterator<Item = Self> {
        let played = &saved.played;
        let first_ply = played.written_line().moves().len() - played.plies().count();
        let (has_result, is_whole) = (saved.has_fair_result(), saved.is_played_out());
        let choices = played.plies().enumerate().filter(|(ply, (position, chosen))| {
            // A game does not say which of a side's passes stand for its illegal moves.
            let is_chosen = match chosen {
                Move::Pass => {
                    position.game().allows_free_pass() && played.illegal[position.side()] == 0
                }
                Move::Place(_) => !played.random_moves.contains(ply),
            };
            is_chosen && !position.placements().is_empty()
        });
        choices.map(move |(ply, (position, chosen))| Self {
            game: index,
            ply: first_ply + ply,
            position,
            chosen,
            result: has_result.then(|| played.half_points(position.side()) as i32 - 1),
            margin: is_whole.then(|| played.lead(position.side())),
            label: None,
        })
    }

    fn image(&self, symmetry: &Symmetry) -> Self {
        Self {
            position: symmetry.of_position(&self.position),
            chosen: symmetry.of_move(self.chosen),
            label: self.label.as_ref().map(|label| label.image(symmetry)),
            ..*self
        }
    }
}

/// How games are turned into samples.
#[derive(Clone, Copy, Debug)]
pub struct Recipe {
    /// The board of all the games.
    pub game: Game,
    /// The node budget for each sample's label. With `None`, samples have no labels.
    nodes: Option<u64>,
    symmetries: &'static [Symmetry],
}

impl Recipe {
    /// Fails unless the games can be made into one dataset.
    pub fn new(games: &[&SavedGame], nodes: Option<u64>, has_symmetries: bool) -> Result<Self> {
        if games.iter().all(|game| Sample::of_game(0, game).next().is_none()) {
            return Err(Error::input(
                "these games have no moves, so there is nothing to learn from",
            ));
        }
        let first = &games[0].played.line;
        for line in games.iter().map(|game| &game.played.line) {
            if line.game() != first.game() {
                let (one, other) = (first.game(), line.game());
                let why =
                    format!("a dataset has one board, but these games are on {one} and {other}");
                return Err(Error::input(why));
            }
            if line.goal() != first.goal() {
                return Err(Error::input(
                    "a dataset has one goal, but the fewest discs win in only some of these games",
                ));
            }
        }
        if let Some(nodes) = nodes {
            check_goal_is_most(first.goal(), "a label")?;
            label::check_nodes(nodes)?;
        }
        let all = Symmetry::all(first.game());
        Ok(Self {
            game: first.game(),
            nodes,
            symmetries: if has_symmetries { all } else { &all[..1] },
        })
    }

    pub fn has_labels(&self) -> bool {
        self.nodes.is_some()
    }

    /// The number of samples that these games give.
    pub fn count(&self, games: &[&SavedGame]) -> usize {
        let choices: usize = games.iter().map(|game| Sample::of_game(0, game).count()).sum();
        choices * self.symmetries.len()
    }

    /// Calls `take` with each sample of the games, in order. A sample's images under the symmetries
    /// follow the sample itself.
    pub fn for_each_sample<E: From<Error>>(
        &self,
        games: &[&SavedGame],
        settings: &Settings,
        mut take: impl FnMut(Sample) -> Result<(), E>,
    ) -> Result<(), E> {
        /// The games are labelled in batches, with this many for each thread.
        const GAMES_PER_THREAD: usize = 16;

        settings.check()?;
        let size = GAMES_PER_THREAD * settings.jobs;
        for (number, batch) in games.chunks(size).enumerate() {
            for sample in self.samples(number * size, batch, settings)? {
                self.symmetries.iter().try_for_each(|symmetry| take(sample.image(symmetry)))?;
            }
        }
        Ok(())
    }

    /// The samples of a batch of games, whose first game has the index `first`.
    fn samples(
        &self,
        first: usize,
        games: &[&SavedGame],
        settings: &Settings,
    ) -> Result<Vec<Sample>> {
        check_cancelled(&settings.stop)?;
        let mut samples: Vec<_> =
            (first..).zip(games).flat_map(|(index, game)| Sample::of_game(index, game)).collect();
        if let Some(nodes) = self.nodes {
            let positions: Vec<_> = samples.iter().map(|sample| sample.position).collect();
            let labels = Method::Search(nodes).label(&positions, settings)?;
            for (sample, label) in samples.iter_mut().zip(labels) {
                sample.label = Some(label);
            }
        }
        Ok(samples)
    }
}
