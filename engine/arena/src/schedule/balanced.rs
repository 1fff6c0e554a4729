//! The built-in sets of balanced openings, whose value is at or near a draw. `reversi-train` makes
//! the sets.

use reversi_rules::{Cell, Game, Move};

use crate::line::Line;

/// The number of moves in a balanced opening. None of them is a pass.
pub const PLIES: usize = 8;

/// The name of the sets in a record's header. A record is checked against its openings, so other
/// sets would need another number.
pub(super) const IDENTITY: &str = "balanced:1";

/// An opening as it is stored: the number of its starting position in two bytes, the lower byte
/// first, and then the index of each move's cell.
pub type StoredOpening = [u8; 2 + PLIES];

/// The board's set, in its stored order.
pub(super) fn set(game: Game) -> &'static [StoredOpening] {
    const SETS: [&[u8]; Game::ALL.len()] = [
        include_bytes!("../../data/6x6.openings"),
        include_bytes!("../../data/8x8.openings"),
        include_bytes!("../../data/hex.openings"),
    ];
    SETS[game as usize].as_chunks().0
}

/// The stored form of an opening, or `None` unless it is [`PLIES`] placements from a start.
pub fn encode(opening: &Line) -> Option<StoredOpening> {
    let game = opening.game();
    let start = (0..game.start_count()).find(|&lot| game.start(lot) == *opening.start())?;
    let cells = opening.moves().map(|played| Some(played.cell()?.index() as u8));
    let bytes = (start as u16).to_le_bytes().map(Some).into_iter().chain(cells);
    bytes.collect::<Option<Vec<_>>>()?.try_into().ok()
}

pub(super) fn decode(game: Game, &[low, high, ref cells @ ..]: &StoredOpening) -> Line {
    let start = game.start(u16::from_le_bytes([low, high]).into());
    Line::after(start, cells.iter().map(|&index| Move::from(Cell::new(index.into()))))
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use reversi_search::Analyst;
    use reversi_search::book::canonical_position;

    use super::*;
    use crate::schedule::Starts;
    use crate::text::Digest;

    #[test]
    fn each_set_has_over_a_thousand_legal_openings_that_differ_beyond_symmetry() {
        for &game in Game::ALL {
            let mut positions = HashSet::new();
            for stored in set(game) {
                let opening = decode(game, stored);
                assert!(opening.plies().all(|(before, played)| before.play(played).is_ok()));
                assert_eq!(encode(&opening).as_ref(), Some(stored));
                assert!(positions.insert(canonical_position(opening.end())));
            }
            assert!(positions.len() > 1000, "{game}");
        }
    }

    /// Stored records are checked against these sets.
    #[test]
    fn the_sets_and_their_order_stay_as_they_are() {
        let mut digest = Digest::default();
        for &game in Game::ALL {
            let starts = Starts::balanced(game, 1);
            (0..2100).for_each(|pair| digest.add(starts.for_pair(pair).end().to_string()));
        }
        assert_eq!(
            digest.finish(),
            "9c49e9bc01b186029df12031d105ef6f2146ab7f764100d72db905c1a59068c9"
        );
    }

    #[test]
    fn a_run_uses_the_whole_set_and_then_hardly_repeats_an_opening() {
        let (starts, count) = (Starts::balanced(Game::Six, 7), set(Game::Six).len());
        let ends = |pairs: usize| (0..pairs as u64).map(|pair| *starts.for_pair(pair).end());
        let stored = set(Game::Six).iter().map(|it| *decode(Game::Six, it).end());
        assert_eq!(ends(count).collect::<HashSet<_>>(), stored.collect());
        assert!(ends(3 * count).collect::<HashSet<_>>().len() > 3 * count * 9 / 10);
    }

    #[test]
    #[ignore = "slow: it solves positions with 24 empty cells"]
    fn a_sample_of_the_6x6_openings_are_draws() {
        let mut solver = Analyst::with_resources(Game::Six, 16 << 20, 1);
        for stored in set(Game::Six).iter().step_by(200) {
            assert_eq!(solver.solve(decode(Game::Six, stored).end()), Some(0));
        }
    }
}
