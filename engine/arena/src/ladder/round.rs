//! A ladder plays in rounds: batches of games that are planned together, and played before the
//! ratings are fitted again.

use std::collections::BTreeMap;

use super::{Event, Ladder};
use crate::error::Result;
use crate::input::JournalLines;

/// Maps the number of each game in a round to the indices of its two members, lower index first.
pub type Round = BTreeMap<u64, [usize; 2]>;

impl Ladder {
    /// Plans two games for each of `pairs`, up to `most` games in all, with the ladder's next game
    /// numbers. If the total is odd, the last game alternates between an even and an odd number, so
    /// that the same bot does not always play Black in that game.
    pub fn round_of(&self, pairs: &[[usize; 2]], most: u64) -> Round {
        let (first, count) = (self.next_game(), most.min(2 * pairs.len() as u64));
        let paired = first..first + count / 2 * 2;
        let single = (count % 2 == 1).then_some(paired.end + paired.end / 2 % 2);
        paired.chain(single).zip(pairs.iter().flat_map(|&pair| [pair; 2])).collect()
    }

    /// The games that an interrupted placement of `bots` has left unplayed in its last round. A
    /// placement is a new bot's first games. `lines` is this ladder's journal, after the header.
    ///
    /// A round's plan depends on the games before the round, so a new plan after an interruption
    /// would give different games. This function therefore replays the journal, plans each round
    /// since the last member joined, and crosses off the games that were played. If the journal has
    /// a game that was not in those plans, the result is empty.
    pub fn unfinished_round(
        &self,
        lines: &mut JournalLines,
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
