//! Moodle's *Download all submissions*, as `mod/assign/classes/downloader.php` writes it:
//!
//! ```text
//! NAME_NUMBER_assignsubmission_PLUGIN/FILE, with one more `_` before the `/` in older versions
//! NAME_NUMBER_assignsubmission_PLUGIN_FILE
//! ```
//!
//! The number is the participant's in this assignment, which only its grading worksheet has.
//! For a group's work, the name and the number are the group's. Its name is escaped for HTML and then
//! loses each `&`, so `A & B` becomes `A amp; B`.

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
    // The default group has no number.
    let (name, id) = numbered.unwrap_or((owner, None));
    let part = match rest.split_once('_') {
        Some((_, file)) if !file.is_empty() => {
            OwnedEntry::File(UploadedFile::new(file, entry.clone()))
        }
        _ => OwnedEntry::Wrapper(entry.clone()),
    };
    let student = Student { name: name.replace("amp;", "&"), ..Student::new(name, id) };
    Some(Submission::new(student, part))
}
