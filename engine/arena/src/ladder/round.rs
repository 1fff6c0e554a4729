//! A round: games that are planned together, and played before the ratings are fitted again.

use std::collections::BTreeMap;

use super::{Event, Ladder};
use crate::error::Result;
use crate::input::Appended;

/// The games of a round: the two members of each, the lower first, by the game's number.
pub type Round = BTreeMap<u64, [usize; 2]>;

impl Ladder {
    /// Two games for each of these pairs of members, under the ladder's next numbers, and at most
    /// `most` in all. A last game without its partner is the first of its pair or the second in
    /// turn, so that neither bot always has Black.
    pub fn round_of(&self, pairs: &[[usize; 2]], most: u64) -> Round {
        let (first, count) = (self.next_game(), most.min(2 * pairs.len() as u64));
        let paired = first..first + count / 2 * 2;
        let single = (count % 2 == 1).then_some(paired.end + paired.end / 2 % 2);
        paired.chain(single).zip(pairs.iter().flat_map(|&pair| [pair; 2])).collect()
    }

    /// The games that are missing from the last round in the placement of these bots. `lines` are
    /// this ladder's own, after the header.
    ///
    /// A round is planned from the games before it, so planning afresh after a stop would give other
    /// games. This plans each round again from the last new member on, and ticks off its games. If
    /// any other game has been played since, there is no round to finish.
    pub fn unfinished_round(
        &self,
        lines: &mut Appended,
        bots: &[usize],
        rungs: &[usize],
    ) -> Result<Round> {
        let (mut replayed, mut due) = (Self::new(self.header), Round::new());
        while let Some(event) = Event::read(lines, self.game())? {
            if let Event::Game { number, labels, .. } = &event
                && replayed.members.len() == self.members.len()
            {
                if due.is_empty() {
                    due = replayed.round_of(&replayed.next_placements(bots, rungs), u64::MAX);
                }
                let mut played = labels.each_ref().map(|label| self.labelled(label));
                played.sort_unstable();
                if due.remove(number).is_none_or(|planned| planned.map(Some) != played) {
                    return Ok(Round::new());
                }
            }
            replayed.take(event).map_err(|error| error.at(lines.place()))?;
        }
        Ok(due)
    }
}
