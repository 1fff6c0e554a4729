//! Removes the instructor's folder paths from text that students will read.

use std::cmp::Reverse;
use std::env;
use std::path::{self, MAIN_SEPARATOR, Path, PathBuf};

/// The text that precedes a file's path in a Python traceback.
const FRAME: &str = "File \"";

/// A list of folder paths to remove from text, in the order of removal. Each path ends with a
/// separator.
#[derive(Clone)]
pub(crate) struct Redactor(Vec<String>);

impl Redactor {
    /// Creates a redactor that removes the current folder, the home folder, and the parent folder
    /// of each of the instructor's `files` that is outside the current folder.
    pub(crate) fn new(files: impl IntoIterator<Item = PathBuf>) -> Self {
        let here = env::current_dir().ok();
        let is_elsewhere = |it: &PathBuf| !here.as_ref().is_some_and(|here| it.starts_with(here));
        let files = files.into_iter().flat_map(|file| absolute_forms(&file));
        let folders = files.filter_map(|file| Some(file.parent()?.to_owned())).filter(is_elsewhere);
        Self(prefixes(folders.chain(here.clone()).chain(dirs::home_dir())))
    }

    /// Returns a redactor that first removes the student's own `folders`, so that the student's
    /// files appear under the relative names that the student knows.
    pub(super) fn within<'a>(&self, folders: impl IntoIterator<Item = &'a Path>) -> Self {
        let own = folders.into_iter().flat_map(|it| absolute_forms(&Path::new(".").join(it)));
        let own = prefixes(own);
        Self([own, self.0.clone()].concat())
    }

    pub(crate) fn apply(&self, text: &str) -> String {
        let text = self.0.iter().fold(text.to_owned(), |text, folder| without(folder, &text));
        text.split('\n').map(without_frames_folder).collect::<Vec<_>>().join("\n")
    }
}

/// The absolute forms of `path`, both before and after resolving symbolic links.
fn absolute_forms(path: &Path) -> Vec<PathBuf> {
    [path::absolute(path), dunce::canonicalize(path)].into_iter().flatten().collect()
}

/// Turns folders into path prefixes, longest first. The file system's root is left out, because it
/// reveals nothing.
fn prefixes(folders: impl Iterator<Item = PathBuf>) -> Vec<String> {
    let prefix = |folder: PathBuf| {
        let folder: PathBuf = folder.components().collect();
        format!("{}{MAIN_SEPARATOR}", folder.display())
    };
    let mut prefixes: Vec<_> = folders.filter(|it| it.parent().is_some()).map(prefix).collect();
    prefixes.sort_by_key(|it| Reverse(it.len()));
    prefixes.dedup();
    prefixes
}

/// Removes `folder` from `text` wherever it starts a path, but not from the middle of a path.
fn without(folder: &str, text: &str) -> String {
    let mut parts = text.split(folder);
    let mut rest = parts.next().unwrap_or_default().to_owned();
    for part in parts {
        if rest.ends_with(|it: char| it.is_alphanumeric() || "._-".contains(it)) {
            rest += folder;
        }
        rest += part;
    }
    rest
}

/// Shortens an absolute path in a line of a Python traceback to the file's name. Tracebacks also
/// mention the course's modules and Python's own, which may be in any folder.
fn without_frames_folder(line: &str) -> String {
    let shortened = || {
        let (before, rest) = line.split_once(FRAME)?;
        let (file, after) = rest.split_once('"')?;
        let name = Some(Path::new(file)).filter(|it| it.is_absolute())?.file_name()?;
        Some(format!("{before}{FRAME}{}\"{after}", name.display()))
    };
    shortened().unwrap_or_else(|| line.to_owned())
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    #[test]
    fn only_the_names_that_a_student_knows_are_left() {
        let files = ["/srv/prof/class", "/srv/prof/kit/a.js"].map(PathBuf::from);
        let redactor = Redactor::new(files).within([Path::new("/srv/prof/class/ann/")]);
        for (text, expected) in [
            ("  File \"/srv/prof/class/ann/src/a.py\", line 2", "  File \"src/a.py\", line 2"),
            ("  File \"/opt/venv/lib/kit.py\", line 2\n", "  File \"kit.py\", line 2\n"),
            ("t.js:include=/srv/prof/kit/a.js", "t.js:include=a.js"),
            ("no '/mnt/srv/prof/a.txt'", "no '/mnt/srv/prof/a.txt'"),
        ] {
            assert_eq!(redactor.apply(text), expected);
        }
    }
}
