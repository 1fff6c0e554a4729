//! [`FileNode`] reads files and folders in the same way, whether they are on disk or inside a zip.

use std::collections::HashSet;
use std::fs::{self, File};
use std::io::{self, BufReader, Read, Write};
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use reversi::bot::languages::{self, Claim, is_script};
use reversi::system::files::{self, SOURCE_LIMIT, is_litter};
use reversi::system::parallel::lock;
use reversi::system::paths;
use reversi_arena::error::{Error, Result};
use reversi_arena::text;
use zip::ZipArchive;

use super::names;
use super::student::Enrolment;
use super::zip_names::ZipListing;

/// The maximum unzipped size of one submission, in bytes.
pub(super) const MAX_BYTES: u64 = 128 << 20;
const MAX_ZIP_ENTRIES: u64 = 500_000;
/// Files that are nested in more folders than this inside a zip are ignored.
const MAX_DEPTH: usize = 32;
/// The maximum number of files, folders and zips that one search for a bot examines.
const MAX_SEARCHED: usize = 200;

struct OpenZip {
    zip: Mutex<ZipArchive<BufReader<File>>>,
    /// The path and zip index of each file, sorted by path.
    files: Vec<(PathBuf, usize)>,
    /// The file and folder names whose encoding was guessed, and which may therefore be garbled.
    guessed: HashSet<String>,
}

#[derive(Clone)]
pub(super) struct FileNode {
    /// The node's own name. It is a single path component, so it cannot point outside its folder.
    pub(super) name: String,
    place: Location,
}

#[derive(Clone)]
enum Location {
    Disk(PathBuf),
    /// A file in a zip, with the file's index in that zip.
    ZippedFile(Arc<OpenZip>, usize),
    /// A folder in a zip, with the range of [`OpenZip::files`] that the folder contains and the
    /// number of components in the folder's path.
    ZippedFolder(Arc<OpenZip>, Range<usize>, usize),
}

impl FileNode {
    pub(super) fn on_disk(path: &Path) -> Result<Self> {
        path.metadata().map_err(|error| files::unreadable(path, &error))?;
        Ok(Self::at(path.to_owned()))
    }

    fn at(path: PathBuf) -> Self {
        let name = paths::to_text(path.file_name().unwrap_or_default());
        Self { name, place: Location::Disk(path) }
    }

    /// The node's path on disk, or `None` if the node is inside a zip.
    pub(super) fn path(&self) -> Option<&Path> {
        if let Location::Disk(path) = &self.place { Some(path) } else { None }
    }

    pub(super) fn is_one_of(&self, canonical: &[PathBuf]) -> bool {
        self.path().is_some_and(|path| path.canonicalize().is_ok_and(|it| canonical.contains(&it)))
    }

    pub(super) fn is_folder(&self) -> bool {
        matches!(self.place, Location::ZippedFolder(..)) || self.path().is_some_and(Path::is_dir)
    }

    /// Whether the node is a folder, a zip or a source file. The contents are not examined.
    pub(super) fn may_have_code(&self) -> bool {
        self.is_folder()
            || names::is_zip(&self.name)
            || is_script(names::script_name(&self.name).as_ref())
    }

    /// Whether the node is, or contains, a source file that appears to define a bot.
    pub(super) fn has_player(&self) -> bool {
        self.player_path().is_some()
    }

    /// The path of the first source file that appears to define a bot. The path starts with the
    /// node's own name.
    pub(super) fn player_path(&self) -> Option<String> {
        let mut nodes = vec![(self.name.clone(), self.clone())];
        for searched in 0..MAX_SEARCHED {
            let (path, node) = nodes.get(searched)?.clone();
            if node.defines_player() {
                return Some(path);
            }
            let inner = node.contents().unwrap_or_default().into_iter();
            let inner = inner.filter(|it| it.is_regular() && it.may_have_code());
            nodes.extend(inner.map(|it| (format!("{path}/{}", it.name), it)));
        }
        None
    }

    fn defines_player(&self) -> bool {
        let language = languages::of_file(names::script_name(&self.name).as_ref());
        let claim = language.and_then(|it| Some(it.claim?(&(it.code)(self.text()?), &[])));
        claim.is_some_and(|it| it != Claim::None)
    }

    /// The start of a regular file's text, or `None` if the file cannot be read.
    pub(super) fn text(&self) -> Option<String> {
        let mut bytes = Vec::new();
        let is_read = self.is_regular() && self.copy(SOURCE_LIMIT as u64, &mut bytes).is_ok();
        is_read.then(|| reversi_text::decode(&bytes))
    }

    /// Whether the node comes from a zip in which the encoding of the node's name had to be
    /// guessed.
    pub(super) fn has_guessed_name(&self) -> bool {
        match &self.place {
            Location::Disk(_) => false,
            Location::ZippedFile(archive, _) | Location::ZippedFolder(archive, ..) => {
                archive.guessed.contains(&self.name)
            }
        }
    }

    /// Whether the node is a regular file or a folder. Symbolic links are excluded because they
    /// could point anywhere, and so are devices and pipes.
    pub(super) fn is_regular(&self) -> bool {
        let is_regular = |metadata: fs::Metadata| metadata.is_file() || metadata.is_dir();
        self.path().is_none_or(|path| path.symlink_metadata().is_ok_and(is_regular))
    }

    /// Lists the entries of a folder or a zip in sorted order, without clutter such as `__MACOSX`.
    pub(super) fn contents(&self) -> Result<Vec<Self>> {
        self.contents_with_roster(&Enrolment::default())
    }

    /// Like [`Self::contents`], but uses the enrolled students' names to work out the encoding of
    /// the file names in a zip.
    pub(super) fn contents_with_roster(&self, enrolment: &Enrolment) -> Result<Vec<Self>> {
        let mut nodes = match &self.place {
            Location::Disk(path) if path.is_dir() => in_folder(path)?,
            Location::ZippedFolder(archive, files, depth) => zipped(archive, files.clone(), *depth),
            Location::Disk(path) if !path.is_file() => Vec::new(),
            _ if names::is_zip(&self.name) => (self.file().and_then(|it| in_zip(it, enrolment)))
                .map_err(|why| Error::input(format!("cannot open {}: {why}", self.name)))?,
            _ => Vec::new(),
        };
        nodes.retain(|node| !is_litter(&node.name));
        Ok(nodes)
    }

    /// Opens the file. A file inside a zip is first extracted to an anonymous temporary file.
    fn file(&self) -> io::Result<File> {
        if let Some(path) = self.path() {
            return File::open(path);
        }
        let mut copy = tempfile::tempfile()?;
        self.copy(MAX_BYTES, &mut copy)?;
        Ok(copy)
    }

    /// Copies at most `limit` bytes of the file to `target`, and returns the number of bytes
    /// copied.
    pub(super) fn copy(&self, limit: u64, target: &mut impl Write) -> io::Result<u64> {
        match &self.place {
            Location::Disk(path) => io::copy(&mut File::open(path)?.take(limit), target),
            Location::ZippedFile(archive, index) => {
                io::copy(&mut lock(&archive.zip).by_index(*index)?.take(limit), target)
            }
            Location::ZippedFolder(..) => Err(io::ErrorKind::IsADirectory.into()),
        }
    }
}

fn in_folder(folder: &Path) -> Result<Vec<FileNode>> {
    let entries = fs::read_dir(folder).and_then(|it| it.map(|entry| Ok(entry?.path())).collect());
    let mut paths: Vec<_> = entries.map_err(|error| Error::reading(folder.display(), &error))?;
    paths.sort();
    Ok(paths.into_iter().map(FileNode::at).collect())
}

fn in_zip(file: File, enrolment: &Enrolment) -> io::Result<Vec<FileNode>> {
    let mut zip = ZipArchive::new(BufReader::new(file))?;
    if zip.len() as u64 > MAX_ZIP_ENTRIES {
        let most = text::thousands(MAX_ZIP_ENTRIES);
        return Err(io::Error::other(format!("the zip holds more than {most} files")));
    }
    let ZipListing { mut files, guessed } = ZipListing::of(&mut zip, &enrolment.names)?;
    files.retain(|(path, _)| path.iter().nth(MAX_DEPTH).is_none());
    files.sort();
    let all = 0..files.len();
    Ok(zipped(&Arc::new(OpenZip { zip: Mutex::new(zip), files, guessed }), all, 0))
}

/// Lists the entries of a folder in a zip. `files` is the range of the zip's files that the folder
/// contains, and `depth` is the number of components in the folder's path.
fn zipped(archive: &Arc<OpenZip>, files: Range<usize>, depth: usize) -> Vec<FileNode> {
    let (mut nodes, mut start) = (Vec::new(), files.start);
    for group in
        archive.files[files].chunk_by(|a, b| a.0.iter().nth(depth) == b.0.iter().nth(depth))
    {
        let (path, index) = &group[group.len() - 1];
        let place = match path.iter().nth(depth + 1) {
            Some(_) => {
                Location::ZippedFolder(archive.clone(), start..start + group.len(), depth + 1)
            }
            None => Location::ZippedFile(archive.clone(), *index),
        };
        let name = path.iter().nth(depth).map(paths::to_text);
        nodes.extend(name.map(|name| FileNode { name, place }));
        start += group.len();
    }
    nodes
}
