//! A file or a folder, on the disk or in a zip.

use std::collections::HashSet;
use std::fs::{self, File};
use std::io::{self, BufReader, Read, Write};
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use reversi::bot::languages::{self, Claim, is_script};
use reversi::system::files::{SOURCE_LIMIT, is_litter};
use reversi::system::parallel::lock;
use reversi::system::paths;
use reversi_arena::error::{Error, Result};
use reversi_arena::text;
use zip::ZipArchive;

use super::names;
use super::register::Register;
use super::zip_names::ZipListing;

/// The most that is unpacked of one submission.
pub(super) const MAX_BYTES: u64 = 128 << 20;
const MAX_ZIP_ENTRIES: u64 = 500_000;
/// What lies in more folders than this is passed over.
const MAX_DEPTH: usize = 32;
/// How many files, folders and zips are searched for a player.
const MAX_SEARCHED: usize = 200;

struct OpenZip {
    zip: Mutex<ZipArchive<BufReader<File>>>,
    /// Each file's path and index, in order of the paths.
    files: Vec<(PathBuf, usize)>,
    /// The names in it that may have been read in the wrong encoding.
    guessed: HashSet<String>,
}

#[derive(Clone)]
pub(super) struct FileNode {
    /// One part of a path, which can lead nowhere else.
    pub(super) name: String,
    place: Location,
}

#[derive(Clone)]
enum Location {
    Disk(PathBuf),
    /// With its index.
    ZippedFile(Arc<OpenZip>, usize),
    /// With its range of the archive's files, and how many parts its own path has.
    ZippedFolder(Arc<OpenZip>, Range<usize>, usize),
}

impl FileNode {
    pub(super) fn on_disk(path: &Path) -> Result<Self> {
        path.metadata().map_err(|error| Error::reading(path.display(), &error))?;
        Ok(Self::at(path.to_owned()))
    }

    fn at(path: PathBuf) -> Self {
        Self {
            name: paths::to_text(path.file_name().unwrap_or_default()),
            place: Location::Disk(path),
        }
    }

    /// Where it lies, unless it is zipped.
    pub(super) fn path(&self) -> Option<&Path> {
        if let Location::Disk(path) = &self.place { Some(path) } else { None }
    }

    pub(super) fn is_one_of(&self, canonical: &[PathBuf]) -> bool {
        self.path().is_some_and(|path| path.canonicalize().is_ok_and(|it| canonical.contains(&it)))
    }

    pub(super) fn is_folder(&self) -> bool {
        matches!(self.place, Location::ZippedFolder(..)) || self.path().is_some_and(Path::is_dir)
    }

    /// Whether it is of a kind that holds code.
    pub(super) fn may_have_code(&self) -> bool {
        self.is_folder()
            || names::is_zip(&self.name)
            || is_script(names::script_name(&self.name).as_ref())
    }

    /// Whether it is or holds a script that seems to define a player.
    pub(super) fn has_player(&self) -> bool {
        let mut nodes = vec![self.clone()];
        for searched in 0..MAX_SEARCHED {
            let Some(node) = nodes.get(searched) else { break };
            if node.defines_player() {
                return true;
            }
            let inner = node.contents().unwrap_or_default();
            nodes.extend(inner.into_iter().filter(|it| it.is_regular() && it.may_have_code()));
        }
        false
    }

    fn defines_player(&self) -> bool {
        let language = languages::of_file(names::script_name(&self.name).as_ref());
        let claim =
            language.and_then(|it| Some((it.claim?, it.code))).filter(|_| self.is_regular());
        claim.is_some_and(|(claim, code)| {
            let mut bytes = Vec::new();
            self.copy(SOURCE_LIMIT as u64, &mut bytes).is_ok()
                && claim(&code(reversi_text::decode(&bytes)), &[]) != Claim::None
        })
    }

    /// Whether its zip has its name in an encoding that could only be guessed.
    pub(super) fn has_guessed_name(&self) -> bool {
        match &self.place {
            Location::Disk(_) => false,
            Location::ZippedFile(archive, _) | Location::ZippedFolder(archive, ..) => {
                archive.guessed.contains(&self.name)
            }
        }
    }

    /// Whether it is neither a link, which could lead anywhere, nor a device or a pipe.
    pub(super) fn is_regular(&self) -> bool {
        let is_regular = |metadata: fs::Metadata| metadata.is_file() || metadata.is_dir();
        self.path().is_none_or(|path| path.symlink_metadata().is_ok_and(is_regular))
    }

    /// What a folder or a zip holds, in order and without litter.
    pub(super) fn contents(&self) -> Result<Vec<Self>> {
        self.contents_with_roster(&Register::default())
    }

    /// What a class's folder or zip holds. The students' names help to read those in a zip.
    pub(super) fn contents_with_roster(&self, register: &Register) -> Result<Vec<Self>> {
        let mut nodes = match &self.place {
            Location::Disk(path) if path.is_dir() => in_folder(path)?,
            Location::ZippedFolder(archive, files, depth) => zipped(archive, files.clone(), *depth),
            Location::Disk(path) if !path.is_file() => Vec::new(),
            _ if names::is_zip(&self.name) => (self.file().and_then(|it| in_zip(it, register)))
                .map_err(|why| Error::input(format!("cannot open {}: {why}", self.name)))?,
            _ => Vec::new(),
        };
        nodes.retain(|node| !is_litter(&node.name));
        Ok(nodes)
    }

    /// The file itself, or a nameless copy of a zipped one.
    fn file(&self) -> io::Result<File> {
        if let Some(path) = self.path() {
            return File::open(path);
        }
        let mut copy = tempfile::tempfile()?;
        self.copy(MAX_BYTES, &mut copy)?;
        Ok(copy)
    }

    /// Writes at most `limit` of a file's bytes, and returns how many that was.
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

fn in_zip(file: File, register: &Register) -> io::Result<Vec<FileNode>> {
    let mut zip = ZipArchive::new(BufReader::new(file))?;
    if zip.len() as u64 > MAX_ZIP_ENTRIES {
        let most = text::thousands(MAX_ZIP_ENTRIES);
        return Err(io::Error::other(format!("the zip holds more than {most} files")));
    }
    let ZipListing { mut files, guessed } = ZipListing::of(&mut zip, &register.names)?;
    files.retain(|(path, _)| path.iter().nth(MAX_DEPTH).is_none());
    files.sort();
    let all = 0..files.len();
    Ok(zipped(&Arc::new(OpenZip { zip: Mutex::new(zip), files, guessed }), all, 0))
}

/// The files and folders in a folder, which has this range of the files and this depth.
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
        nodes.extend(
            path.iter().nth(depth).map(|name| FileNode { name: paths::to_text(name), place }),
        );
        start += group.len();
    }
    nodes
}
