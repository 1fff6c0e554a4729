//! Reads the download of any course system, by a [`Pattern`] that the instructor has written.

mod syntax;

use std::collections::HashMap;
use std::path::PathBuf;

use reversi_arena::error::{Error, Result};
use reversi_arena::text;

use super::node::FileNode;
use super::student::Student;
use super::submission::{OwnedEntry, Submission, UploadedFile};
use super::systems::CourseSystem;
use super::{MAX_WRAPPERS, attempts};
pub(crate) use syntax::Pattern;
use syntax::{Field, Reading};

/// Stands for the unknown system behind a pattern, whose `{id}` may be any kind of id. It
/// recognises no download by itself.
pub(super) static ANY_SYSTEM: CourseSystem = CourseSystem {
    id_headings: &[
        "ID",
        "SID",
        "SIS User ID",
        "SIS Login ID",
        "Student ID",
        "Student number",
        "ID number",
        "Username",
        "OrgDefinedId",
    ],
    read: |_, _| Ok(Vec::new()),
};

/// The entries of a download, sorted by whether their paths fit a pattern.
#[derive(Default)]
struct Sorted {
    fitting: Vec<Fitting>,
    others: Vec<(String, FileNode)>,
}

struct Fitting {
    path: String,
    /// A submission that holds only this entry.
    piece: Submission,
    /// A longer name of a student that fits the path equally well.
    other_name: Option<String>,
}

impl Pattern {
    /// Reads the submissions among a download's `entries`, apart from the instructor's `own` files.
    /// Also returns a warning that lists the entries that do not fit the pattern. Fails if such an
    /// entry holds a bot.
    pub(super) fn read(
        &self,
        mut entries: Vec<FileNode>,
        own: &[PathBuf],
        is_zip: bool,
    ) -> Result<(Vec<Submission>, Option<String>)> {
        let mut sorted = Sorted::default();
        self.sort(&entries, "", own, &mut sorted);
        // Folders and zips may enclose the download.
        for depth in 0..MAX_WRAPPERS {
            let [only] = &entries[..] else { break };
            entries = only.contents().unwrap_or_default();
            let mut inner = Sorted::default();
            self.sort(&entries, "", own, &mut inner);
            // The name of a zipped class folder may itself fit the pattern, as a student's name.
            let has_bot = |own: &&Vec<&Fitting>| own.iter().any(|it| it.piece.has_player());
            let is_class = || inner.by_student().values().filter(has_bot).nth(1).is_some();
            let is_first_fit = sorted.fitting.is_empty() && !inner.fitting.is_empty();
            if is_first_fit || (is_zip && depth == 0 && is_class()) {
                sorted = inner;
            }
        }
        sorted.refuse_ambiguity(self)?;

        let Sorted { fitting, others } = sorted;
        let bot = others.iter().find_map(|(path, node)| Some((path, node.player_path()?)));
        if let Some((path, inner)) = bot {
            let folders = path.rfind('/').map_or("", |at| &path[..=at]);
            return Err(Error::input(format!(
                "{folders}{inner} is a bot, but its path does not fit the pattern `{self}`: \
                 correct the rubric's `pattern`, or unzip the download and rename or remove that \
                 file"
            )));
        }
        let paths: Vec<_> = others.iter().map(|(path, _)| path.as_str()).collect();
        let list = text::shorten(&text::one_line(&paths.join("; ")), 600);
        if fitting.is_empty() {
            return Err(Error::input(format!("no path fits the pattern `{self}`. Found: {list}")));
        }
        let warning = (!paths.is_empty()).then(|| {
            let count = text::count(paths.len() as u64, "path");
            format!("left out {count} that the pattern `{self}` does not fit: {list}")
        });
        Ok((attempts::one_per_owner(fitting.into_iter().map(|it| it.piece).collect())?, warning))
    }

    /// Adds the `entries` of `folder` to `sorted`. `folder` is empty, or ends with a slash.
    fn sort(&self, entries: &[FileNode], folder: &str, own: &[PathBuf], sorted: &mut Sorted) {
        for entry in entries.iter().filter(|it| !it.is_one_of(own)) {
            let path = format!("{folder}{}", entry.name);
            // A symbolic link inside a student's folder could point at a classmate's work.
            let may_be_read = folder.is_empty() || entry.is_regular();
            if may_be_read && self.continues_in(&path) {
                let inner = entry.contents().unwrap_or_default();
                if !inner.is_empty() {
                    self.sort(&inner, &format!("{path}/"), own, sorted);
                    continue;
                }
            }
            let readings = self.readings(&path, entry.is_folder());
            let Some(best) = readings.first().filter(|_| may_be_read) else {
                sorted.others.push((path, entry.clone()));
                continue;
            };
            let piece = piece(best, entry);
            let other_name = readings.iter().map(Reading::student).find(|it| *it != piece.name());
            sorted.fitting.push(Fitting { path, piece, other_name });
        }
    }
}

impl Sorted {
    fn by_student(&self) -> HashMap<(&str, Option<&str>), Vec<&Fitting>> {
        let mut students = HashMap::<_, Vec<_>>::new();
        for entry in &self.fitting {
            let Student { name, id, .. } = &entry.piece.students[0];
            students.entry((name.as_str(), id.as_deref())).or_default().push(entry);
        }
        students
    }

    /// Fails if the shortest names would join what may be different students' work, as they would
    /// for `team_1_2_bot.py` and `team_2_1_bot.py` with `{student}_{attempt}_{file}`.
    fn refuse_ambiguity(&self, pattern: &Pattern) -> Result<()> {
        let doubts = self.by_student().into_iter().filter_map(|((name, _), entries)| {
            let others: Option<Vec<_>> = entries.iter().map(|it| it.other_name.as_ref()).collect();
            let others = others.filter(|all| all.iter().any(|it| *it != all[0]))?;
            Some((&entries[0].path, name, others[0]))
        });
        doubts.min().map_or(Ok(()), |(path, name, other)| {
            Err(Error::input(format!(
                "by the pattern `{pattern}`, {path} may be from {name} or from {other}: write more \
                 of the paths' fixed text into the rubric's `pattern`"
            )))
        })
    }
}

fn piece(reading: &Reading, entry: &FileNode) -> Submission {
    let name = reading.student();
    let email = name.contains('@').then(|| name.clone());
    let student = Student { email, ..Student::new(&name, reading.get(Field::Id)) };
    let part = match reading.get(Field::File) {
        None if entry.is_folder() => OwnedEntry::Wrapper(entry.clone()),
        file => OwnedEntry::File(UploadedFile::new(file.unwrap_or(&entry.name), entry.clone())),
    };
    let mut piece = Submission::new(student, [part]);
    if let Some(time) = reading.get(Field::Time) {
        piece = piece.handed_in_at(time);
    }
    match reading.get(Field::Attempt).and_then(|it| it.parse().ok()) {
        Some(number) => piece.numbered(number),
        None => piece,
    }
}
