//! Taking the instructor's folders out of the text that students get.

use std::cmp::Reverse;
use std::env;
use std::path::{self, MAIN_SEPARATOR, Path, PathBuf};

/// How Python's tracebacks begin a file's path.
const FRAME: &str = "File \"";

/// Folders, each with a separator at its end, in the order in which they are taken out.
#[derive(Clone)]
pub(crate) struct Redactor(Vec<String>);

impl Redactor {
    /// A path below the current folder becomes relative to it. Any other loses the folder that one of
    /// the instructor's `files` lies in, or else the home folder.
    pub(crate) fn new(files: impl IntoIterator<Item = PathBuf>) -> Self {
        let here = env::current_dir().ok();
        let is_elsewhere = |it: &PathBuf| !here.as_ref().is_some_and(|here| it.starts_with(here));
        let files = files.into_iter().flat_map(|file| absolute_forms(&file));
        let folders = files.filter_map(|file| Some(file.parent()?.to_owned())).filter(is_elsewhere);
        Self(prefixes(folders.chain(here.clone()).chain(dirs::home_dir())))
    }

    /// The same, but the files in this folder go by their names within it, as their student knows them.
    pub(super) fn within(&self, folder: &Path) -> Self {
        let own = prefixes(absolute_forms(&Path::new(".").join(folder)).into_iter());
        Self([own, self.0.clone()].concat())
    }

    pub(crate) fn apply(&self, text: &str) -> String {
        let text = self.0.iter().fold(text.to_owned(), |text, folder| without(folder, &text));
        text.split('\n').map(without_frames_folder).collect::<Vec<_>>().join("\n")
    }
}

/// With any links in it, and without.
fn absolute_forms(path: &Path) -> Vec<PathBuf> {
    [path::absolute(path), dunce::canonicalize(path)].into_iter().flatten().collect()
}

/// The innermost folder comes first. The root of the file system is no secret.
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

/// The text without this folder at the start of any path.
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

/// A traceback also passes through the course's modules and Python's, wherever those lie.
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
        let redactor = Redactor::new(files).within("/srv/prof/class/ann/".as_ref());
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
