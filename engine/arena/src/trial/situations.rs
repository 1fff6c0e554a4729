//! Finds the positions that `reversi check` tests a bot on. They are of kinds that bots often get
//! wrong, and come from random games with a fixed seed.

use reversi_rules::{Game, Position, Side};

use crate::line::Line;
use crate::player::{Seed, Stream};

/// A test for one kind of position. The test is applied only if the side to move can place a disc.
type Condition = fn(&Position) -> bool;

/// The position after each legal placement.
fn children(position: &Position) -> impl Iterator<Item = Position> {
    position.placements().iter().map(|cell| position.play_unchecked(cell))
}

/// Each kind of position: the words that introduce a fault found there, and the test for the kind.
const KINDS: [(&str, Condition); 6] = [
    ("just after the opponent passed", |it| it.opponent_passed()),
    ("where every move forces the opponent to pass", |it| {
        children(it).all(|next| next.placements().is_empty() && !next.is_over())
    }),
    ("where the bot may have to pass on its next turn", |it| {
        children(it).any(|next| {
            children(&next).any(|after| after.placements().is_empty() && !after.is_over())
        })
    }),
    ("with only one empty cell left", |it| it.empty().len() == 1),
    ("where one move can flip all the opponent's discs", |it| {
        children(it).any(|next| next.discs(next.side()).is_empty())
    }),
    ("where the bot has only one disc left", |it| it.discs(it.side()).len() == 1),
];

/// One test case: the bot plays `side` from the end of `opening` until the game is over.
pub(super) struct Situation {
    pub(super) name: &'static str,
    pub(super) side: Side,
    pub(super) opening: Line,
}

/// All situations for a board. Each colour gets two whole games, and one position of each kind.
/// Every position is reached by legal moves from a starting position.
pub(super) fn all(game: Game) -> Vec<Situation> {
    let mut stream = Stream::new(Seed::default());
    let mut found = Vec::new();
    for side in [Side::ALL, Side::ALL].concat() {
        let start = stream.draw(|rng| game.start(rng.below(game.start_count())));
        found.push(Situation { name: "in a whole game", side, opening: Line::at(start) });
    }

    let mut wanted: Vec<_> =
        KINDS.iter().flat_map(|kind| Side::ALL.map(|side| (kind, side))).collect();
    while !wanted.is_empty() {
        let mut opening = Line::at(stream.draw(|rng| game.start(rng.below(game.start_count()))));
        while !opening.end().is_over() {
            let position = *opening.end();
            let can_place = !position.placements().is_empty();
            let is_here = |((_, condition), side): &mut (&(_, Condition), Side)| {
                can_place && *side == position.side() && condition(&position)
            };
            for (&(name, _), side) in wanted.extract_if(.., is_here) {
                found.push(Situation { name, side, opening: opening.clone() });
            }
            opening.push(stream.draw(|rng| rng.pick(position.placements())).into());
        }
    }
    found
}
