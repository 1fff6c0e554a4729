//! Turns the findings of `reversi check` into messages and figures for the user.

use std::time::Duration;

use reversi_rules::Position;
use serde::Serialize;

use super::check::{Findings, Problem};
use crate::course::Course;
use crate::hint::Advice;
use crate::judge::Notation;
use crate::text;

/// The result of checking a bot on one board. The field names are the keys in the JSON output.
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
    /// Describes the findings for the author of the bot called `name`. For a fault in a position,
    /// `again` returns the text to append, such as a command that reproduces the fault.
    pub fn summary(
        &self,
        (name, notation): (&str, Notation),
        course: Option<&Course>,
        advice: Advice,
        again: impl Fn(&Position) -> String,
    ) -> Summary {
        let fault = |(situation, problem): &(_, Problem)| match problem {
            Problem::Incident(incident) => {
                let what = incident.describe(name, notation, advice);
                format!("{situation}: {what}{}", again(&incident.position))
            }
            Problem::Unrepeatable(position, moves) => {
                let [one, other] = moves.map(|chosen| notation.write(position.game(), chosen));
                format!(
                    "{situation}: two runs with the same seed differ: {name} ({}) played {one} \
                     in the first run, and {other} in the second. Check that the bot does not read \
                     the clock, or seed its own random numbers.\n{}",
                    position.side(),
                    text::indent(&format!("{position:#}"))
                )
            }
        };
        let slow = course.and_then(|course| self.excess_time(course)).map(|time| {
            let seconds = time.as_secs_f64();
            format!(
                "too slow: the 6x6 course allows 1 s for its six games, and the bot would take \
                 about {seconds:.1} s"
            )
        });
        let milliseconds = |time: Duration| 1000.0 * time.as_secs_f64();
        Summary {
            game: self.game.to_string(),
            situations: self.situations,
            moves: self.times.len() as u64,
            ms_per_move: self.time_per_move().map(milliseconds),
            ms_longest: self.times.iter().copied().max().map(milliseconds),
            faults: self.problems.iter().map(fault).collect(),
            warnings: self.remarks.iter().cloned().chain(slow).collect(),
        }
    }
}
