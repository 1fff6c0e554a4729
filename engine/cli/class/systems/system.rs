//! [`CourseSystem`] describes how a course system, such as Canvas, lays out its downloads.

use std::collections::BTreeMap;

use reversi_arena::error::Result;

use crate::class::node::FileNode;
use crate::class::student::Enrolment;
use crate::class::submission::Submission;

/// For each entry of a download, a submission that names the entry's owner and holds only that
/// entry. An entry that does not follow the course system's layout gets `None`.
pub(super) type EntryOwners = Vec<Option<Submission>>;

pub(crate) struct CourseSystem {
    /// The headings of the gradebook columns that hold the student ids used in the downloads.
    pub(crate) id_headings: &'static [&'static str],
    /// Works out who handed in each entry of a download.
    pub(super) read: fn(&[FileNode], &Enrolment) -> Result<EntryOwners>,
}

impl CourseSystem {
    /// Groups a download's entries into submissions. Also returns the stray entries, which have no
    /// owner but may contain code. Returns `None`, meaning that this system did not make the
    /// download, unless the owned entries outnumber the strays.
    pub(in crate::class) fn group_by_student(
        &self,
        entries: &[FileNode],
        enrolment: &Enrolment,
    ) -> Result<Option<(Vec<Submission>, Vec<FileNode>)>> {
        let (mut by_owner, mut strays) = (BTreeMap::<_, Submission>::new(), Vec::new());
        for (entry, reading) in entries.iter().zip((self.read)(entries, enrolment)?) {
            match reading {
                Some(work) if let Some(known) = by_owner.get_mut(&owner(&work)) => {
                    known.is_late |= work.is_late;
                    known.parts.extend(work.parts);
                }
                Some(work) => drop(by_owner.insert(owner(&work), work)),
                None if entry.may_have_code() => strays.push(entry.clone()),
                None => {}
            }
        }
        let is_this_system = strays.len() < by_owner.values().map(|it| it.parts.len()).sum();
        Ok(is_this_system.then(|| (by_owner.into_values().collect(), strays)))
    }
}

fn owner(work: &Submission) -> Vec<(String, Option<String>, Option<String>)> {
    work.students.iter().map(|it| (it.name.clone(), it.id.clone(), it.email.clone())).collect()
}

/// Returns `text` if it consists of one or more ASCII digits.
pub(super) fn digits(text: &str) -> Option<&str> {
    (!text.is_empty() && text.bytes().all(|it| it.is_ascii_digit())).then_some(text)
}
