//! Decides whether a folder is built by its Makefile, and in which folder `make` runs.

use std::path::{Path, PathBuf};

use reversi_arena::text;

use super::languages::{self, signs};
use crate::system::paths;

/// The build command of a project that has a Makefile.
pub(crate) const MAKE: &str = "make";
/// The names under which `make` looks for a Makefile.
const NAMES: [&str; 3] = ["GNUmakefile", "makefile", "Makefile"];

/// The outermost Makefile among `files`, unless several folders at that depth have one.
pub(super) fn outermost<'a>(files: &[&'a Path]) -> Option<&'a Path> {
    let all = files.iter().copied().filter(|file| is_makefile(file));
    let first = all.clone().min_by_key(|file| file.iter().count())?;
    let is_rival = |it: &Path| it.iter().count() == first.iter().count();
    all.filter(|it| is_rival(it)).all(|it| it.parent() == first.parent()).then_some(first)
}

/// Whether a Makefile builds several C or C++ sources. The engine compiles Java by itself, and
/// first tries to do so with a single C or C++ source too.
pub(super) fn has_several_sources(makefile: &Path, files: &[&Path]) -> bool {
    let folder = project_folder(makefile);
    files.iter().filter(|it| languages::is_c_or_cpp(it) && it.starts_with(folder)).count() > 1
}

/// The folder to copy for a Makefile inside `submission`, and the command that builds that folder.
pub(super) fn project(makefile: &Path, submission: &Path) -> (PathBuf, String) {
    let (home, folder) = (makefile.parent().unwrap_or(submission), project_folder(makefile));
    if folder == home || home == submission {
        return (home.to_owned(), MAKE.into());
    }
    let inner = format!("./{}", paths::to_text(home.file_name().unwrap_or_default()));
    (folder.to_owned(), shlex::try_join([MAKE, "-C", &inner]).unwrap_or_default())
}

/// The folder of the nearest Makefile above a C or C++ `file`, among the bot's `files`.
pub(crate) fn above<'a>(file: &'a Path, files: &[&PathBuf]) -> Option<&'a Path> {
    let has_one = |it: &&Path| files.iter().any(|own| is_makefile(own) && own.parent() == Some(it));
    file.ancestors().find(has_one).filter(|_| languages::is_c_or_cpp(file))
}

/// A Makefile's own folder, or the folder above if the Makefile may compile C or C++ files there.
fn project_folder(makefile: &Path) -> &Path {
    let text = signs::source(makefile);
    let mut extensions = text.split('.').filter_map(|it| text::identifiers(it).next());
    let is_for_c = extensions.any(|it| ["c", "cc", "cpp", "cxx", "o"].contains(&it));
    let levels = 1 + usize::from(is_for_c && text.contains("../"));
    makefile.ancestors().nth(levels).unwrap_or(makefile)
}

pub fn is_makefile(file: &Path) -> bool {
    NAMES.iter().any(|name| file.ends_with(name))
}
