//! Why a bot loses: the move that threw each game away, and its habits.

use std::collections::BTreeMap;

use reversi_rules::Side;

use super::habits::Habits;
use super::mistake::Mistake;
use crate::judge::Played;
use crate::player::End;
use crate::schedule::Fixture;

/// The most lost games that are analysed.
const MOST_LOSSES: usize = 40;

/// What a match shows about its first bot.
#[derive(Debug, Default)]
pub struct Review {
    /// The first bot's, and its opponent's to compare them with.
    pub habits: [Habits; 2],
    /// The first of the games that it played to the end and lost, by number.
    lost: BTreeMap<u64, (Fixture, Played)>,
}

impl Review {
    /// Takes note of a game.
    pub fn add(&mut self, fixture: Fixture, played: &Played) {
        let side = fixture.first_side();
        self.habits[0].add(played, side);
        self.habits[1].add(played, !side);
        if played.end == End::Finished && played.winner == Some(!side) {
            self.lost.insert(fixture.number, (fixture, played.clone()));
            if self.lost.len() > MOST_LOSSES {
                self.lost.pop_last();
            }
        }
    }

    /// The games that are worth a [`Loss`].
    pub fn lost_games(&self) -> impl Iterator<Item = &(Fixture, Played)> {
        self.lost.values()
    }
}

/// A lost game.
#[derive(Debug)]
pub struct Loss {
    /// Which game it was.
    pub fixture: Fixture,
    /// The bot's colour.
    pub side: Side,
    /// The bot's discs, and its opponent's.
    pub discs: [u32; 2],
    /// Its illegal moves, which counted as passes.
    pub illegal: u32,
    /// `None` if no move of the bot's made things much worse.
    pub mistake: Option<Mistake>,
}

impl Loss {
    /// Analyses a game that the pairing's first bot lost, which takes a while.
    pub fn of(fixture: Fixture, played: &Played) -> Self {
        let side = fixture.first_side();
        Self {
            fixture,
            side,
            discs: [side, !side].map(|side| played.discs[side.index()]),
            illegal: played.illegal[side.index()],
            mistake: Mistake::find(played, side),
        }
    }
}
