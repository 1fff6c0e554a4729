//! The positions that bots tend to get wrong, found in seeded random games.

use reversi_host::{Seed, Stream};
use reversi_rules::{Game, Move, Position, Side};

use crate::openings::Opening;

/// Whether a position, whose side to move has a placement, is of some kind.
type Test = fn(&Position) -> bool;

fn nexts(position: &Position) -> impl Iterator<Item = Position> {
    position.placements().iter().map(|cell| position.play_unchecked(cell))
}

const KINDS: [(&str, Test); 6] = [
    ("just after the opponent passed", |it| it.opponent_passed()),
    ("where every move forces a pass", |it| {
        nexts(it).all(|next| next.placements().is_empty() && !next.is_over())
    }),
    ("where it may have to pass next", |it| {
        nexts(it)
            .any(|next| nexts(&next).any(|after| after.placements().is_empty() && !after.is_over()))
    }),
    ("on the last cell", |it| it.empty().len() == 1),
    ("with a wipe-out at hand", |it| nexts(it).any(|next| next.discs(next.side()).is_empty())),
    ("with one disc left", |it| it.discs(it.side()).len() == 1),
];

/// Where a bot takes over as `side`.
pub(super) struct Situation {
    pub(super) name: &'static str,
    pub(super) side: Side,
    pub(super) opening: Opening,
}

/// Whole games and each kind of position, for each colour. All are reached by moves from a start.
pub(super) fn all(game: Game) -> Vec<Situation> {
    let mut stream = Stream::new(Seed::default());
    let mut found = Vec::new();
    for side in [Side::ALL, Side::ALL].concat() {
        let start = stream.draw(|rng| game.start(rng.below(game.start_count())));
        found.push(Situation { name: "in a whole game", side, opening: Opening::at(start) });
    }

    let mut wanted: Vec<_> =
        KINDS.iter().flat_map(|kind| Side::ALL.map(|side| (kind, side))).collect();
    while !wanted.is_empty() {
        let mut opening = Opening::at(stream.draw(|rng| game.start(rng.below(game.start_count()))));
        while !opening.start.is_over() {
            let position = opening.start;
            let can_place = !position.placements().is_empty();
            for (&(name, _), side) in wanted.extract_if(.., |((_, test), side)| {
                can_place && *side == position.side() && test(&position)
            }) {
                found.push(Situation { name, side, opening: opening.clone() });
            }
            let chosen = Move::from(stream.draw(|rng| rng.pick(position.placements())));
            opening.moves.push(chosen);
            opening.start = position.play_unchecked(chosen);
        }
    }
    found
}
