//! Writes output files safely: a failed write never destroys an earlier file, and an input is never
//! overwritten.

use std::fs::{File, Metadata};
use std::io::{self, Seek, Write};
use std::path::{self, Path};

use reversi_arena::error::{Error, Result};
use reversi_host::os::files;

/// Fails if `path` is not a file in an existing folder, or if it is one of the run's `inputs`.
pub fn check(path: &Path, inputs: impl IntoIterator<Item: AsRef<Path>>) -> Result<()> {
    let (name, own) = (path.display(), path.canonicalize().ok());
    if own.is_some() && inputs.into_iter().any(|input| input.as_ref().canonicalize().ok() == own) {
        return Err(Error::input(format!(
            "the output would overwrite {name}, which this command reads: choose another name"
        )));
    }
    if path.is_dir() || !Path::new(".").join(path).parent().is_some_and(Path::is_dir) {
        return Err(Error::input(format!(
            "cannot write {name}: give the name of a file in a folder that exists"
        )));
    }
    Ok(())
}

/// Fails if the operating system reserves this file name, as Windows does with `NUL` and `CON`.
pub fn check_name(path: &Path) -> Result<()> {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    if files::is_allowed(&name) {
        return Ok(());
    }
    Err(Error::input(format!("this system does not allow the file name {name}")))
}

/// Writes a file atomically. If writing fails, as on a full disk, any earlier file at that path
/// stays unchanged.
pub fn write_atomic(path: &Path, contents: impl AsRef<[u8]>) -> Result<()> {
    stream_atomic(path, |file| file.write_all(contents.as_ref()))
}

/// As [`write_atomic`], for contents that `write` produces bit by bit. If `write` fails with an
/// [`Error`] inside its `io::Error`, that error is returned.
pub fn stream_atomic(path: &Path, write: impl FnOnce(&mut File) -> io::Result<()>) -> Result<()> {
    let earlier = path.metadata().ok();
    // A pipe, a terminal or a device must be written to directly, and not replaced by a new file.
    let written = if files::is_stream(path) || earlier.as_ref().is_some_and(|it| !it.is_file()) {
        File::options().append(true).open(path).and_then(|mut file| write(&mut file))
    } else {
        check_name(path)?;
        replace(path, write, earlier)
    };
    written.map_err(|error| {
        error.downcast().unwrap_or_else(|error| Error::writing(path.display(), &error))
    })
}

fn replace(
    path: &Path,
    write: impl FnOnce(&mut File) -> io::Result<()>,
    earlier: Option<Metadata>,
) -> io::Result<()> {
    if earlier.is_some() {
        // Check that the existing file is writable, because renaming over it would ignore its
        // permissions.
        File::options().append(true).open(path)?;
    }
    // If the path is a symbolic link, replace the link's target and keep the link.
    let path = path.canonicalize().or_else(|_| path::absolute(path))?;
    let draft =
        files::ordinary(&mut tempfile::Builder::new()).tempfile_in(path.parent().unwrap_or(&path));
    let mut draft = match draft {
        // The folder is read-only, but the file itself may be writable. So make the contents
        // elsewhere, and copy them into the file.
        Err(error) if error.kind() == io::ErrorKind::PermissionDenied => {
            let mut draft = tempfile::tempfile()?;
            write(&mut draft)?;
            draft.rewind()?;
            return io::copy(&mut draft, &mut File::create(path)?).map(drop);
        }
        draft => draft?,
    };
    let file = draft.as_file_mut();
    if let Some(earlier) = earlier {
        files::inherit(file, &earlier)?;
    }
    write(file)?;
    file.sync_data()?;
    draft.persist(path).map(drop).map_err(|failure| failure.error)
}
