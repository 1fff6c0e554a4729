//! The scratch folder: a sandboxed worker's working directory, and the only place where it can
//! write.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::io;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use reversi_arena::player::Fault;
use tempfile::TempDir;
use walkdir::{DirEntry, WalkDir};

use crate::disk::DiskWatch;
use crate::os::files::symlink;

/// The maximum total size of the files in a bot's scratch folder, in bytes.
pub const SCRATCH_BYTES: u64 = 256 << 20;
/// The maximum number of files and folders that a bot may create in its scratch folder.
const SCRATCH_ENTRIES: usize = 10_000;

/// The modification time that marks a scratch folder as unchanged. Adding or removing an entry
/// updates a folder's time, and the sandbox does not let a bot set the time back.
const CLEAN: SystemTime = SystemTime::UNIX_EPOCH;

#[derive(Debug)]
pub(crate) struct Scratch {
    _holder: TempDir,
    path: PathBuf,
    /// The contents that the folder must have at the start of each game.
    baseline: BTreeMap<PathBuf, EntryContent>,
    /// Whether the baseline contains only symlinks. If so, the folder's modification time reveals
    /// any change, because a symlink cannot be edited in place.
    has_only_links: bool,
    pub(crate) disk: DiskWatch,
}

#[derive(Debug, PartialEq, Eq)]
enum EntryContent {
    Folder,
    /// A regular file, with a hash of its contents.
    File(u64),
    /// A symlink, with its target.
    Link(PathBuf),
    /// A pipe, a socket or an unreadable file.
    Other,
}

impl Scratch {
    /// Creates a scratch folder that has a symlink to each path in `beside`. Its parent folder gets
    /// a symlink to each path in `above`. If two paths have the same file name, the first is used.
    pub(crate) fn new(beside: &[PathBuf], above: &[PathBuf]) -> io::Result<Self> {
        let disk = DiskWatch::begin();
        let holder = TempDir::with_prefix("reversi-scratch-")?;
        let path = holder.path().join(".scratch");
        fs::create_dir(&path)?;
        link_all(above, holder.path())?;
        let baseline = link_all(beside, &path)?;
        let scratch = Self { _holder: holder, path, baseline, has_only_links: true, disk };
        scratch.mark_clean()?;
        Ok(scratch)
    }

    pub(crate) fn path(&self) -> &Path {
        &self.path
    }

    /// If `path`, as given by the bot, names something directly inside the scratch folder, returns
    /// that entry's path in the folder.
    pub(crate) fn entry_at(&self, path: &Path) -> Option<PathBuf> {
        let is_here = path.parent()?.canonicalize().ok()? == self.path.canonicalize().ok()?;
        is_here.then_some(self.path.join(path.file_name()?))
    }

    /// If `path` is a symlink to one of the bot's `own` files, replaces the symlink with a copy
    /// that the bot can write to. The bot may be changing the folder at the same time, so symlinks
    /// in the folder are never followed.
    pub(crate) fn make_writable(&self, path: &Path, own: impl Fn(&Path) -> bool) -> io::Result<()> {
        let Some(link) = self.entry_at(path) else { return Ok(()) };
        let target = fs::read_link(&link)?;
        if own(&target) && target.symlink_metadata()?.is_file() {
            let mut original = File::open(target)?;
            fs::remove_file(&link)?;
            io::copy(&mut original, &mut File::create_new(link)?)?;
        }
        Ok(())
    }

    /// Records the folder's current contents as the baseline, which is restored after each game.
    pub(crate) fn set_baseline(&mut self) -> io::Result<()> {
        if self.is_clean() {
            return Ok(());
        }
        let describe = |entry: DirEntry| Ok((entry.path().to_owned(), EntryContent::of(&entry)?));
        self.baseline =
            self.walk().into_iter().flatten().map(describe).collect::<io::Result<_>>()?;
        self.has_only_links = self.baseline.values().all(|it| matches!(it, EntryContent::Link(_)));
        self.mark_clean()
    }

    /// Deletes the files that a game added, and returns whether the folder matches the baseline
    /// again. Returns false if the game changed or deleted a file that is part of the baseline.
    pub(crate) fn restore(&self) -> bool {
        self.is_clean() || self.remove_additions().unwrap_or(false)
    }

    fn remove_additions(&self) -> io::Result<bool> {
        DiskWatch::before_freeing(self.path());
        let (mut entries, mut unchanged) = (self.walk().into_iter(), 0);
        while let Some(entry) = entries.next().transpose()? {
            match self.baseline.get(entry.path()) {
                Some(content) if *content == EntryContent::of(&entry)? => unchanged += 1,
                Some(_) => return Ok(false),
                None if entry.file_type().is_dir() => {
                    entries.skip_current_dir();
                    fs::remove_dir_all(entry.path())?;
                }
                None => fs::remove_file(entry.path())?,
            }
        }
        self.mark_clean()?;
        Ok(unchanged == self.baseline.len())
    }

    /// Fails if the scratch folder has too many files, or if their total size is too large.
    pub(crate) fn check_size(&self) -> Result<(), Fault> {
        if self.is_clean() {
            return Ok(());
        }
        let is_ours =
            |entry: &DirEntry| entry.path_is_symlink() && self.baseline.contains_key(entry.path());
        check_total(self.walk().into_iter().flatten().filter(|entry| !is_ours(entry)))
    }

    fn walk(&self) -> WalkDir {
        WalkDir::new(self.path()).min_depth(1)
    }

    fn is_clean(&self) -> bool {
        let modified = || self.path().metadata().and_then(|metadata| metadata.modified());
        self.has_only_links && modified().is_ok_and(|time| time == CLEAN)
    }

    fn mark_clean(&self) -> io::Result<()> {
        File::open(self.path())?.set_modified(CLEAN)
    }
}

fn link_all(targets: &[PathBuf], folder: &Path) -> io::Result<BTreeMap<PathBuf, EntryContent>> {
    let mut links = BTreeMap::new();
    for target in targets {
        let link = folder.join(target.file_name().unwrap_or_default());
        match symlink(target, &link) {
            Ok(()) => drop(links.insert(link, EntryContent::Link(target.clone()))),
            Err(error) if error.kind() == io::ErrorKind::AlreadyExists => {}
            Err(error) => return Err(error),
        }
    }
    Ok(links)
}

impl Drop for Scratch {
    fn drop(&mut self) {
        DiskWatch::before_freeing(self.path());
    }
}

/// Fails if `folder` holds more than a scratch folder may.
pub(crate) fn check_size_of(folder: &Path) -> Result<(), Fault> {
    check_total(WalkDir::new(folder).min_depth(1).into_iter().flatten())
}

fn check_total(entries: impl Iterator<Item = DirEntry>) -> Result<(), Fault> {
    let size = |entry: DirEntry| entry.metadata().map_or(0, |metadata| metadata.len());
    let sizes: Vec<_> = entries.take(SCRATCH_ENTRIES + 1).map(size).collect();
    let limit = if sizes.len() > SCRATCH_ENTRIES {
        format!("{SCRATCH_ENTRIES} files")
    } else if sizes.iter().sum::<u64>() > SCRATCH_BYTES {
        format!("{} MiB", SCRATCH_BYTES >> 20)
    } else {
        return Ok(());
    };
    Err(Fault::crash(format!("it wrote more than {limit} to its scratch folder")))
}

impl EntryContent {
    fn of(entry: &DirEntry) -> io::Result<Self> {
        Ok(match entry.file_type() {
            kind if kind.is_dir() => Self::Folder,
            kind if kind.is_symlink() => Self::Link(fs::read_link(entry.path())?),
            // An unreadable file needs no hash, because the bot cannot read it either.
            kind if kind.is_file() => {
                let hasher = BuildHasherDefault::<DefaultHasher>::new();
                fs::read(entry.path())
                    .map_or(Self::Other, |bytes| Self::File(hasher.hash_one(bytes)))
            }
            _ => Self::Other,
        })
    }
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    /// A scratch folder with one symlink, and with a file that the bot wrote in a subfolder while
    /// loading.
    fn after_loading() -> Scratch {
        let mut scratch = Scratch::new(&["/somewhere/weights".into()], &[]).unwrap();
        fs::create_dir(scratch.path().join("cache")).unwrap();
        fs::write(scratch.path().join("cache/table"), "1234").unwrap();
        scratch.set_baseline().unwrap();
        scratch
    }

    fn names(scratch: &Scratch) -> Vec<String> {
        let entries = scratch.walk().sort_by_file_name().into_iter();
        entries.map(|entry| entry.unwrap().file_name().display().to_string()).collect()
    }

    #[test]
    fn what_a_game_adds_is_removed_and_what_loading_left_stays() {
        let scratch = after_loading();
        fs::create_dir_all(scratch.path().join("notes/deep")).unwrap();
        fs::write(scratch.path().join("cache/extra"), "").unwrap();
        assert!(scratch.restore());
        assert_eq!(names(&scratch), ["cache", "table", "weights"]);
    }

    #[test]
    fn a_link_that_a_game_makes_is_removed_without_following_it() {
        let (scratch, outside) = (after_loading(), TempDir::new().unwrap());
        fs::write(outside.path().join("precious"), "").unwrap();
        symlink(outside.path(), scratch.path().join("way-out")).unwrap();
        assert!(scratch.restore());
        assert!(outside.path().join("precious").exists());
    }

    #[test]
    fn a_game_that_changes_what_loading_left_cannot_be_undone() {
        let changes: [fn(&Path) -> io::Result<()>; 3] = [
            |folder| fs::write(folder.join("cache/table"), "4321"),
            |folder| fs::remove_file(folder.join("cache/table")),
            |folder| fs::remove_file(folder.join("weights")),
        ];
        for change in changes {
            let scratch = after_loading();
            change(scratch.path()).unwrap();
            assert!(!scratch.restore());
        }
    }

    #[test]
    fn the_size_limit_is_for_all_files_together() {
        let scratch = Scratch::new(&[], &[]).unwrap();
        let make = |name| File::create(scratch.path().join(name)).unwrap().set_len(150 << 20);
        make("one").unwrap();
        assert!(scratch.check_size().is_ok());
        make("two").unwrap();
        assert!(scratch.check_size().unwrap_err().to_string().contains("more than 256 MiB"));
    }
}
