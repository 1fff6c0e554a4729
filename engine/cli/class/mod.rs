//! Reads a class's submissions from a folder or a zip, and works out which student handed in each
//! file. The layout is either a course system's (see [`systems`]), or the one that the instructor's
//! [`Pattern`] describes, or one file or folder per student.

mod attempts;
mod harness;
mod kit;
mod misnamed;
mod names;
mod node;
mod opened;
mod pattern;
mod shared_options;
mod student;
mod submission;
mod systems;
#[cfg(test)]
mod tests;
mod timestamp;
mod unknown_layout;
mod unpack;
mod zip_names;

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

use reversi_arena::error::{Error, Result};
use reversi_arena::text;

pub(crate) use harness::Harness;
pub(crate) use kit::Kit;
use node::FileNode;
pub(crate) use opened::Opened;
pub(crate) use pattern::Pattern;
pub(crate) use shared_options::check_shared_options;
pub(crate) use student::{Enrolment, Student, fold_name};
use submission::OwnedEntry;
pub(crate) use submission::{Submission, Timing};
pub(crate) use systems::CourseSystem;
pub(crate) use timestamp::Timestamp;

/// The maximum number of folders and zips that may be wrapped around a course system's download.
const MAX_WRAPPERS: usize = 3;

/// The submissions of all the students in one download or folder.
pub(crate) struct Class {
    /// The course system that made the download, or `None` for an ordinary folder or zip.
    pub(crate) system: Option<&'static CourseSystem>,
    /// The submissions, sorted by name.
    pub(crate) submissions: Vec<Submission>,
    /// A warning that lists the entries that were left out because they do not fit the pattern.
    pub(crate) warning: Option<String>,
}

impl Class {
    /// A class that comes from no course system.
    pub(crate) fn plain(submissions: Vec<Submission>) -> Self {
        Self { system: None, submissions, warning: None }
    }

    fn from_system(system: &'static CourseSystem, mut submissions: Vec<Submission>) -> Self {
        tell_namesakes_apart(&mut submissions);
        submissions.sort_by_cached_key(|it| it.name().to_lowercase());
        Self { system: Some(system), submissions, warning: None }
    }

    /// Whether `path` is a folder or a zip, and so could hold a whole class's submissions.
    pub(crate) fn may_be_at(path: &Path) -> bool {
        path.is_dir() || (path.is_file() && names::is_zip(&path.to_string_lossy()))
    }

    /// Reads the submissions in a folder or a zip, leaving out the instructor's `own` files. If
    /// `path` is any other kind of file, that file is the only submission. A `pattern` takes the
    /// place of every layout that would otherwise be recognised.
    pub(crate) fn read(
        path: &Path,
        own: &[PathBuf],
        enrolment: &Enrolment,
        pattern: Option<&Pattern>,
    ) -> Result<Self> {
        let root = FileNode::on_disk(path)?;
        if !Self::may_be_at(path) {
            return Ok(Self::plain(Submission::one_per_entry(vec![root])));
        }
        let own: Vec<_> = own.iter().flat_map(|path| path.canonicalize()).collect();
        let mut entries = root.contents_with_roster(enrolment)?;
        entries.retain(|entry| !entry.is_one_of(&own));
        if let Some(pattern) = pattern.filter(|_| !entries.is_empty()) {
            let read = pattern.read(entries, &own, path.is_file());
            let (submissions, warning) = read.map_err(|error| error.at(path.display()))?;
            return Ok(Self { warning, ..Self::from_system(&pattern::ANY_SYSTEM, submissions) });
        }
        if let Some(download) = Self::download(&entries, enrolment, MAX_WRAPPERS)? {
            return Ok(download);
        }
        // A zipped class folder has that folder as its only entry, so look inside the folder.
        if let [only] = &entries[..]
            && only.is_folder()
            && path.is_file()
        {
            entries = only.contents()?;
        }
        if entries.is_empty() {
            return Err(Error::input(format!("found no submissions in {}", path.display())));
        }
        unknown_layout::refuse(&entries).map_err(|error| error.at(path.display()))?;
        Ok(Self::plain(Submission::one_per_entry(entries)))
    }

    /// Reads `entries` as a course system's download, or returns `None` if no system's layout fits.
    /// If there is only one entry, looks inside that entry, up to `depth` levels deep.
    fn download(entries: &[FileNode], enrolment: &Enrolment, depth: usize) -> Result<Option<Self>> {
        for system in systems::ALL {
            if let Some((mut submissions, strays)) = system.group_by_student(entries, enrolment)? {
                submissions.extend(Submission::one_per_entry(strays));
                return Ok(Some(Self::from_system(system, submissions)));
            }
        }
        let ([only], 1..) = (entries, depth) else { return Ok(None) };
        let inner = only.contents_with_roster(enrolment).unwrap_or_default();
        Self::download(&inner, enrolment, depth - 1)
    }

    /// Whether this is a course system's download that holds the bots of several students.
    ///
    /// A single student's data files may happen to have names like those in a download. So the
    /// students with bots must outnumber the bots that have no known owner.
    pub(crate) fn is_download_of_several(&self) -> bool {
        let players = self.submissions.iter().filter(|it| it.has_player());
        let (owned, strays): (Vec<_>, Vec<_>) =
            players.map(|it| &it.students[0]).partition(|it| it.id.is_some() || it.email.is_some());
        let names: HashSet<_> = owned.iter().map(|student| &student.raw_name).collect();
        names.len() > strays.len().max(1)
    }

    /// The names of the top-level files and folders of a class that comes from no course system.
    pub(crate) fn entry_names(&self) -> Vec<String> {
        let parts = self.submissions.iter().flat_map(|submission| &submission.parts);
        let name = |part: &OwnedEntry| match part {
            OwnedEntry::Wrapper(folder) => folder.name.clone(),
            OwnedEntry::File(upload) => upload.name.clone(),
        };
        parts.map(name).collect()
    }

    pub(crate) fn students(&self) -> impl Iterator<Item = &Student> {
        self.submissions.iter().flat_map(|submission| &submission.students)
    }

    /// Finds the submission of the student whose name or id is `word`. Any team-mates are left out
    /// of the result.
    pub(crate) fn submission_of(&self, word: &str) -> Result<Submission> {
        let find = |is_meant: &dyn Fn(&Student) -> bool| {
            self.submissions.iter().find_map(|submission| {
                let student = submission.students.iter().find(|it| is_meant(it))?;
                Some(submission.by(student))
            })
        };
        // Also accept "NAME (ID)", the name that an earlier run's output uses for a student who
        // shares a name with a student in another download.
        let has_id = |it: &Student| {
            it.id.as_ref().is_some_and(|id| word == id || word == format!("{} ({id})", it.name))
        };
        let found = find(&|it| it.name == word).or_else(|| find(&has_id));
        let names = self.students().map(|student| student.name.as_str());
        found.ok_or_else(|| Error::input(text::unknown("student", word, names)))
    }
}

/// Appends the id to the name of each student who shares a name with a classmate, so that every
/// student gets a separate result row and feedback file.
fn tell_namesakes_apart(submissions: &mut [Submission]) {
    let mut namesakes = HashMap::<_, Vec<_>>::new();
    for student in submissions.iter_mut().flat_map(|submission| &mut submission.students) {
        namesakes.entry(fold_name(&student.name)).or_default().push(student);
    }
    for students in namesakes.into_values().filter(|students| students.len() > 1) {
        let ids: Vec<_> = students.iter().map(|student| student.id.clone()).collect();
        for (index, student) in students.into_iter().enumerate() {
            let own = ids[index].clone().filter(|_| !ids[..index].contains(&ids[index]));
            student.name =
                format!("{} ({})", student.name, own.unwrap_or(format!("#{}", index + 1)));
        }
    }
}
