//! The rungs of a ladder: stock bots whose ratings are fixed, so that a rating means the same in
//! every ladder.

use super::{BotVersion, Ladder, Origin};

/// How many random moves make the opening of each pair of ladder games. The rungs' ratings were
/// measured with openings of the same length.
pub const OPENING_PLIES: u32 = 6;

/// Each rung's name, and its ratings on 6x6, 8x8 and hex, as measured by the benchmark `rungs`. If
/// a stock bot's play changes, measure its rating again. Every ladder then adds the rung with the
/// new rating as a new version.
#[rustfmt::skip]
pub const RUNGS: [(&str, [i32; 3]); 17] = [
    ("random", [0, 0, 0]),
    ("greedy-random", [22, 51, -16]),
    ("position-random", [266, 306, 322]),
    ("house", [419, 567, 559]),
    ("mystery", [484, 555, 463]),
    ("mcts", [681, 728, 738]),
    ("stable", [675, 885, 1015]),
    ("champion:level=1", [233, 470, 220]),
    ("champion:level=2", [388, 702, 492]),
    ("champion:level=3", [498, 898, 679]),
    ("champion:level=4", [627, 1189, 862]),
    ("champion:level=5", [720, 1369, 1027]),
    ("champion:level=6", [850, 1583, 1200]),
    ("champion:level=7", [964, 1823, 1377]),
    ("champion:level=8", [1044, 2016, 1601]),
    ("champion:level=9", [1118, 2227, 1771]),
    ("champion", [1163, 2349, 1904]),
];

impl Ladder {
    /// The rungs that must be added to this ladder, because they are missing or have a new rating.
    pub fn missing_rungs(&self) -> Vec<BotVersion> {
        let entry = |(name, ratings): &(&str, [i32; 3])| {
            self.next_entry(name, Origin::Rung(ratings[self.game() as usize]))
        };
        RUNGS.iter().filter_map(entry).collect()
    }
}
