//! A check's findings in words.

use std::time::Duration;

use reversi_rules::Position;
use serde::Serialize;

use super::check::{Findings, Flaw};
use crate::course::Course;
use crate::hint::Advice;
use crate::judge::Notation;
use crate::text;

/// The findings on one board. The fields are the JSON's keys.
#[derive(Debug, Serialize)]
#[expect(missing_docs, reason = "`docs/reference.md` describes the keys")]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename = "Checked"))]
pub struct Summary {
    pub game: String,
    pub situations: u64,
    pub moves: u64,
    pub ms_per_move: Option<f64>,
    pub ms_longest: Option<f64>,
    pub faults: Vec<String>,
    pub warnings: Vec<String>,
}

impl Findings {
    /// What the author of the bot called `name` is told. `again` has the words that follow a fault
    /// in a position.
    pub fn summary(
        &self,
        (name, notation): (&str, Notation),
        course: Option<&Course>,
        advice: Advice,
        again: impl Fn(&Position) -> String,
    ) -> Summary {
        let fault = |(situation, flaw): &(_, Flaw)| match flaw {
            Flaw::Incident(incident) => {
                let what = incident.describe(name, notation, advice);
                format!("{situation}: {what}{}", again(&incident.position))
            }
            Flaw::Unrepeatable(position, moves) => {
                let [one, other] = moves.map(|chosen| notation.write(position.game(), chosen));
                format!(
                    "{situation}: two runs with the same seed differ: {name} ({}) played {one}, and \
                     then {other}. Does it read a clock, or take chances that the judge has not \
                     seeded?\n{}",
                    position.side(),
                    text::indent(&format!("{position:#}"))
                )
            }
        };
        let slow = course.and_then(|course| self.excess_time(course)).map(|time| {
            let seconds = time.as_secs_f64();
            format!("the 6x6 course's six games would take about {seconds:.1} s, and it allows one")
        });
        let milliseconds = |time: Duration| 1000.0 * time.as_secs_f64();
        Summary {
            game: self.game.to_string(),
            situations: self.situations,
            moves: self.times.len() as u64,
            ms_per_move: self.time_per_move().map(milliseconds),
            ms_longest: self.times.iter().copied().max().map(milliseconds),
            faults: self.flaws.iter().map(fault).collect(),
            warnings: self.remarks.iter().cloned().chain(slow).collect(),
        }
    }
}
