//! Finds the modules that a Python bot imports from its enclosing package, or that its course keeps
//! in the folders around the bot.

use std::collections::{BTreeSet, HashSet};
use std::path::{Component, Path, PathBuf};

use reversi_arena::text;
use walkdir::{DirEntry, WalkDir};

use crate::bot::languages::language::PrepareContext;
use crate::system::files::{self, SOURCE_LIMIT};

const INIT_FILE: &str = "__init__.py";

/// The identifiers on a source's import lines, any of which may be the name of a module.
pub(super) fn imports(source: &str) -> HashSet<&str> {
    let mut is_continued = false;
    let imports = source.split(['\n', '\r']).filter(|line| !line.is_empty()).filter(|line| {
        let mut statements = line.split('#').take(1).flat_map(|code| code.split([';', ':']));
        let is_import = is_continued
            || statements.any(|it| matches!(it.split_whitespace().next(), Some("from" | "import")));
        is_continued = is_import && line.ends_with('\\');
        is_import
    });
    imports.flat_map(text::identifiers).collect()
}

/// Returns the depth of a bot's package in folders, counting the bot's own folder, and the modules
/// that the bot gets from that package.
///
/// The bot gets its convention's `helpers`, and the modules that those import. The bot's own
/// imports count only if its folder has an `__init__.py`. Otherwise any file could gain access to
/// files in the folders above it just by importing them.
pub(super) fn around(
    (file, code): (&Path, &str),
    helpers: Option<&[PathBuf]>,
    least: usize,
    context: &PrepareContext,
) -> (usize, Vec<PathBuf>) {
    let relative = code.lines().filter_map(|line| line.trim_start().strip_prefix("from "));
    let dots = relative.map(|name| name.len() - name.trim_start_matches('.').len()).max();
    let least = least.max(dots.unwrap_or(0));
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
    let (own, reach) = if marked > 0 && !context.has_folder {
        (code, for_helpers.max(1 + marked))
    } else {
        ("", for_helpers)
    };
    let top = file.ancestors().nth(reach).unwrap_or(file);

    let helpers = helpers.iter().filter_map(|it| plain_file(file.parent()?, it));
    let mut found: BTreeSet<_> =
        helpers.filter(|it| !it.ancestors().any(is_another_bots)).collect();
    loop {
        let sources = found.iter().flat_map(|path| files::read_text(path, SOURCE_LIMIT));
        let sources = sources.chain([own.to_owned()]).collect::<Vec<_>>().join("\n");
        let names = imports(&sources);
        let is_wanted = |entry: &DirEntry| {
            let (path, stem) = (entry.path(), entry.path().file_stem().unwrap_or_default());
            let is_named = stem.to_str().is_some_and(|it| names.contains(it) || it == "__init__");
            let is_on_the_way =
                file.starts_with(path) || found.iter().any(|it| it.starts_with(path));
            (is_named || is_on_the_way) && path != file && !is_another_bots(path)
        };
        let entries = WalkDir::new(top).into_iter().filter_entry(is_wanted).flatten();
        let modules = entries.filter(|it| it.file_type().is_file()).map(DirEntry::into_path);
        let modules: Vec<_> =
            modules.filter(|it| it.extension().is_some_and(|it| it == "py")).collect();
        if modules.iter().all(|module| found.contains(module)) {
            return (depth, found.into_iter().collect());
        }
        found.extend(modules);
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
