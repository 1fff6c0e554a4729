//! [`CourseSystem`] describes how a course system, such as Canvas, lays out its downloads.

use reversi_arena::error::Result;

use crate::class::attempts;
use crate::class::node::FileNode;
use crate::class::student::Enrolment;
use crate::class::submission::Submission;

/// For each entry of a download, a submission that names the entry's owner and holds only that
/// entry. An entry that does not follow the course system's layout gets `None`.
pub(in crate::class) type EntryOwners = Vec<Option<Submission>>;

pub(crate) struct CourseSystem {
    /// The headings of the gradebook columns that hold the student ids used in the downloads.
    pub(crate) id_headings: &'static [&'static str],
    /// Works out who handed in each entry of a download.
    pub(in crate::class) read: fn(&[FileNode], &Enrolment) -> Result<EntryOwners>,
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
        let (mut pieces, mut strays) = (Vec::new(), Vec::new());
        for (entry, reading) in entries.iter().zip((self.read)(entries, enrolment)?) {
            match reading {
                Some(piece) => pieces.push(piece),
                None if entry.may_have_code() => strays.push(entry.clone()),
                None => {}
            }
        }
        if pieces.len() <= strays.len() {
            return Ok(None);
        }
        Ok(Some((attempts::one_per_owner(pieces)?, strays)))
    }
}

/// Returns `text` if it consists of one or more ASCII digits.
pub(super) fn digits(text: &str) -> Option<&str> {
    (!text.is_empty() && text.bytes().all(|it| it.is_ascii_digit())).then_some(text)
}
