//! A plugin that is built already, in whatever language. The stock players are of this kind.

use std::io;
use std::path::{self, Path, PathBuf};

use reversi_arena::error::{Error, Result};
use reversi_arena::text::Digest;

use super::language::{Language, PluginSource};
use crate::system::builds::{self, Build};
use crate::system::{files, tools};

const LIBRARY_LIMIT: usize = 1 << 30;

pub(crate) static LIBRARY: Language =
    Language::new("native", PluginSource::Built(|path, _| read(path)));

pub(super) fn read(path: &Path) -> Result<Vec<u8>> {
    files::read_bytes(path, LIBRARY_LIMIT).map_err(Error::bot)
}

/// The library that is kept for a source file and a `recipe`, or else a new one. `build` makes it in
/// the folder that `fill` has prepared, and beside it, as a `.d` file, the list of its sources.
pub(super) fn kept_or(
    source: &Path,
    recipe: &[u8],
    fill: impl FnOnce(&Path) -> io::Result<()>,
    build: impl FnOnce(&Path) -> Result<PathBuf>,
) -> Result<Vec<u8>> {
    let source = path::absolute(source).map_err(|it| Error::reading(source.display(), &it))?;
    let mut key = Digest::default();
    key.add(recipe);
    key.add(source.as_os_str().as_encoded_bytes());
    let products = builds::kept_or(key, || {
        let folder = tools::build_folder(fill)?;
        let library = build(folder.path())?;
        let temporary = [folder.path(), &folder.path().canonicalize().unwrap_or_default()];
        let sources = builds::listed_sources(&library.with_extension("d"), &temporary);
        let sources = sources.filter(|sources| !sources.is_empty());
        Ok(Build { products: vec![(String::new(), read(&library)?)], sources })
    })?;
    Ok(products.into_iter().flat_map(|(_, bytes)| bytes).collect())
}
