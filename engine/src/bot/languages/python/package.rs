//! Finds the modules that a Python bot imports from its enclosing package, or that its course keeps
//! in the folders around the bot.

use std::collections::{BTreeSet, HashSet};
use std::path::{Component, Path, PathBuf};

use walkdir::{DirEntry, WalkDir};

use super::outline::Outline;
use crate::bot::languages::language::PrepareContext;
use crate::system::files::{self, SOURCE_LIMIT};

const INIT_FILE: &str = "__init__.py";

/// Returns the depth of a bot's package in folders, counting the bot's own folder, and the modules
/// that the bot gets from that package.
///
/// The bot gets its convention's `helpers`, and the modules that those import. The bot's own
/// imports count only if its folder has an `__init__.py`. Otherwise any file could gain access to
/// files in the folders above it just by importing them.
pub(super) fn around(
    (file, outline): (&Path, Outline),
    helpers: Option<&[PathBuf]>,
    least: usize,
    context: &PrepareContext,
) -> (usize, Vec<PathBuf>) {
    let least = least.max(outline.import_dots);
    if helpers.is_none() && least == 0 {
        return (0, Vec::new());
    }

    let is_another_bots = |path: &Path| context.private.contains(path) && !file.starts_with(path);
    let is_marked = |folder: &&Path| {
        folder.join(INIT_FILE).is_file() && !is_another_bots(&folder.join(INIT_FILE))
    };
    let marked = file.ancestors().skip(1).take_while(is_marked).count();
    let helpers = helpers.unwrap_or_default();
    let ups =
        helpers.iter().map(|it| it.components().filter(|it| *it == Component::ParentDir).count());
    let for_helpers = 1 + ups.max().unwrap_or(0);
    let depth = least.max(1 + marked).max(for_helpers).min(file.ancestors().count() - 1);
    let (mut names, reach) = if marked > 0 && !context.has_folder {
        (outline.imported, for_helpers.max(1 + marked))
    } else {
        (HashSet::new(), for_helpers)
    };
    let top = file.ancestors().nth(reach).unwrap_or(file);

    let helpers = helpers.iter().filter_map(|it| plain_file(file.parent()?, it));
    let mut unread: Vec<_> = helpers.filter(|it| !it.ancestors().any(is_another_bots)).collect();
    let mut found = BTreeSet::new();
    loop {
        let sources = unread.iter().flat_map(|path| files::read_text(path, SOURCE_LIMIT));
        names.extend(sources.flat_map(|source| Outline::of(&source).imported));
        found.extend(unread);
        let is_wanted = |entry: &DirEntry| {
            let (path, stem) = (entry.path(), entry.path().file_stem().unwrap_or_default());
            let is_named = stem.to_str().is_some_and(|it| names.contains(it) || it == "__init__");
            let is_on_the_way =
                file.starts_with(path) || found.iter().any(|it| it.starts_with(path));
            (is_named || is_on_the_way) && path != file && !is_another_bots(path)
        };
        let entries = WalkDir::new(top).into_iter().filter_entry(is_wanted).flatten();
        let modules = entries.filter(|it| it.file_type().is_file()).map(DirEntry::into_path);
        let modules = modules.filter(|it| it.extension().is_some_and(|it| it == "py"));
        unread = modules.filter(|it| !found.contains(it)).collect();
        if unread.is_empty() {
            return (depth, found.into_iter().collect());
        }
    }
}

/// Resolves `path` from a canonical `folder` to a file. Returns `None` if the path passes through a
/// symbolic link, which could point anywhere.
fn plain_file(folder: &Path, path: &Path) -> Option<PathBuf> {
    let mut direct = folder.to_owned();
    for part in path.components() {
        if part == Component::ParentDir {
            direct.pop();
        } else {
            direct.push(part);
        }
    }
    direct.canonicalize().ok().filter(|real| *real == direct && real.is_file())
}
