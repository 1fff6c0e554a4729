//! Why a bot loses: the move that threw each game away, and its habits.

pub(crate) mod describe;
mod habits;
mod mistake;

use std::collections::BTreeMap;

use reversi_rules::{Move, Position, Side};

pub(crate) use habits::Habits;
pub(crate) use mistake::Mistake;

use crate::parallel;
use crate::played::{End, Played};
use crate::schedule::Fixture;

/// The most lost games that are analysed.
const MOST_LOSSES: usize = 40;

/// What a match shows about its first bot.
#[derive(Default)]
pub(crate) struct Review {
    /// The first bot's, and its opponent's to compare them with.
    pub(crate) habits: [Habits; 2],
    /// The first of the games that it played to the end and lost, by number.
    losses: BTreeMap<u64, (Side, Played)>,
}

/// A lost game.
pub(crate) struct Loss {
    pub(crate) number: u64,
    pub(crate) side: Side,
    /// The bot's discs, and its opponent's.
    pub(crate) discs: [u32; 2],
    /// Its illegal moves, which counted as passes.
    pub(crate) illegal: u32,
    /// `None` if no move of the bot's made things much worse.
    pub(crate) mistake: Option<Mistake>,
}

impl Review {
    pub(crate) fn add(&mut self, fixture: Fixture, played: &Played) {
        let side = fixture.first_side();
        self.habits[0].add(played, side);
        self.habits[1].add(played, !side);
        if played.end == End::Finished && played.winner == Some(!side) {
            self.losses.insert(fixture.number, (side, played.clone()));
            if self.losses.len() > MOST_LOSSES {
                self.losses.pop_last();
            }
        }
    }

    pub(crate) fn losses(&self, jobs: usize) -> Vec<Loss> {
        let games: Vec<_> = self.losses.iter().collect();
        parallel::map(&games, jobs, |&(&number, &(side, ref played))| Loss {
            number,
            side,
            discs: [side, !side].map(|side| played.discs[side.index()]),
            illegal: played.illegal[side.index()],
            mistake: Mistake::find(played, side),
        })
    }
}

/// Whether a move is a pass by choice that leaves the opponent a win.
fn gives_up(position: &Position, chosen: Move) -> bool {
    chosen == Move::Pass && position.margin() < 0 && !position.placements().is_empty()
}
