//! The levels below full strength. They err as people do: by looking less far, by liking to turn
//! many discs, and by misjudging a little. None ever picks a move blindly.

use reversi_search::Analyst;
use reversi_strategy::{Cell, Game, Move, Position, Rng, Thinking};

/// The level of the full player.
pub const HIGHEST: usize = 10;

#[derive(Clone, Copy)]
pub enum Level {
    Guessing(Guesser),
    /// The full search and endings, without the book, on this many nodes.
    Searching(u64),
}

/// Its measures are in tenths of a disc.
#[derive(Clone, Copy)]
pub struct Guesser {
    plies: u32,
    /// What it thinks each turned disc is worth.
    greed: i32,
    /// The most by which it misjudges a move. Small errors are the likeliest.
    doubt: i32,
    /// Both count for this many percent in the present game, once that is drawn.
    form: Option<i32>,
}

const fn guessing(plies: u32, greed: i32, doubt: i32) -> Level {
    Level::Guessing(Guesser { plies, greed, doubt, form: None })
}

/// Each is to take 60% to 85% from the one below, which the benchmark `levels` measures.
#[rustfmt::skip]
const LEVELS: [[Level; HIGHEST - 1]; 3] = [
    // 6x6
    [
        guessing(1, 50, 500), guessing(1, 27, 270), guessing(1, 16, 175),
        guessing(1, 9, 112), guessing(1, 4, 62), guessing(2, 3, 50),
        guessing(3, 2, 33), guessing(4, 1, 17), Level::Searching(1_500),
    ],
    // 8x8
    [
        guessing(1, 40, 400), guessing(1, 20, 205), guessing(1, 9, 105),
        guessing(2, 7, 88), guessing(2, 1, 33), guessing(3, 0, 18),
        guessing(5, 0, 14), Level::Searching(4_500), Level::Searching(22_000),
    ],
    // hex
    [
        guessing(1, 45, 450), guessing(1, 20, 200), guessing(1, 11, 125),
        guessing(1, 6, 75), guessing(1, 2, 35), guessing(2, 2, 35),
        guessing(4, 0, 14), Level::Searching(300), Level::Searching(1_700),
    ],
];

impl Level {
    /// The level of this number, from 1, unless it is the highest.
    pub fn of(game: Game, number: usize) -> Option<Self> {
        LEVELS[game as usize].get(number - 1).copied()
    }
}

impl Guesser {
    /// The placement that seems best to it, and what its search found for that placement.
    pub fn choose(
        &mut self,
        analyst: &mut Analyst,
        position: &Position,
        rng: &mut Rng,
    ) -> (Move, Thinking) {
        // It has good days and bad ones. On 8x8, a steadier player would seldom beat the next level.
        let form = *self.form.get_or_insert_with(|| match position.game() {
            Game::Eight => 40 + rng.below(121) as i32,
            _ => 100,
        });
        analyst.allow(u64::MAX);
        let mut margins = [0.0; 64];
        let seeming_worth = |cell: Cell| {
            let discs = analyst.rank_at_depth(position, &mut [Move::Place(cell)], self.plies);
            margins[cell.index()] = discs.unwrap_or_default();
            let [up, down] = [(); 2].map(|()| rng.below(self.doubt as usize + 1) as i32);
            let turned = position.flips(cell).len() as i32;
            (10.0 * margins[cell.index()]) as i32 + (self.greed * turned + up - down) * form / 100
        };
        let best = position.placements().best_by(seeming_worth);
        let chosen = rng.pick(best);
        let mut thinking = Thinking::default().with_depth(self.plies);
        thinking.margin = chosen.map(|cell| margins[cell.index()].into());
        (chosen.into(), thinking)
    }
}
