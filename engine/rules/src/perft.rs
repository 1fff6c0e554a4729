//! Counting the game tree, to test and time the move generator that the search uses.

#![expect(clippy::inline_always, reason = "the generator's instructions must reach the loop")]

use crate::generator::{self, Generator, Task};
use crate::{Cells, Position};

impl Position {
    /// The number of leaves `depth` plies from here. A pass is a ply, and a finished game is one
    /// leaf.
    ///
    /// ```
    /// assert_eq!(reversi_rules::Game::Eight.start(0).perft(5), 1396);
    /// ```
    #[must_use]
    pub fn perft(&self, depth: u32) -> u64 {
        match depth {
            _ if self.is_over() => 1,
            0 => 1,
            1 => self.moves().count() as u64,
            _ => generator::run(self.game(), Perft(*self, depth)),
        }
    }
}

struct Perft(Position, u32);

impl Task for Perft {
    type Output = u64;

    fn run<G: Generator>(self, rules: G) -> u64 {
        let Self(position, depth) = self;
        let [mover, opponent] =
            [position.side(), !position.side()].map(|side| position.discs(side).bits());
        count(rules, mover, opponent, position.opponent_passed(), depth)
    }
}

/// For a depth of 2 or more.
#[inline(always)]
fn count<G: Generator>(rules: G, mover: u64, opponent: u64, passed: bool, depth: u32) -> u64 {
    rules.enter(
        #[inline(always)]
        move || {
            let placements = rules.placements(mover, opponent);
            if placements == 0 && rules.placements(opponent, mover) == 0 {
                return 1;
            }
            let mut leaves = 0;
            for cell in Cells(placements) {
                let flips = rules.flips(mover, opponent, cell.index());
                leaves +=
                    below(rules, opponent ^ flips, mover | flips | cell.bit(), false, depth - 1);
            }
            if placements == 0 || G::GAME.allows_free_pass() {
                leaves += if passed { 1 } else { below(rules, opponent, mover, true, depth - 1) };
            }
            leaves
        },
    )
}

#[inline(always)]
fn below<G: Generator>(rules: G, mover: u64, opponent: u64, passed: bool, depth: u32) -> u64 {
    if depth > 1 {
        return count(rules, mover, opponent, passed, depth);
    }
    let placements = u64::from(rules.placements(mover, opponent).count_ones());
    if G::GAME.allows_free_pass() { placements + 1 } else { placements.max(1) }
}
