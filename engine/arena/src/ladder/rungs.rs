//! The rungs of a ladder: stock bots whose ratings are fixed, so that a rating means the same in
//! every ladder.

use super::{BotVersion, Ladder, Origin, Round};

/// How many random moves make the opening of each pair of ladder games. The rungs' ratings were
/// measured with openings of the same length.
pub const OPENING_PLIES: u32 = 6;

/// Each rung's name, and its ratings on 6x6, 8x8 and hex, as measured by the benchmark `rungs`. If
/// a stock bot's play changes, measure its rating again. A ladder then adds the rung with the new
/// rating as a new version, before the rung's next game.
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
    ("champion", [1169, 2413, 1937]),
];

impl Ladder {
    /// The rungs that this ladder does not have yet, in any version.
    pub fn missing_rungs(&self) -> Vec<BotVersion> {
        let missing = RUNGS.iter().filter(|(name, _)| self.latest(name).is_none());
        missing.filter_map(|rung| self.next_version(rung)).collect()
    }

    /// The next versions of the rungs in `round` whose ratings have changed since they were added.
    /// A rung is renewed only when it is about to play, so a ladder changes no more than it must.
    pub fn renewed_rungs(&self, round: &Round) -> Vec<BotVersion> {
        let plays = |name| round.values().flatten().any(|&it| self.latest(name) == Some(it));
        let changed =
            RUNGS.iter().filter_map(|rung| self.next_version(rung).map(|it| (rung.0, it)));
        changed.filter(|&(name, _)| plays(name)).map(|(_, version)| version).collect()
    }

    fn next_version(&self, (name, ratings): &(&str, [i32; 3])) -> Option<BotVersion> {
        self.next_entry(name, Origin::Rung(ratings[self.game() as usize]))
    }
}
