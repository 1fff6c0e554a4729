//! Works out which source files make up a C or C++ program that has no Makefile.

use std::collections::BTreeSet;
use std::ffi::{OsStr, OsString};
use std::fs;
use std::path::{Path, PathBuf};

use reversi_arena::error::Result;

use super::language::{Attempt, Dependencies, PrepareContext};
use super::{of_program, program, signs};
use crate::bot::values::OptionValues;

/// Adds to a single file the sources beside it that implement its headers.
pub(super) fn prepare(_: &mut OptionValues, context: &PrepareContext) -> Result<Dependencies> {
    let mut needs = program::needs_of_file(context)?;
    if let Some(main) = program::file_without_folder(context) {
        let entries = fs::read_dir(main.with_file_name("")).into_iter().flatten().flatten();
        let files = entries.filter(|it| it.file_type().is_ok_and(|kind| kind.is_file()));
        let mut beside: Vec<_> = files.map(|entry| entry.path()).collect();
        beside.retain(|file| !context.private.contains(file));
        beside.sort();
        needs.files = implementations(&main, &beside);
    }
    Ok(needs)
}

pub(super) fn is_header(path: &Path) -> bool {
    path.extension().is_some_and(|own| ["h", "hh", "hpp", "hxx"].iter().any(|it| own == *it))
}

/// Compiles the main file alone, then with the sources that implement its headers, and then with
/// all other sources. A folder may hold old or unfinished files, so fewer sources are safer.
pub(super) fn attempts(main: &Path, files: &[PathBuf]) -> Vec<Attempt> {
    let home = main.parent().unwrap_or(main);
    let holds_all = |folder: &&Path| files.iter().all(|file| file.starts_with(folder));
    let root = home.ancestors().find(holds_all).unwrap_or(home);
    let above_headers =
        files.iter().filter(|it| is_header(it)).flat_map(|it| it.ancestors().skip(1));
    let folders: BTreeSet<_> = above_headers.filter(|it| it.starts_with(root)).collect();
    // With `-I`, a bot's `time.h` would also replace the system's `<time.h>`.
    let flags = [home].into_iter().chain(folders).flat_map(|folder| {
        [OsStr::new("-iquote"), folder.as_ref(), OsStr::new("-idirafter"), folder.as_ref()]
    });
    let flags: Vec<_> = flags.map(OsString::from).collect();

    let all = files.iter().filter(|file| is_part(main, file));
    let all = all.filter(|file| !signs::is_test(file.strip_prefix(root).unwrap_or(file)));
    let all = without_included(all.cloned().collect(), &included_by(main, files));
    let mut sources = vec![Vec::new(), implementations(main, files), all];
    for list in &mut sources {
        list.sort();
    }
    sources.dedup();
    let attempt = |it: Vec<PathBuf>| flags.iter().cloned().chain(it.into_iter().map(Into::into));
    sources.into_iter().map(|it| attempt(it).collect()).collect()
}

/// Whether `file` could be linked with `main`: it is in the same language, and has no `main`.
fn is_part(main: &Path, file: &Path) -> bool {
    of_program(main).is_some_and(|language| language.has_extension_of(file))
        && !signs::has_main(&signs::source(file))
        && file != main
}

/// The sources that are named after the headers that `main` includes, as `player.cpp` is after
/// `player.h`, and so on for the headers of those sources.
fn implementations(main: &Path, files: &[PathBuf]) -> Vec<PathBuf> {
    let (mut included, mut found) = (included_by(main, files), Vec::new());
    loop {
        let has_header = |file: &Path| included.iter().any(|it| it.file_stem() == file.file_stem());
        let is_new = |file: &&PathBuf| has_header(file) && !found.contains(*file);
        let Some(next) = files.iter().filter(is_new).find(|file| is_part(main, file)) else {
            return without_included(found, &included);
        };
        included.extend(included_by(next, files));
        found.push(next.clone());
    }
}

/// Drops the sources that another file includes, because linking them would define things twice.
fn without_included(mut sources: Vec<PathBuf>, included: &[&PathBuf]) -> Vec<PathBuf> {
    sources.retain(|source| !included.contains(&source));
    sources
}

/// Those of `files` that `source` includes, directly or through one another.
fn included_by<'a>(source: &Path, files: &'a [PathBuf]) -> Vec<&'a PathBuf> {
    let (mut unread, mut found) = (vec![source], Vec::new());
    while let Some(file) = unread.pop() {
        let text = signs::source(file);
        let lines = text.lines().filter_map(|line| {
            line.trim_start().strip_prefix('#')?.trim_start().strip_prefix("include")
        });
        let paths = lines.filter_map(|rest| rest.split(['"', '<', '>']).nth(1));
        let names: Vec<_> = paths.map(|path| Path::new(path).file_name()).collect();
        for file in files {
            if names.contains(&file.file_name()) && !found.contains(&file) {
                found.push(file);
                unread.push(file);
            }
        }
    }
    found
}

#[cfg(test)]
mod tests {
    use tempfile::TempDir;

    use super::*;

    #[test]
    fn more_sources_are_linked_in_each_attempt_but_never_a_second_main_or_an_included_source() {
        let folder = TempDir::new().unwrap();
        let files = [
            ("main.cpp", "#include \"player.h\"\n# include <table.cpp>\nint main() {}"),
            ("player.h", ""),
            ("player.cc", "#include \"sub/board.hpp\" // called from main()"),
            ("board.hpp", ""),
            ("board.cxx", ""),
            ("table.cpp", ""),
            ("eval.cpp", ""),
            ("tool.cpp", "int main() {}"),
            ("test_board.cpp", ""),
        ];
        let files = files.map(|(name, text)| {
            fs::write(folder.path().join(name), text).unwrap();
            folder.path().join(name)
        });
        let sources = attempts(&files[0], &files).into_iter().map(|attempt| {
            let paths = attempt.iter().map(Path::new).filter(|path| path.is_file());
            paths.map(|it| it.file_name().unwrap().to_str().unwrap()).collect::<Vec<_>>().join(" ")
        });
        let expected = ["", "board.cxx player.cc", "board.cxx eval.cpp player.cc"];
        assert_eq!(sources.collect::<Vec<_>>(), expected);
    }
}
