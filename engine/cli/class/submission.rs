//! What one student, or one team, handed in.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use reversi_arena::error::Result;
use reversi_arena::text;

use super::names;
use super::node::FileNode;
use super::student::Student;

#[derive(Clone)]
pub(crate) struct Submission {
    /// At least one.
    pub(crate) students: Vec<Student>,
    pub(crate) is_late: bool,
    pub(super) parts: Vec<OwnedEntry>,
    /// Where it lies, if it is one file or folder that an instructor has put on the disk.
    pub(crate) path: Option<PathBuf>,
}

/// An entry of a download.
#[derive(Clone)]
pub(super) enum OwnedEntry {
    /// A folder that the system has made around the student's files.
    Wrapper(FileNode),
    File(UploadedFile),
}

/// A file or folder of the student's.
#[derive(Clone)]
pub(super) struct UploadedFile {
    pub(super) node: FileNode,
    /// Its name in the download, without what says whose it is.
    pub(super) name: String,
    /// What the student's code would call it.
    pub(super) original_name: String,
    /// Of two with the same `own_name`, the later has the greater.
    pub(super) version: (u64, u64),
}

impl UploadedFile {
    pub(super) fn new(name: &str, node: FileNode) -> Self {
        let (original_name, counter) = names::original(name);
        Self { node, name: name.to_owned(), original_name, version: (0, counter) }
    }

    /// Those that a folder or a zip holds.
    pub(super) fn all_in(node: &FileNode) -> Result<Vec<Self>> {
        let plain = node.contents()?.into_iter().filter(FileNode::is_regular);
        Ok(plain.map(|node| Self::new(&node.name.clone(), node)).collect())
    }
}

impl Submission {
    pub(super) fn new(student: Student, part: OwnedEntry) -> Self {
        Self { students: vec![student], is_late: false, parts: vec![part], path: None }
    }

    /// One for each entry. `ann.py` is Ann's, unless there is also an `ann.js`, an `ann.py.zip` or a
    /// folder `ann`.
    pub(super) fn one_per_entry(entries: Vec<FileNode>) -> Vec<Self> {
        let mut claims = HashMap::<_, Vec<_>>::new();
        for (index, entry) in entries.iter().enumerate() {
            for name in [stem(entry), entry.name.clone()] {
                claims.entry(name).or_default().push(index);
            }
        }
        let submission = |(index, entry): (usize, FileNode)| {
            let is_unique = claims[&stem(&entry)].iter().all(|&other| other == index);
            let name = if is_unique { stem(&entry) } else { entry.name.clone() };
            Self { path: entry.path().map(Path::to_owned), ..Self::of(&name, entry) }
        };
        entries.into_iter().enumerate().map(submission).collect()
    }

    /// All that is at a path, as one student's.
    pub(crate) fn at(path: &Path) -> Result<Self> {
        FileNode::on_disk(path).map(Self::whole)
    }

    /// A file or folder as a system has left it.
    pub(super) fn whole(node: FileNode) -> Self {
        Self::of(&stem(&node), node)
    }

    fn of(student: &str, node: FileNode) -> Self {
        let part = if node.is_folder() {
            OwnedEntry::Wrapper(node)
        } else {
            OwnedEntry::File(UploadedFile::new(&node.name.clone(), node))
        };
        Self::new(Student::new(student, None), part)
    }

    /// The same work, as this one student's.
    pub(super) fn by(&self, student: &Student) -> Self {
        Self { students: vec![student.clone()], ..self.clone() }
    }

    /// Its name in results.
    pub(crate) fn name(&self) -> String {
        let names: Vec<_> = self.students.iter().map(|student| student.name.as_str()).collect();
        names.join(" & ")
    }

    /// Whether any of its files seems to define a player.
    pub(super) fn has_player(&self) -> bool {
        self.uploads().into_iter().flatten().any(|upload| upload.node.has_player())
    }

    /// The names of its files and folders.
    pub(crate) fn file_names(&self) -> String {
        let names = match &self.parts[..] {
            [OwnedEntry::Wrapper(folder)] if self.path.is_some() => vec![folder.name.clone()],
            _ => self.uploads().into_iter().flatten().map(|upload| upload.name).collect(),
        };
        text::shorten(&names.join(", "), 300)
    }

    pub(super) fn uploads(&self) -> Result<Vec<UploadedFile>> {
        let mut uploads = Vec::new();
        for part in &self.parts {
            match part {
                OwnedEntry::File(upload) => uploads.push(upload.clone()),
                OwnedEntry::Wrapper(folder) => uploads.extend(UploadedFile::all_in(folder)?),
            }
        }
        Ok(uploads)
    }
}

fn stem(entry: &FileNode) -> String {
    match names::script_name(&entry.name).rsplit_once('.') {
        Some((stem, _)) if !entry.is_folder() && !stem.is_empty() => stem.to_owned(),
        _ => entry.name.clone(),
    }
}
