use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;
use reversi_rules::generator::{Generator, InstructionSet, Task};
use reversi_rules::{Cells, Game, Move, Position, Side};

use crate::plain;

/// Generates random arrangements of discs, whether or not a game can reach them. The boards range
/// from sparse to full, and from evenly mixed to nearly all one colour.
fn positions() -> impl Strategy<Value = Position> {
    let bits = || {
        (any::<[u64; 3]>(), 0..5).prop_map(|([a, b, c], density)| match density {
            0 => a & b & c,
            1 => a & b,
            2 => a,
            3 => a | b,
            _ => a | b | c,
        })
    };
    (select(Game::ALL), bits(), bits(), select(&Side::ALL)).prop_map(
        |(game, taken, black, side)| {
            let (taken, black) = (Cells::from_bits(taken) & game.cells(), Cells::from_bits(black));
            Position::new(game, taken & black, taken - black, side).unwrap()
        },
    )
}

/// A task that returns a generator's legal placements, its flips for each empty cell, and its
/// stable discs, for one position.
struct Answers(Position);

impl Task for Answers {
    type Output = (u64, Vec<u64>, u64);

    fn run<G: Generator>(self, rules: G) -> Self::Output {
        let [own, other] = [self.0.side(), !self.0.side()].map(|side| self.0.discs(side).bits());
        let flips = self.0.empty().iter().map(|cell| rules.flips(own, other, cell.index()));
        (rules.placements(own, other), flips.collect(), rules.stable(own, other))
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 3000,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn the_bitboards_agree_with_the_plain_generator(position in positions()) {
        let placements = plain::placements(&position);
        prop_assert_eq!(position.placements(), placements);
        for cell in position.game().cells() {
            prop_assert_eq!(position.flips(cell), plain::flips(&position, cell));
            prop_assert_eq!(position.play(cell).is_ok(), placements.contains(cell));
        }
        if let Some(next) = placements.first().map(|cell| position.play_unchecked(cell)) {
            prop_assert_eq!(next.placements(), plain::placements(&next));
        }
    }

    #[test]
    fn every_path_of_this_cpu_agrees_with_the_plain_generator(position in positions()) {
        let flips = position.empty().iter().map(|cell| plain::flips(&position, cell).bits());
        let expected = (plain::placements(&position).bits(), flips.collect(), position.stable(position.side()).bits());
        for set in InstructionSet::available() {
            prop_assert_eq!(&set.run(position.game(), Answers(position)), &expected, "{}", set);
        }
    }

    #[test]
    fn no_disc_called_stable_is_ever_turned(
        mut position in positions(),
        choices in any::<[(Index, bool); 32]>(),
    ) {
        let mut stable = Cells::EMPTY;
        for (choice, other_side_moves) in choices {
            for side in Side::ALL {
                prop_assert!((position.stable(side) - position.discs(side)).is_empty());
                stable = stable | position.stable(side);
            }
            if other_side_moves {
                position = position.play_unchecked(Move::Pass);
            }
            let cells: Vec<_> = position.placements().iter().collect();
            for &cell in &cells {
                prop_assert!((position.flips(cell) & stable).is_empty());
            }
            if !cells.is_empty() {
                position = position.play_unchecked(*choice.get(&cells));
            }
        }
    }

    #[test]
    fn skipping_cells_is_like_taking_them_one_by_one(position in positions(), skipped in 0..70_usize) {
        let (all, mut cells): (Vec<_>, _) = (position.empty().iter().collect(), position.empty().iter());
        prop_assert_eq!(cells.nth(skipped), all.get(skipped).copied());
        prop_assert!(cells.eq(all.into_iter().skip(skipped + 1)));
    }

    #[test]
    fn a_position_reads_back_from_its_text(position in positions()) {
        prop_assert_eq!(position.to_string().parse(), Ok(position));
    }

    #[test]
    fn a_game_reads_back_from_its_transcript_in_any_spelling(
        start in positions(),
        choices in any::<[Index; 32]>(),
        separator in select(&["", " ", ", ", "\r\n"]),
        (is_upper, has_forced_passes) in any::<(bool, bool)>(),
    ) {
        let (mut position, mut moves, mut names) = (start, Vec::new(), Vec::new());
        for choice in choices {
            let legal: Vec<_> = position.moves().collect();
            if legal.is_empty() {
                break;
            }
            let chosen = *choice.get(&legal);
            // Hex transcripts keep every pass. If a forced pass were omitted there, the parser
            // would mistake a voluntary pass that follows for the omitted pass.
            if has_forced_passes || position.game().allows_free_pass() || chosen != Move::Pass {
                names.push(position.game().name_of(chosen));
            }
            moves.push(chosen);
            position = position.play_unchecked(chosen);
        }
        moves.pop_if(|last| *last == Move::Pass && names.last() != Some(&"pass"));
        let text = names.join(separator);
        let text = if is_upper { text.to_uppercase() } else { text };
        prop_assert_eq!(start.parse_transcript(&text), Ok(moves));
    }

    #[test]
    fn any_text_is_read_or_refused_in_printable_words(text in "(?s).{0,70}", game in select(Game::ALL)) {
        let errors = [text.parse::<Position>().err(), game.start(0).parse_transcript(&text).err()];
        for error in errors.into_iter().flatten() {
            prop_assert!(!error.to_string().contains(char::is_control));
        }
    }
}
