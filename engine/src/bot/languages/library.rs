//! Bots that are already compiled plugins, in any language. The stock players are of this kind.

use std::path::Path;

use reversi_arena::error::{Error, Result};

use super::language::{Language, PluginSource};
use crate::system::files;

const LIBRARY_LIMIT: usize = 1 << 30;

pub(crate) static LIBRARY: Language =
    Language::new("native", PluginSource::Built(|path, _, _| read(path)));

pub(super) fn read(path: &Path) -> Result<Vec<u8>> {
    files::read_bytes(path, LIBRARY_LIMIT).map_err(Error::bot)
}
