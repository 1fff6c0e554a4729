//! Joins the entries of a download into one submission for each owner. If an owner handed in
//! several attempts, the latest attempt counts.

use std::collections::BTreeMap;

use reversi_arena::error::{Error, Result};

use super::names;
use super::submission::{Attempt, Submission, Timing};
use super::timestamp::Timestamp;

impl Submission {
    /// Marks the submission as the attempt that was handed in at `time`, as the download spells it.
    pub(super) fn handed_in_at(self, time: &str) -> Self {
        let Some(time) = Timestamp::parse(time) else {
            let timing = Timing::Unreadable(time.into());
            return Self { timing, attempt: Attempt { rank: None, label: time.into() }, ..self };
        };
        let attempt = Attempt { rank: Some(time.seconds()), label: time.to_string() };
        Self { timing: Timing::At(time), attempt, ..self }
    }

    /// Marks the submission as the attempt with this `number`.
    pub(super) fn numbered(self, number: i64) -> Self {
        Self { attempt: Attempt { rank: Some(number), label: format!("number {number}") }, ..self }
    }

    fn absorb(&mut self, other: Self) {
        if other.timing.order() > self.timing.order() {
            self.timing = other.timing;
        }
        self.parts.extend(other.parts);
    }

    /// Whether the submission has nothing but files such as a report, which cannot be a bot.
    fn is_without_code(&self) -> bool {
        self.uploads()
            .is_ok_and(|all| all.iter().all(|it| names::non_code_kind(&it.name).is_some()))
    }
}

/// Joins `pieces`, which each hold one entry of a download, into one submission for each owner.
pub(super) fn one_per_owner(pieces: Vec<Submission>) -> Result<Vec<Submission>> {
    let mut owners = BTreeMap::<Vec<_>, BTreeMap<_, Submission>>::new();
    for piece in pieces {
        let owner =
            piece.students.iter().map(|it| (it.name.clone(), it.id.clone(), it.email.clone()));
        let attempts = owners.entry(owner.collect()).or_default();
        match attempts.get_mut(&piece.attempt) {
            Some(known) => known.absorb(piece),
            None => drop(attempts.insert(piece.attempt.clone(), piece)),
        }
    }
    owners.into_values().map(|attempts| latest(attempts.into_values().collect())).collect()
}

/// Picks the attempt that counts from one owner's `attempts`, which are sorted oldest first. A
/// report that was handed in afterwards does not replace the code.
fn latest(mut attempts: Vec<Submission>) -> Result<Submission> {
    let count = attempts.len();
    if count == 1 {
        return Ok(attempts.remove(0));
    }
    if let Some(undated) = attempts.iter().find(|it| it.attempt.rank.is_none()) {
        return Err(Error::input(format!(
            "cannot tell which attempt of {} is the latest, because the date `{}` cannot be read: \
             set the course system's language to English, and download again",
            undated.name(),
            undated.attempt.label
        )));
    }
    let index = attempts.iter().rposition(|it| !it.is_without_code()).unwrap_or(count - 1);
    let mut chosen = attempts.swap_remove(index);
    let label = &chosen.attempt.label;
    chosen.note = Some(if index == count - 1 {
        format!("the latest of {count} attempts was graded ({label})")
    } else {
        format!("of {count} attempts, the latest with code was graded ({label})")
    });
    Ok(chosen)
}
