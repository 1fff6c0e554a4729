//! Writing a file whole or not at all.

use std::fs::{self, Permissions};
use std::io::{self, Write};
use std::os::unix::fs::PermissionsExt;
use std::path::{self, Path};

use crate::{Error, Result};

/// Writes a file. If that fails, as on a full disk, an earlier one stays as it was.
pub(crate) fn write_whole(path: &Path, contents: impl AsRef<[u8]>) -> Result<()> {
    replace(path, contents.as_ref()).map_err(|error| Error::writing(path, &error))
}

fn replace(path: &Path, contents: &[u8]) -> io::Result<()> {
    let earlier = path.metadata().ok();
    // A pipe or a device has nothing to lose, and must stay what it is.
    if earlier.as_ref().is_some_and(|it| !it.is_file()) {
        return fs::write(path, contents);
    }
    if earlier.as_ref().is_some_and(|it| it.permissions().readonly()) {
        return Err(io::ErrorKind::PermissionDenied.into());
    }
    // Through a link, it is the file at its end that is replaced.
    let path = path.canonicalize().or_else(|_| path::absolute(path))?;
    let draft = tempfile::Builder::new()
        .permissions(Permissions::from_mode(0o666))
        .tempfile_in(path.parent().unwrap_or(&path))?;
    let mut file = draft.as_file();
    if let Some(earlier) = earlier {
        file.set_permissions(earlier.permissions())?;
    }
    file.write_all(contents)?;
    file.sync_data()?;
    draft.persist(path).map(drop).map_err(|failure| failure.error)
}
