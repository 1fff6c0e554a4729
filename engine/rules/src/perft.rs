//! Perft: counts the leaves of the game tree, to test and time the search's move generator.

#![expect(clippy::inline_always, reason = "inlined code gets the generator's instruction set")]

use crate::generator::{self, Generator, Task};
use crate::{Cells, Position};

impl Position {
    /// Counts the leaves of the game tree `depth` plies below this position. A pass counts as a
    /// ply, and a game that ends sooner counts as one leaf.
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
            _ => generator::run(self.game(), PerftTask(*self, depth)),
        }
    }
}

struct PerftTask(Position, u32);

impl Task for PerftTask {
    type Output = u64;

    fn run<G: Generator>(self, rules: G) -> u64 {
        let Self(position, depth) = self;
        let [mover, opponent] =
            [position.side(), !position.side()].map(|side| position.discs(side).bits());
        count(rules, mover, opponent, position.opponent_passed(), depth)
    }
}

/// Counts the leaves `depth` plies below a position. `depth` must be at least 2.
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
                    subtree(rules, opponent ^ flips, mover | flips | cell.bit(), false, depth - 1);
            }
            if placements == 0 || G::GAME.allows_free_pass() {
                leaves += if passed { 1 } else { subtree(rules, opponent, mover, true, depth - 1) };
            }
            leaves
        },
    )
}

/// Like `count`, but also accepts a depth of 1, where the moves are counted without being played.
#[inline(always)]
fn subtree<G: Generator>(rules: G, mover: u64, opponent: u64, passed: bool, depth: u32) -> u64 {
    if depth > 1 {
        return count(rules, mover, opponent, passed, depth);
    }
    let placements = u64::from(rules.placements(mover, opponent).count_ones());
    if G::GAME.allows_free_pass() { placements + 1 } else { placements.max(1) }
}
