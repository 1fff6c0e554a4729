//! Builds a project: runs its build command in a private copy of its folder.

use std::collections::BTreeSet;
use std::ffi::OsString;
use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use reversi_arena::error::{Error, Result};
use reversi_host::{SCRATCH_BYTES, WorkerConfig};

use super::files::RunFiles;
use super::list::FileList;
use super::{binaries, compile};
use crate::system::builds::{self, Build, Products};
use crate::system::{paths, tools};

/// The shell that runs a build command, and its flag that takes the command.
const SHELL: [&str; 2] = if cfg!(windows) { ["cmd", "/C"] } else { ["/bin/sh", "-c"] };

/// The programs that a Makefile may count on. If one of them is missing, that is not the fault of
/// the project's author.
const USUAL_TOOLS: [&str; 13] = [
    "ar", "c++", "cc", "clang", "clang++", "cmake", "g++", "gcc", "jar", "java", "javac", "make",
    "python3",
];

/// The ends of the messages with which shells and `make` report a missing program.
const NOT_FOUND: [&str; 4] =
    [": not found", ": command not found", ": Command not found", ": No such file or directory"];

/// The files of a project, without those that an earlier build has left there.
pub(super) struct Project<'a> {
    files: &'a RunFiles,
    /// The project's folder. This and all other paths are those from which the bot plays.
    home: PathBuf,
    folders: Vec<PathBuf>,
    sources: Vec<PathBuf>,
    pub(super) stale: Vec<PathBuf>,
}

impl<'a> Project<'a> {
    /// The project whose canonical folder is `home`.
    pub(super) fn new(home: &Path, list: &FileList, files: &'a RunFiles) -> Self {
        let inside = |paths: &mut dyn Iterator<Item = &PathBuf>| -> Vec<_> {
            paths.filter(|it| it.starts_with(home)).map(|it| files.path_of(it)).collect()
        };
        let all = inside(&mut list.files());
        let stale = binaries::stale(&all);
        let (stale, sources) = all.iter().cloned().partition(|file| stale.contains(file));
        let folders = inside(&mut list.folders.iter());
        Self { files, home: files.path_of(home), folders, sources, stale }
    }

    /// Runs `command` in a copy of the project, and returns the files that it has made or changed.
    /// If the same files have been built before, in any folder, the result comes from the cache.
    pub(super) fn build(&self, command: &str, config: &WorkerConfig) -> Result<Products> {
        let mut key = compile::key_of(self.files, &self.home);
        let folders: Vec<_> =
            self.folders.iter().map(|it| paths::relative(it, &self.home)).collect();
        key.add(format!("{command:?} {folders:?} {}", config.sandbox.is_some()));
        for tool in tools_for(command) {
            key.add(tools::identity(&tool));
        }
        builds::cached_or(key, || {
            let size: u64 = self.sources.iter().flat_map(fs::metadata).map(|it| it.len()).sum();
            if size > SCRATCH_BYTES {
                let limit = SCRATCH_BYTES >> 20;
                return Err(Error::bot(format!("the project is larger than {limit} MiB")));
            }
            let copy = tools::build_folder(|folder| self.copy_to(folder))?;
            let words = SHELL.into_iter().chain([command]).map(OsString::from).collect();
            compile::run(words, copy.path(), config)
                .map_err(|error| missing_tool(&error, command).unwrap_or(error))?;
            let is_wanted = |file: &Path| {
                let original = self.home.join(file.strip_prefix(&copy).unwrap_or(file));
                let is_copy = self.sources.contains(&original)
                    && file.metadata().and_then(|it| it.modified()).ok() == Some(copy_time());
                !is_copy && file.extension().is_none_or(|it| it != "o")
            };
            let products = compile::products_in(copy.path(), is_wanted)?;
            Ok(Build { products, sources: Some(Vec::new()) })
        })
    }

    /// Copies the project into `folder`. A file that is already there is kept, and an unreadable
    /// file is left out.
    pub(super) fn copy_to(&self, folder: &Path) -> io::Result<()> {
        let place = |path: &Path| folder.join(path.strip_prefix(&self.home).unwrap_or(path));
        // A build may have put a file where the project has a folder.
        let is_free = |path: &PathBuf| !path.ancestors().any(Path::is_file) && !path.exists();
        for inner in self.folders.iter().map(|it| place(it)).filter(is_free) {
            fs::create_dir_all(inner)?;
        }
        for source in self.sources.iter().filter(|it| is_free(&place(it))) {
            if let Ok(original) = File::open(source) {
                builds::write_executable(&place(source), original)?.set_modified(copy_time())?;
            }
        }
        Ok(())
    }
}

/// The modification time of every copied file. `make` compares such times, and so acts alike on
/// equal contents. A file with another time has been written by the build.
fn copy_time() -> SystemTime {
    SystemTime::UNIX_EPOCH + Duration::from_secs(1_000_000_000)
}

/// The installed programs that a build command may run.
pub(super) fn tools_for(command: &str) -> BTreeSet<PathBuf> {
    let names = programs_in(command).chain(USUAL_TOOLS);
    names.filter_map(|name| tools::locate(name, Path::new(""))).collect()
}

/// The names of the installed programs with which the parts of a shell command begin.
fn programs_in(command: &str) -> impl Iterator<Item = &str> {
    let parts = command.split(['&', '|', ';', '\n']);
    let words = parts.filter_map(|part| part.split_whitespace().find(|it| !it.contains('=')));
    words.filter(|word| !word.contains(['/', '\\']))
}

/// The error for a tool that is not installed, if that has caused the `error` of a failed build.
fn missing_tool(error: &Error, command: &str) -> Option<Error> {
    let lines = error.reason().lines();
    let before = lines.filter_map(|line| NOT_FOUND.iter().find_map(|end| line.strip_suffix(end)));
    let mut names = before.filter_map(|text| text.rsplit([' ', '/']).next()).filter(|&name| {
        // A compiler's name may end in a version, as `g++-9` does.
        let unversioned =
            name.trim_end_matches(|it: char| it.is_ascii_digit() || "-.".contains(it));
        USUAL_TOOLS.iter().any(|&it| it == name || it == unversioned)
            || programs_in(command).any(|it| it == name)
    });
    names.find_map(|name| tools::require(name, "building").err())
}

#[cfg(test)]
mod tests {
    use reversi_arena::hint::Hint;

    use super::*;

    #[test]
    fn only_a_missing_compiler_or_a_missing_program_of_the_command_is_not_the_authors_fault() {
        for (printed, is_install) in [
            ("make: g++-0.1: No such file or directory", true),
            ("/bin/sh: 1: no-such-tool: not found", true),
            ("make: gpp: No such file or directory", false),
            ("cc1plus: fatal error: board.cpp: No such file or directory", false),
        ] {
            let error = missing_tool(&tools::does_not_compile(printed), "cd a && no-such-tool");
            assert_eq!(
                error.and_then(|it| it.hint()) == Some(Hint::Install),
                is_install,
                "{printed}"
            );
        }
    }
}
