//! Checking a file that is to be written, before any work is done.

use std::path::Path;

use crate::{Error, Result};

/// Refuses a path that cannot be written, or that is one of the `inputs`.
pub(super) fn check(path: &Path, inputs: impl IntoIterator<Item: AsRef<Path>>) -> Result<()> {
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
