//! Reads the download of a Brightspace (D2L) assignment, which names the entries in these ways:
//!
//! ```text
//! USER-ASSIGNMENT - NAME - Mar 29, 2018 1205 PM/FILE
//! USER-ASSIGNMENT - NAME - Mar 29, 2018 1205 PM - FILE
//! USER-ASSIGNMENT - GROUP - NAME - Mar 29, 2018 1205 PM/FILE
//! ```
//!
//! USER is Brightspace's internal number, which the gradebook's export does not list. The date is
//! written in the instructor's language. The download's `index.html` only repeats the names and
//! dates beside the students' comments, so it is not read.

use super::system::{CourseSystem, digits};
use crate::class::node::FileNode;
use crate::class::student::Student;
use crate::class::submission::{OwnedEntry, Submission, UploadedFile};

const SEPARATOR: &str = " - ";

pub(super) static BRIGHTSPACE: CourseSystem = CourseSystem {
    id_headings: &[],
    read: |entries, _| Ok(entries.iter().map(submission).collect()),
};

fn submission(entry: &FileNode) -> Option<Submission> {
    let fields: Vec<_> = entry.name.split(SEPARATOR).collect();
    let (user, assignment) = fields[0].split_once('-')?;
    digits(user).and(digits(assignment))?;
    let date = (2..fields.len()).find(|&index| is_date(fields[index]))?;
    let student = match &fields[1..date] {
        // Any member may hand in a group's work, so only the group's name identifies the owner.
        [group @ .., _] if !group.is_empty() => Student::new(group.join(SEPARATOR).trim(), None),
        name => Student::new(name[0].trim(), Some(user)),
    };
    let part = match fields[date + 1..].join(SEPARATOR) {
        file if !file.is_empty() => OwnedEntry::File(UploadedFile::new(&file, entry.clone())),
        _ if entry.is_folder() => OwnedEntry::Wrapper(entry.clone()),
        _ => return None,
    };
    Some(Submission::new(student, [part]).handed_in_at(fields[date]))
}

/// Whether `field` looks like a date and a time in any language: a year and two more numbers.
fn is_date(field: &str) -> bool {
    let numbers: Vec<_> = field.split(|it: char| !it.is_ascii_digit()).filter_map(digits).collect();
    numbers.len() >= 3 && numbers.iter().any(|it| it.len() == 4 && it.starts_with("20"))
}
