//! Reads Moodle's *Download all submissions*. Moodle's `mod/assign/classes/downloader.php` names
//! the entries in these ways:
//!
//! ```text
//! NAME_NUMBER_assignsubmission_PLUGIN/FILE, with one more `_` before the `/` in older versions
//! NAME_NUMBER_assignsubmission_PLUGIN_FILE
//! ```
//!
//! NUMBER is the student's participant number for this assignment. The only export that lists this
//! number is the assignment's grading worksheet.
//!
//! For group work, NAME and NUMBER belong to the group. Moodle escapes a group's name for HTML and
//! then removes each `&`, so `A & B` becomes `A amp; B`.

use super::system::{CourseSystem, digits};
use crate::class::node::FileNode;
use crate::class::student::Student;
use crate::class::submission::{OwnedEntry, Submission, UploadedFile};

pub(super) static MOODLE: CourseSystem = CourseSystem {
    id_headings: &["Identifier"],
    read: |entries, _| Ok(entries.iter().map(submission).collect()),
};

fn submission(entry: &FileNode) -> Option<Submission> {
    let (owner, rest) = entry.name.split_once("_assignsubmission_")?;
    let numbered = owner.rsplit_once('_').and_then(|(name, id)| Some((name, Some(digits(id)?))));
    // Moodle's default group has no number in its file names.
    let (name, id) = numbered.unwrap_or((owner, None));
    let part = match rest.split_once('_') {
        Some((_, file)) if !file.is_empty() => {
            OwnedEntry::File(UploadedFile::new(file, entry.clone()))
        }
        _ => OwnedEntry::Wrapper(entry.clone()),
    };
    let student = Student { name: name.replace("amp;", "&"), ..Student::new(name, id) };
    Some(Submission::new(student, [part]))
}
