//! Who handed in what: a folder or a zip, as a course's system or an instructor has laid it out.

mod names;
mod node;
mod opened;
mod register;
mod student;
mod submission;
mod systems;
mod unpack;
mod zip_names;

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

use reversi_arena::error::{Error, Result};
use reversi_arena::text;

use node::FileNode;
pub(crate) use opened::Opened;
pub(crate) use register::Register;
pub(crate) use student::{Student, fold_name};
pub(crate) use submission::Submission;
pub(crate) use systems::CourseSystem;

/// How many folders and zips may lie around a download.
const MAX_WRAPPERS: usize = 3;

pub(crate) struct Class {
    /// What wrote the download, if it is one.
    pub(crate) system: Option<&'static CourseSystem>,
    /// In the order of their names.
    pub(crate) submissions: Vec<Submission>,
}

impl Class {
    /// Whether a path can hold a class, and not just one file of a student's.
    pub(crate) fn may_be_at(path: &Path) -> bool {
        path.is_dir() || (path.is_file() && names::is_zip(&path.to_string_lossy()))
    }

    /// The class in a folder or a zip, without the instructor's `own` files. Any other file is a
    /// class of one.
    pub(crate) fn read(path: &Path, own: &[PathBuf], register: &Register) -> Result<Self> {
        let root = FileNode::on_disk(path)?;
        if !Self::may_be_at(path) {
            return Ok(Self { system: None, submissions: Submission::one_per_entry(vec![root]) });
        }
        let own: Vec<_> = own.iter().flat_map(|path| path.canonicalize()).collect();
        let mut entries = root.contents_with_roster(register)?;
        entries.retain(|entry| !entry.is_one_of(&own));
        if let Some(download) = Self::download(&entries, register, MAX_WRAPPERS)? {
            return Ok(download);
        }
        // Zipping a folder puts that folder into the zip.
        if let [only] = &entries[..]
            && only.is_folder()
            && path.is_file()
        {
            entries = only.contents()?;
        }
        if entries.is_empty() {
            return Err(Error::input(format!("found no submissions in {}", path.display())));
        }
        Ok(Self { system: None, submissions: Submission::one_per_entry(entries) })
    }

    /// A class of one, who handed in all that is at `path`.
    pub(crate) fn of_one(path: &Path) -> Result<Self> {
        Ok(Self { system: None, submissions: vec![Submission::at(path)?] })
    }

    /// The class, if a system wrote these entries or the only one's.
    fn download(
        entries: &[FileNode],
        register: &Register,
        wrappers: usize,
    ) -> Result<Option<Self>> {
        for system in systems::ALL {
            if let Some((mut submissions, strays)) = system.group_by_student(entries, register)? {
                submissions.extend(Submission::one_per_entry(strays));
                tell_namesakes_apart(&mut submissions);
                submissions.sort_by_cached_key(|it| it.name().to_lowercase());
                return Ok(Some(Self { system: Some(system), submissions }));
            }
        }
        match entries {
            [only] if wrappers > 0 => Self::download(
                &only.contents_with_roster(register).unwrap_or_default(),
                register,
                wrappers - 1,
            ),
            _ => Ok(None),
        }
    }

    /// Whether it is a system's download with the players of several students. One student's files
    /// may have names like a download's, but then those are data, or lie beside the player.
    pub(crate) fn is_download_of_several(&self) -> bool {
        let players = self.submissions.iter().filter(|it| it.has_player());
        let (owned, strays): (Vec<_>, Vec<_>) =
            players.map(|it| &it.students[0]).partition(|it| it.id.is_some() || it.email.is_some());
        let names: HashSet<_> = owned.iter().map(|student| &student.raw_name).collect();
        names.len() > strays.len().max(1)
    }

    pub(crate) fn students(&self) -> impl Iterator<Item = &Student> {
        self.submissions.iter().flat_map(|submission| &submission.students)
    }

    /// The submission of the student with this name or id, without any partners.
    pub(crate) fn submission_of(&self, word: &str) -> Result<Submission> {
        let find = |is_meant: &dyn Fn(&Student) -> bool| {
            self.submissions.iter().find_map(|submission| {
                let student = submission.students.iter().find(|it| is_meant(it))?;
                Some(submission.by(student))
            })
        };
        // A namesake in another download has put the id into the student's name.
        let has_id = |it: &Student| {
            it.id.as_ref().is_some_and(|id| word == id || word == format!("{} ({id})", it.name))
        };
        let found = find(&|it| it.name == word).or_else(|| find(&has_id));
        let names = self.students().map(|student| student.name.as_str());
        found.ok_or_else(|| Error::input(text::unknown("student", word, names)))
    }
}

/// Adds their ids to students who would share a row's name, or a report's.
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
