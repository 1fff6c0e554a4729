//! Collects what `review` shows about a bot: the worst mistake of each lost game, its habits,
//! and its goals.

use std::collections::BTreeMap;

use reversi_rules::{Game, Side};

use super::goals::Goals;
use super::habits::Habits;
use super::mistake::Mistake;
use crate::course::Course;
use crate::judge::{Notation, PlayedGame};
use crate::player::End;
use crate::schedule::Fixture;

/// The most lost games that are analysed, and the most games that are measured against the goals.
const MAX_GAMES: usize = 40;

/// The games with the lowest numbers so far, by game number.
#[derive(Debug, Default)]
struct FirstGames(BTreeMap<u64, (Fixture, PlayedGame)>);

impl FirstGames {
    fn add(&mut self, fixture: Fixture, played: &PlayedGame) {
        self.0.insert(fixture.number, (fixture, played.clone()));
        if self.0.len() > MAX_GAMES {
            self.0.pop_last();
        }
    }
}

/// The habits and the lost games of a match's first bot.
#[derive(Debug, Default)]
pub struct Review {
    /// The habits of the first bot and, for comparison, of its opponent.
    pub habits: [Habits; 2],
    /// The first `MAX_GAMES` games that the bot lost other than by forfeit.
    lost: FirstGames,
    /// The first `MAX_GAMES` of all the games.
    all: FirstGames,
}

impl Review {
    /// Counts both bots' habits in a game, and keeps the game if the first bot lost it.
    pub fn add(&mut self, fixture: Fixture, played: &PlayedGame) {
        let side = fixture.first_side();
        self.habits[0].add(played, side);
        self.habits[1].add(played, !side);
        self.all.add(fixture, played);
        if played.end == End::Finished && played.winner == Some(!side) {
            self.lost.add(fixture, played);
        }
    }

    /// The lost games that were kept, to be analysed with [`Loss::of`].
    pub fn lost_games(&self) -> impl Iterator<Item = &(Fixture, PlayedGame)> {
        self.lost.0.values()
    }

    /// Measures the bot's first games against the goals of its course.
    pub fn goals(&self, course: &Course, written_as: (Game, Notation)) -> Goals {
        let games: Vec<_> =
            self.all.0.values().map(|(it, played)| (played, it.first_side())).collect();
        let time = games.iter().map(|&(played, side)| played.times[side].total).sum();
        Goals::measure(course, written_as, &games, time)
    }
}

/// The analysis of a game that the reviewed bot lost.
#[derive(Debug)]
pub struct Loss {
    /// The game's place in the schedule.
    pub fixture: Fixture,
    /// The bot's colour.
    pub side: Side,
    /// The final discs of the bot and of its opponent.
    pub discs: [u32; 2],
    /// How many illegal moves the bot made. Each counted as a pass.
    pub illegal: u32,
    /// The bot's worst mistake. `None` if none of its moves was a big mistake.
    pub mistake: Option<Mistake>,
}

impl Loss {
    /// Analyses a game that the pairing's first bot lost. This is slow, because it searches the
    /// game's positions.
    pub fn of(fixture: Fixture, played: &PlayedGame) -> Self {
        let side = fixture.first_side();
        Self {
            fixture,
            side,
            discs: [side, !side].map(|side| played.discs[side]),
            illegal: played.illegal[side],
            mistake: Mistake::find(played, side),
        }
    }
}
