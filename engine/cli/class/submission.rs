//! A submission: the files that one student or one team handed in.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use reversi_arena::error::Result;
use reversi_arena::text;

use super::names;
use super::node::FileNode;
use super::student::Student;
use super::timestamp::Timestamp;

#[derive(Clone)]
pub(crate) struct Submission {
    /// The students who handed in the submission. There is always at least one.
    pub(crate) students: Vec<Student>,
    pub(crate) timing: Timing,
    pub(super) attempt: Attempt,
    /// A note that says which attempt this is, if the download has several.
    pub(crate) note: Option<String>,
    pub(super) parts: Vec<OwnedEntry>,
    /// The submission's path, if it is a single file or folder in an ordinary class folder on disk.
    pub(crate) path: Option<PathBuf>,
}

/// Tells one of a student's attempts from the others. Without attempts, it has the default value.
#[derive(Clone, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Attempt {
    /// A later attempt has a greater rank. The rank is `None` if the attempt's date is unreadable.
    pub(super) rank: Option<i64>,
    /// The attempt's number or time, for messages.
    pub(super) label: String,
}

/// What a download says about when a submission was handed in.
#[derive(Clone)]
pub(crate) enum Timing {
    Unknown,
    /// The course system has compared the time with its own deadline.
    Flag {
        is_late: bool,
    },
    At(Timestamp),
    /// A date in a form that [`Timestamp`] does not read.
    Unreadable(String),
}

impl Timing {
    /// Whether the course system has marked the work as late.
    pub(crate) fn is_flagged(&self) -> bool {
        matches!(self, Self::Flag { is_late: true })
    }

    /// A sort key for the files of one attempt. The attempt is as late as its latest file.
    pub(super) fn order(&self) -> i64 {
        if let Self::At(time) = self { time.seconds() } else { self.is_flagged().into() }
    }
}

/// A top-level entry of a download that belongs to a submission.
#[derive(Clone)]
pub(super) enum OwnedEntry {
    /// A folder that the course system created to hold the student's files.
    Wrapper(FileNode),
    File(UploadedFile),
}

/// A file or folder that the student uploaded.
#[derive(Clone)]
pub(super) struct UploadedFile {
    pub(super) node: FileNode,
    /// The file's name in the download, without the prefix that identifies the student.
    pub(super) name: String,
    /// The name that the file had before a browser or a course system renamed it. The student's
    /// code refers to the file by this name.
    pub(super) original_name: String,
    /// Orders uploads that have the same `original_name`: a later upload has a greater version.
    pub(super) version: (u64, u64),
}

impl UploadedFile {
    pub(super) fn new(name: &str, node: FileNode) -> Self {
        let (original_name, counter) = names::original(name);
        Self { node, name: name.to_owned(), original_name, version: (0, counter) }
    }

    /// Lists the regular files and folders directly inside a folder or a zip.
    pub(super) fn all_in(node: &FileNode) -> Result<Vec<Self>> {
        let plain = node.contents()?.into_iter().filter(FileNode::is_regular);
        Ok(plain.map(|node| Self::new(&node.name.clone(), node)).collect())
    }
}

impl Submission {
    pub(super) fn new(student: Student, parts: impl IntoIterator<Item = OwnedEntry>) -> Self {
        Self {
            students: vec![student],
            timing: Timing::Unknown,
            attempt: Attempt::default(),
            note: None,
            parts: parts.into_iter().collect(),
            path: None,
        }
    }

    /// Makes one submission from each entry. `ann.py` belongs to the student `ann`, but the name
    /// keeps its extension if there is also an `ann.js`, an `ann.py.zip` or a folder `ann`.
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

    /// Treats everything at `path` as one student's submission.
    pub(crate) fn at(path: &Path) -> Result<Self> {
        FileNode::on_disk(path).map(Self::whole)
    }

    /// As [`Self::at`], and the files are read where they are if possible, as in a class's folder.
    pub(crate) fn in_place(path: &Path) -> Result<Self> {
        Ok(Self { path: Some(path.to_owned()), ..Self::at(path)? })
    }

    /// Treats everything in `node` as the submission of a student who is named after the node.
    pub(super) fn whole(node: FileNode) -> Self {
        Self::of(&stem(&node), node)
    }

    fn of(student: &str, node: FileNode) -> Self {
        let part = if node.is_folder() {
            OwnedEntry::Wrapper(node)
        } else {
            OwnedEntry::File(UploadedFile::new(&node.name.clone(), node))
        };
        Self::new(Student::new(student, None), [part])
    }

    /// A copy of the submission that lists `student` as its only author.
    pub(super) fn by(&self, student: &Student) -> Self {
        Self { students: vec![student.clone()], ..self.clone() }
    }

    /// The submission's name in the results: the names of its students, joined by `&`.
    pub(crate) fn name(&self) -> String {
        let names: Vec<_> = self.students.iter().map(|student| student.name.as_str()).collect();
        names.join(" & ")
    }

    /// Whether any file in the submission appears to define a bot.
    pub(super) fn has_player(&self) -> bool {
        self.uploads().into_iter().flatten().any(|upload| upload.node.has_player())
    }

    /// The names of the submission's top-level files and folders, as a short list for display.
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
    if entry.is_folder() { entry.name.clone() } else { names::stem(&entry.name).to_owned() }
}
