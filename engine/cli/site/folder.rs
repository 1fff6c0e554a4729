//! Writes a site's files into a folder.
//!
//! Each site has an inventory, `reversi-site.json`, with the hash of every file that was written. A
//! later run uses the inventory to tell the earlier site's files, which may be replaced or deleted,
//! from the user's own files.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Component, Path, PathBuf};

use reversi::system::{files, output, paths};
use reversi_arena::error::{Error, Result};
use reversi_arena::text::Digest;
use serde::{Deserialize, Serialize};
use walkdir::WalkDir;

use super::SiteFiles;

const INVENTORY: &str = "reversi-site.json";

#[derive(Default, Serialize, Deserialize)]
struct Inventory {
    format: u64,
    /// The SHA-256 hash of each file, keyed by the file's path in the site.
    files: BTreeMap<String, String>,
}

impl Inventory {
    const FORMAT: u64 = 1;

    fn of(files: &SiteFiles) -> Self {
        let files = files.iter().map(|(name, bytes)| (name.clone(), Digest::of(bytes)));
        Self { format: Self::FORMAT, files: files.collect() }
    }

    /// Reads the inventory in a folder. Returns `None` if the inventory is missing or unreadable,
    /// so that every file in the folder counts as the user's own.
    fn found_in(folder: &Path) -> Option<Self> {
        let text = files::read_text(&folder.join(INVENTORY), files::SOURCE_LIMIT).ok()?;
        serde_json::from_str(&text).ok().filter(|it: &Self| it.format == Self::FORMAT)
    }

    /// Whether the inventory lists the file `name`, and the file in `folder` still has the listed
    /// hash.
    fn has_unchanged(&self, folder: &Path, name: &str) -> bool {
        let is_inside = Path::new(name).components().all(|it| matches!(it, Component::Normal(_)));
        let is_listed =
            |hash: &String| files::sha256(&folder.join(name)).is_ok_and(|it| it == *hash);
        is_inside && folder.join(name).is_file() && self.files.get(name).is_some_and(is_listed)
    }
}

/// A site's files, and the user's files that they were made from.
#[derive(Default)]
pub(crate) struct SiteContents {
    pub(super) files: SiteFiles,
    /// The files of `--about` and `--record`. The site holds only converted versions of these
    /// files, so writing the site must not overwrite them.
    pub(super) inputs: Vec<PathBuf>,
    /// The file from which each script was copied, keyed by the script's path in the site.
    pub(super) sources: BTreeMap<String, PathBuf>,
}

impl SiteContents {
    /// Writes the site into `folder`, replacing any earlier site there.
    ///
    /// Any other file in the folder is an error, unless `force` is set. With `force`, such a file
    /// is kept, or is overwritten if the site has a file of the same name.
    pub(crate) fn write(&self, folder: &Path, force: bool) -> Result<()> {
        let (earlier, mut new) = (Inventory::found_in(folder), Inventory::of(&self.files));
        if !force && let Some(name) = find_foreign_file(folder, earlier.as_ref(), &new) {
            return Err(Error::input(format!(
                "{} contains {name}, which `reversi site` did not write or which has been edited: \
                 choose another folder, or add --force to write there anyway",
                folder.display()
            )));
        }

        for path in self.files.keys().map(|name| folder.join(name)).filter(|path| path.exists()) {
            output::check(&path, &self.inputs)?;
        }
        for (name, bytes) in &self.files {
            write(&folder.join(name), bytes)?;
        }
        let earlier = earlier.unwrap_or_default();
        for name in earlier.files.keys().filter(|&name| !new.files.contains_key(name)) {
            if earlier.has_unchanged(folder, name) {
                let path = folder.join(name);
                fs::remove_file(&path).map_err(|error| Error::writing(path.display(), &error))?;
            }
        }
        // The user may keep a script's original in the site's own `bots` folder. Such a script is
        // left out of the inventory, so that a later run never deletes the original.
        for (name, source) in &self.sources {
            if source.canonicalize().ok() == folder.join(name).canonicalize().ok() {
                new.files.remove(name);
            }
        }
        write(&folder.join(INVENTORY), &serde_json::to_vec_pretty(&new).map_err(Error::system)?)
    }
}

/// Finds a file in `folder` that belongs to neither the earlier site nor the new site. Hidden
/// files, such as Git's, are ignored.
fn find_foreign_file(
    folder: &Path,
    earlier: Option<&Inventory>,
    new: &Inventory,
) -> Option<String> {
    let entries = WalkDir::new(folder).min_depth(1).sort_by_file_name().into_iter();
    let entries = entries.filter_entry(|it| !files::is_litter(&paths::to_text(it.file_name())));
    let names = entries.flatten().filter(|entry| !entry.file_type().is_dir());
    let mut names =
        names.filter_map(|it| it.path().strip_prefix(folder).ok().map(paths::to_slash_path));
    names.find(|name| {
        let is_earlier =
            earlier.is_some_and(|it| name == INVENTORY || it.has_unchanged(folder, name));
        !is_earlier && !new.has_unchanged(folder, name)
    })
}

fn write(path: &Path, bytes: &[u8]) -> Result<()> {
    let folder = path.parent().unwrap_or(path);
    fs::create_dir_all(folder).map_err(|error| Error::writing(folder.display(), &error))?;
    output::write_atomic(path, bytes)
}
