//! Copies a program or library to a temporary file, on systems that cannot run one from memory.
//!
//! Each process keeps its copies in one temporary folder, and holds a lock on a file there. A
//! process cannot delete its folder if it is killed, and Windows does not let it delete libraries
//! that it has loaded. So each process deletes the unlocked folders that earlier processes left
//! behind.

use std::env::{self, consts};
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::OnceLock;
use std::time::Duration;

use tempfile::{Builder, TempPath};

use super::files;

const PREFIX: &str = "reversi-images-";
/// Folders younger than this are never treated as abandoned, because their owner may not have taken
/// the lock yet.
const MIN_AGE: Duration = Duration::from_mins(1);

static FOLDER: OnceLock<(PathBuf, File)> = OnceLock::new();

/// A private copy of a program or library, which lets the original be rebuilt while the copy is in
/// use.
#[derive(Debug)]
pub struct Image(TempPath);

impl Image {
    /// Copies the bytes of a library.
    pub fn new(bytes: &[u8]) -> io::Result<Self> {
        Self::write(bytes, consts::DLL_SUFFIX)
    }

    /// Copies the bytes of a program.
    pub fn program(bytes: &[u8]) -> io::Result<Self> {
        Self::write(bytes, consts::EXE_SUFFIX)
    }

    fn write(bytes: &[u8], suffix: &str) -> io::Result<Self> {
        let mut builder = Builder::new();
        let mut file =
            files::private(&mut builder).prefix("reversi-").suffix(suffix).tempfile_in(folder()?)?;
        file.write_all(bytes)?;
        Ok(Self(file.into_temp_path()))
    }

    pub(crate) fn path(&self) -> PathBuf {
        self.0.to_path_buf()
    }
}

fn folder() -> io::Result<&'static Path> {
    if let Some((folder, _)) = FOLDER.get() {
        return Ok(folder);
    }
    let folder = files::private(&mut Builder::new()).prefix(PREFIX).tempdir()?;
    let lock = File::create(folder.path().join("lock"))?;
    lock.lock()?;
    let (folder, _) = FOLDER.get_or_init(|| {
        remove_abandoned();
        // SAFETY: `remove_own` takes no arguments, and does not unwind.
        unsafe { libc::atexit(remove_own) };
        (folder.keep(), lock)
    });
    Ok(folder)
}

extern "C" fn remove_own() {
    if let Some((folder, _)) = FOLDER.get() {
        let _ = fs::remove_dir_all(folder);
    }
}

fn remove_abandoned() {
    for entry in fs::read_dir(env::temp_dir()).into_iter().flatten().flatten() {
        let is_old = || Some(entry.metadata().ok()?.modified().ok()?.elapsed().ok()? > MIN_AGE);
        let is_locked =
            || File::open(entry.path().join("lock")).is_ok_and(|it| it.try_lock().is_err());
        if entry.file_name().to_string_lossy().starts_with(PREFIX)
            && is_old() == Some(true)
            && !is_locked()
        {
            let _ = fs::remove_dir_all(entry.path());
        }
    }
}
