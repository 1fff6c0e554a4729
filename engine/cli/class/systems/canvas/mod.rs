//! Reads Canvas's *Download Submissions*. The file `lib/content_zipper.rb` in
//! `instructure/canvas-lms` names the entries in these ways:
//!
//! ```text
//! NAME[_LATE]_USER_ATTACHMENT_FILE
//! NAME[_LATE]_USER_text.html, or _link.html
//! [LATE_]anon_CODE_ATTACHMENT_FILE
//! ```

mod name;

use std::collections::HashSet;

use reversi_arena::error::{Error, Result};

use super::system::{CourseSystem, EntryOwners, digits};
use crate::class::names;
use crate::class::node::FileNode;
use crate::class::student::{Enrolment, Student};
use crate::class::submission::{OwnedEntry, Submission, Timing, UploadedFile};
use name::CanvasName;

pub(super) static CANVAS: CourseSystem = CourseSystem { id_headings: &["ID"], read };

fn read(entries: &[FileNode], enrolment: &Enrolment) -> Result<EntryOwners> {
    let names: Vec<_> = entries.iter().map(|entry| entry.name.as_str()).collect();
    // Unless most names follow Canvas's pattern, this is not a Canvas download, and an ambiguous
    // name must not cause an error.
    let (fitting, others): (Vec<_>, Vec<_>) =
        entries.iter().partition(|it| CanvasName::fits(&it.name));
    if fitting.len() <= others.iter().filter(|it| it.may_have_code()).count() {
        return Ok(Vec::new());
    }
    let names = CanvasName::of_each(&names, enrolment)?;
    let files: Vec<_> =
        names.iter().zip(entries).filter_map(|(it, node)| Some((it.as_ref()?, node))).collect();
    if is_coincidence(&files, enrolment)? {
        return Ok(Vec::new());
    }
    Ok(names.into_iter().zip(entries).map(|(name, entry)| Some(submission(name?, entry))).collect())
}

/// Whether the file names match Canvas's pattern only by coincidence, as names of the form
/// `COURSE_YEAR_STUDENT_NAME.py` do. Fails if that cannot be decided.
fn is_coincidence(files: &[(&CanvasName, &FileNode)], enrolment: &Enrolment) -> Result<bool> {
    let [(first, example), _, ..] = files else { return Ok(false) };
    let names = || files.iter().map(|&(name, _)| name);
    let owners: HashSet<_> = names().map(|it| (&it.student, &it.id)).collect();
    let ids: HashSet<_> = names().map(|it| &it.id).collect();
    // In a real Canvas download, each user id has one name and each file has its own attachment id.
    if ids.len() < owners.len()
        || names().all(|it| (&it.id, it.attachment) == (&first.id, first.attachment))
    {
        return Ok(true);
    }
    if names().any(|it| it.student != first.student || it.is_late || it.attachment == 0) {
        return Ok(false);
    }
    // All the file names start with the same word, which is either the name of the course or the
    // name of the only student.
    let enrolled_users = ids.iter().filter(|id| enrolment.has_id(id)).count();
    let enrolled_attachments =
        names().filter(|it| enrolment.has_id(&it.attachment.to_string())).count();
    if enrolled_users != enrolled_attachments {
        return Ok(enrolled_users < enrolled_attachments);
    }
    let code: Vec<_> = files.iter().copied().filter(|(_, node)| node.may_have_code()).collect();
    match most_players_of_one_user(&code) {
        0 if code.len() > ids.len() => Err(Error::input(format!(
            "cannot tell who handed in {} and the files beside it. They may be one student's, from \
             Canvas, or each file may be a different student's. Give `grade` the gradebook's CSV \
             export with --roster, or put each student's files into a folder named after the \
             student",
            example.name
        ))),
        players => Ok(players > 1),
    }
}

/// The largest number of bots that any one user handed in. A resubmitted file and the file that it
/// replaces count as one bot.
fn most_players_of_one_user(files: &[(&CanvasName, &FileNode)]) -> usize {
    let mut players: Vec<_> = files
        .iter()
        .filter(|(_, node)| node.has_player())
        .map(|(name, _)| (&name.id, names::without_counters(&name.file, resubmission_counter)))
        .collect();
    players.sort();
    players.dedup_by(|(id, (file, counter)), (first_id, (first_file, _))| {
        *counter > 0 && id == first_id && file == first_file
    });
    players.chunk_by(|a, b| a.0 == b.0).map(<[_]>::len).max().unwrap_or(0)
}

fn submission(name: CanvasName, entry: &FileNode) -> Submission {
    let CanvasName { student, id, is_late, attachment, file } = name;
    let (first_name, counter) = names::without_counters(&file, resubmission_counter);
    let upload = UploadedFile {
        name: file,
        version: (attachment, counter),
        ..UploadedFile::new(&first_name, entry.clone())
    };
    let student = Student::new(&student, Some(&id));
    let timing = Timing::Flag { is_late };
    Submission { timing, ..Submission::new(student, [OwnedEntry::File(upload)]) }
}

/// Splits off the suffix that Canvas appends to a resubmitted file's name: `-1` to `-7`, and after
/// that a UUID. Returns the rest of the name and a number that orders the resubmissions.
fn resubmission_counter(stem: &str) -> Option<(&str, u64)> {
    let is_uuid = |text: &str| {
        text.split('-').map(str::len).eq([0, 8, 4, 4, 4, 12])
            && text.bytes().all(|it| it == b'-' || it.is_ascii_hexdigit())
    };
    match stem.split_at_checked(stem.len().saturating_sub(37)) {
        Some((rest, ending)) if is_uuid(ending) => Some((rest, u64::MAX)),
        _ => stem
            .rsplit_once('-')
            .and_then(|(rest, number)| Some((rest, digits(number)?.parse().ok()?))),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_resubmitted_file_gets_its_name_back() {
        let names =
            ["my-bot-1-2.py", "my-bot-0a1b2c3d-0000-4000-8000-123456789012.py", "my-bot.py"];
        for name in names {
            assert_eq!(names::without_counters(name, resubmission_counter).0, "my-bot.py");
        }
    }
}
