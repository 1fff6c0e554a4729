//! A course's kit: the folder of code that every student is given. Each student's files are laid
//! into a private copy of the kit, where the student's bot then plays.

mod copy;
mod placement;
#[cfg(test)]
mod tests;

use std::collections::BTreeMap;
use std::path::{Component, Path, PathBuf};

use reversi::bot::Bot;
use reversi::bot::discover::files_in;
use reversi::bot::options::Assignment;
use reversi::system::{files, paths};
use reversi_arena::error::{Error, Result};
use reversi_arena::text::{self, Digest};
use walkdir::DirEntry;

use super::node::MAX_BYTES;
pub(super) use copy::KitCopy;

const MAX_FILES: usize = 2000;

#[derive(Clone)]
pub(crate) struct Kit {
    /// The kit's canonical folder.
    pub(super) folder: PathBuf,
    /// The hash of each of the kit's files, by its path in the kit.
    files: BTreeMap<PathBuf, String>,
    /// The files and folders that are the student's to fill. The first is the main place.
    places: Vec<Place>,
}

#[derive(Clone)]
struct Place {
    /// The path in the kit.
    path: PathBuf,
    is_folder: bool,
}

impl Kit {
    /// Lists the files of the kit in `folder`.
    pub(crate) fn read(folder: &Path) -> Result<Self> {
        let real = dunce::canonicalize(folder).map_err(|it| files::unreadable(folder, &it))?;
        if !real.is_dir() {
            let why = format!("{} is a file, but a kit is a folder", folder.display());
            return Err(Error::input(why));
        }
        let listed = paths_in(&real);
        if listed.len() > MAX_FILES || size_of(&listed) > MAX_BYTES {
            let (count, size) = (text::thousands(MAX_FILES as u64), MAX_BYTES >> 20);
            return Err(Error::input(format!(
                "a kit can have at most {count} files and {size} MiB"
            )));
        }
        let entry = |file: &PathBuf| Ok((within(&real, file).to_owned(), files::sha256(file)?));
        let files = listed.iter().map(entry).collect::<Result<_>>()?;
        Ok(Self { folder: real, files, places: Vec::new() })
    }

    /// Adds a place for the students' files. `text` is a path in the kit, which need not exist yet.
    /// A new folder is written with a slash at its end.
    pub(crate) fn add_place(&mut self, text: &str) -> Result<()> {
        let text = text.replace('\\', "/");
        let path = normalised(Path::new(&text)).ok_or_else(|| {
            Error::input("`place` must be a path inside the kit, such as agents/student_agent.py")
        })?;
        let is_folder = text.ends_with('/') || self.folder.join(&path).is_dir();
        if !is_folder && !self.files.contains_key(&path) {
            self.check_new_file(&path)?;
        }
        self.places.push(Place { path, is_folder });
        Ok(())
    }

    /// Fails if a place that the kit lacks looks like a slip. With such a slip, every student would
    /// be graded on the kit's own version of the file that was meant.
    fn check_new_file(&self, place: &Path) -> Result<()> {
        let folder = place.parent().unwrap_or(place);
        if !self.folder.join(folder).is_dir() {
            return Err(Error::input(format!(
                "the kit has no folder {}: write `place` as a path from the kit's own folder",
                paths::to_slash_path(folder)
            )));
        }
        let name = |file: &Path| paths::to_text(file.file_name().unwrap_or_default());
        let is_meant = |file: &&PathBuf| {
            let is_beside = file.parent() == Some(folder) && file.extension() == place.extension();
            name(file).eq_ignore_ascii_case(&name(place))
                || (is_beside && text::closest_word(&name(place), [&*name(file)]).is_some())
        };
        self.files.keys().find(is_meant).map_or(Ok(()), |meant| {
            let [place, meant] = [place, meant].map(paths::to_slash_path);
            Err(Error::input(format!("the kit has no file {place}: did you mean `{meant}`?")))
        })
    }

    /// Fails if `path`, which need not exist yet, lies in the kit, where every bot could read it.
    pub(crate) fn check_outside(&self, path: &Path) -> Result<()> {
        let whole = Path::new(".").join(path);
        let real = whole.ancestors().find_map(|it| dunce::canonicalize(it).ok());
        if real.is_some_and(|it| it.starts_with(&self.folder)) {
            return Err(Error::input(format!(
                "{} lies inside the kit, and every student's bot gets a copy of the whole kit: give \
                 the kit a folder of its own",
                path.display()
            )));
        }
        Ok(())
    }

    /// The hash of each of the kit's files.
    pub(super) fn hashes(&self) -> impl Iterator<Item = &String> {
        self.files.values()
    }

    /// A hash of the kit's files and places, which is the same on every machine.
    pub(super) fn digest(&self) -> String {
        let mut digest = Digest::default();
        for (file, sha256) in &self.files {
            digest.add(format!("{} {sha256}\n", paths::to_slash_path(file)));
        }
        self.places.iter().for_each(|it| digest.add(paths::to_slash_path(&it.path) + "\n"));
        digest.finish()
    }

    /// The kit's own versions of the files that students replace.
    pub(super) fn starters(&self) -> impl Iterator<Item = PathBuf> {
        self.files.keys().filter(|it| self.is_place(it)).map(|it| self.folder.join(it))
    }

    /// Whether `path` is one of the course's own files, such as a sample opponent.
    pub(super) fn owns(&self, path: &Path) -> bool {
        let real = dunce::canonicalize(path).unwrap_or_default();
        let inner = real.strip_prefix(&self.folder);
        inner.is_ok_and(|it| self.files.contains_key(it) && !self.is_place(it))
    }

    /// Whether an entry at the top of a folder or zip shows that the folder is one student's work.
    pub(super) fn begins_place(&self, name: &str) -> bool {
        let Some(Place { path, .. }) = self.places.first() else { return false };
        [path.iter().next(), path.file_name()].contains(&Some(name.as_ref()))
    }

    /// Whether students may replace `file`. The kit's top folder, as a place, only takes new files.
    fn is_place(&self, file: &Path) -> bool {
        self.places.iter().any(|it| file.starts_with(&it.path) && !it.path.as_os_str().is_empty())
    }

    /// Whether a student's file differs from every file of the kit.
    fn is_changed(&self, file: &Path) -> bool {
        !files::sha256(file).is_ok_and(|own| self.hashes().any(|it| *it == own))
    }
}

/// Lets a `bot` use the whole of the canonical `kit` folder, in which the bot's file lies.
pub(super) fn inside(kit: &Path, mut bot: Bot) -> Bot {
    let file = bot.path().and_then(|it| dunce::canonicalize(it).ok()).unwrap_or_default();
    let depth = within(kit, &file).iter().count();
    if depth > 1 && bot.language().is_python() {
        bot.options.insert(0, Assignment::new("package", &depth.to_string()));
    }
    Bot { folder: Some(kit.to_owned()), ..bot }
}

fn paths_in(folder: &Path) -> Vec<PathBuf> {
    files_in(folder).into_iter().map(DirEntry::into_path).collect()
}

fn within<'a>(folder: &Path, file: &'a Path) -> &'a Path {
    file.strip_prefix(folder).unwrap_or(file)
}

/// A relative path without its `.` parts. `None` if the path is absolute, or has a `..`.
fn normalised(path: &Path) -> Option<PathBuf> {
    let parts = path.components().filter(|it| *it != Component::CurDir);
    parts.map(|it| matches!(it, Component::Normal(_)).then_some(it)).collect()
}

fn size_of(files: &[PathBuf]) -> u64 {
    files.iter().flat_map(|file| file.metadata()).map(|it| it.len()).sum()
}
