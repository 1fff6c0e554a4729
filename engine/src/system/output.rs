//! Writing files, so that nothing is lost.

use std::fs::{self, File, Metadata};
use std::io::{self, Write};
use std::path::{self, Path};

use reversi_arena::error::{Error, Result};
use reversi_host::os::files;

/// Refuses a path that cannot be written, or that is one of the `inputs`.
pub fn check(path: &Path, inputs: impl IntoIterator<Item: AsRef<Path>>) -> Result<()> {
    let (name, own) = (path.display(), path.canonicalize().ok());
    if own.is_some() && inputs.into_iter().any(|input| input.as_ref().canonicalize().ok() == own) {
        return Err(Error::input(format!(
            "{name} is being read, and the output would overwrite it"
        )));
    }
    if path.is_dir() || !Path::new(".").join(path).parent().is_some_and(Path::is_dir) {
        return Err(Error::input(format!(
            "cannot write {name}: it is not a file in a folder that exists"
        )));
    }
    Ok(())
}

/// Refuses a name that this system keeps for itself.
pub fn check_name(path: &Path) -> Result<()> {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    if files::is_allowed(&name) {
        return Ok(());
    }
    Err(Error::input(format!("this system allows no file to be called {name}")))
}

/// Writes a file. If that fails, as on a full disk, an earlier one stays as it was.
pub fn write_whole(path: &Path, contents: impl AsRef<[u8]>) -> Result<()> {
    let contents = contents.as_ref();
    let earlier = path.metadata().ok();
    // These have nothing to replace, and must stay what they are.
    let written = if files::is_stream(path) || earlier.as_ref().is_some_and(|it| !it.is_file()) {
        File::options().append(true).open(path).and_then(|mut it| it.write_all(contents))
    } else {
        check_name(path)?;
        replace(path, contents, earlier)
    };
    written.map_err(|error| Error::writing(path.display(), &error))
}

fn replace(path: &Path, contents: &[u8], earlier: Option<Metadata>) -> io::Result<()> {
    if earlier.is_some() {
        // Renaming would get past a file that is not to be written.
        File::options().append(true).open(path)?;
    }
    // Through a link, it is the file at its end that is replaced.
    let path = path.canonicalize().or_else(|_| path::absolute(path))?;
    let draft =
        files::ordinary(&mut tempfile::Builder::new()).tempfile_in(path.parent().unwrap_or(&path));
    let draft = match draft {
        // The folder is not ours to write, although the file may be.
        Err(error) if error.kind() == io::ErrorKind::PermissionDenied => {
            return fs::write(path, contents);
        }
        draft => draft?,
    };
    let mut file = draft.as_file();
    if let Some(earlier) = earlier {
        files::inherit(file, &earlier)?;
    }
    file.write_all(contents)?;
    file.sync_data()?;
    draft.persist(path).map(drop).map_err(|failure| failure.error)
}
