//! Counts a bot's habits, such as giving corners away. A bad move counts only if the bot could have
//! avoided it.

use reversi_rules::{Cell, Move, Position, Side};
use serde::Serialize;

use crate::judge::PlayedGame;

/// How often a bot made each kind of good or bad move. The field names are the JSON keys.
#[derive(Clone, Copy, Debug, Default, Serialize)]
pub struct Habits {
    pub(crate) corners_taken: u64,
    /// Moves after which the opponent at once took a corner, when another move would have prevented
    /// that.
    pub(crate) corners_given_away: u64,
    /// Discs placed next to an empty corner, when the bot could have placed a disc elsewhere.
    pub(crate) next_to_empty_corner: u64,
    /// Passes that let the opponent pass too and win, when the bot could have placed a disc.
    pub(crate) passes_while_behind: u64,
    /// Discs placed just after the opponent passed, when passing too would have won the game.
    pub(crate) winning_passes_missed: u64,
}

impl Habits {
    /// Each habit's label, with both players' counts. The habits about passing are included only if
    /// `has_passes` is set.
    pub fn named(both: &[Self; 2], has_passes: bool) -> Vec<(&'static str, [u64; 2])> {
        let mut rows = vec![
            ("corners taken", both.map(|it| it.corners_taken)),
            ("corners given away", both.map(|it| it.corners_given_away)),
            ("moves next to an empty corner", both.map(|it| it.next_to_empty_corner)),
        ];
        if has_passes {
            rows.push(("passes while behind", both.map(|it| it.passes_while_behind)));
            rows.push(("winning passes missed", both.map(|it| it.winning_passes_missed)));
        }
        rows
    }

    pub(super) fn add(&mut self, played: &PlayedGame, side: Side) {
        let replies = played.moves().skip(1).map(Move::cell).chain([None]);
        for ((position, chosen), reply) in
            played.plies().zip(replies).filter(|((it, _), _)| it.side() == side)
        {
            self.passes_while_behind += u64::from(gives_up(&position, chosen));
            let Move::Place(cell) = chosen else { continue };
            let passed = position.play(Move::Pass);
            self.winning_passes_missed +=
                u64::from(passed.is_ok_and(|it| it.is_over() && it.leader() == Some(side)));
            let (corners, risky) = (position.game().corners(), position.next_to_empty_corners());
            self.corners_taken += u64::from(corners.contains(cell));
            self.corners_given_away += u64::from(
                reply.is_some_and(|it| corners.contains(it) && could_deny(&position, it)),
            );
            self.next_to_empty_corner +=
                u64::from(risky.contains(cell) && !(position.placements() - risky).is_empty());
        }
    }
}

/// Whether `chosen` is a voluntary pass while behind on discs, which lets the opponent pass too and
/// win.
pub(super) fn gives_up(position: &Position, chosen: Move) -> bool {
    chosen == Move::Pass && position.margin() < 0 && !position.placements().is_empty()
}

/// Whether the side to move has a placement after which the opponent cannot take `corner`.
fn could_deny(position: &Position, corner: Cell) -> bool {
    let mut children = position.placements().iter().map(|cell| position.play_unchecked(cell));
    children.any(|next| !next.placements().contains(corner))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::line::Line;

    fn game(start: Position, transcript: &str) -> PlayedGame {
        let mut played = PlayedGame::new(Line::at(start));
        played.line = Line::after(start, start.parse_transcript(transcript).unwrap());
        played
    }

    #[test]
    fn on_hex_passes_are_counted_by_who_leads() {
        // Black is behind by 4 discs to 6, and is still behind after White plays cell 76.
        let start: Position =
            "--------------X------OX------OXO-----OOXO-------------------- X".parse().unwrap();
        let played = game(start, "pass 76 pass pass");
        let counts = Side::ALL.map(|side| {
            let mut habits = Habits::default();
            habits.add(&played, side);
            [habits.passes_while_behind, habits.winning_passes_missed]
        });
        assert_eq!(counts, [[2, 0], [0, 1]]);
    }

    #[test]
    fn a_corner_counts_as_given_away_only_if_there_was_a_choice() {
        // Black's b2 lets White take the top left corner, by way of White's disc on c3. Only in the
        // first position can Black play a3 instead.
        for (position, expected) in [
            ("------ --OX-- -OOX-- ------ ------ ------ X", 1),
            ("------ --OX-- OOOOOO OOOOOO OOOOOO OOOOOO X", 0),
        ] {
            let start: Position = position.parse().unwrap();
            let played = game(start, "b2a1");
            let [mut black, mut white] = [Habits::default(); 2];
            black.add(&played, Side::Black);
            white.add(&played, Side::White);
            assert_eq!(
                [black.corners_given_away, black.next_to_empty_corner, white.corners_taken],
                [expected, expected, 1]
            );
        }
    }
}
