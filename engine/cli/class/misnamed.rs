//! Finds a bot whose file has a wrong extension or none, such as `bot.oy`, and corrects the name.

use std::fs;
use std::path::{Path, PathBuf};

use reversi::bot::discover::{files_in, has_player};
use reversi::bot::languages::{self, Claim, Language};
use reversi::bot::options::Assignment;
use reversi::system::files::{self, SOURCE_LIMIT};
use reversi::system::paths;
use reversi_arena::text;

use super::names;

/// The extensions of documents that quote code, and of languages that resemble a supported one.
const MEANT_AS_THEY_ARE: [&str; 12] =
    ["adoc", "cs", "diff", "h", "hpp", "md", "patch", "rb", "rst", "scala", "tex", "ts"];

/// A file that defines a bot, but whose name does not show the bot's language.
pub(super) struct Misnamed {
    path: PathBuf,
    language: &'static Language,
}

impl Misnamed {
    /// Finds the misnamed bot in a submission's file or folder. Finds none if any other file could
    /// be the bot, or if the instructor's `command` says how the files are run.
    pub(super) fn find(submission: &Path, options: &[Assignment]) -> Option<Self> {
        if Assignment::last(options, "command").is_some() || has_player(submission, options) {
            return None;
        }
        let (scripts, others): (Vec<_>, Vec<_>) = (files_in(submission).into_iter())
            .map(walkdir::DirEntry::into_path)
            .partition(|path| languages::is_script(path));
        let mut bots = others.into_iter().filter(|it| may_be_misnamed(it)).filter_map(|path| {
            let source = files::read_text(&path, SOURCE_LIMIT).ok()?;
            Some((Self { path, language: language_of(&source, options)? }, source))
        });
        let (Some((bot, source)), None) = (bots.next(), bots.next()) else { return None };
        // A source file that the bot does not use may itself be the bot, with a mistake in it.
        let is_used = |script: &PathBuf| {
            let stem = script.file_stem().filter(|&it| Some(it) != bot.path.file_stem());
            stem.is_some_and(|stem| text::identifiers(&source).any(|word| stem == word))
        };
        scripts.iter().all(is_used).then_some(bot)
    }

    /// Gives the file its language's extension, and returns a note that says so. The file must be a
    /// copy, and not the student's original.
    pub(super) fn rename(self) -> Option<String> {
        let extension = self.language.extension?;
        let stem = self.path.with_extension("");
        let has_it = stem.extension().is_some_and(|it| it == extension);
        let target = if has_it { stem } else { stem.with_added_extension(extension) };
        fs::rename(&self.path, &target).ok()?;
        let [old, new] = [&self.path, &target].map(|it| it.file_name().map(paths::to_text));
        Some(format!(
            "{} was read as {}, because it holds a bot in {}",
            old?, new?, self.language.name
        ))
    }
}

fn may_be_misnamed(path: &Path) -> bool {
    let name = paths::to_text(path);
    languages::of_file(path).is_none()
        && names::non_code_kind(&name).is_none()
        && !MEANT_AS_THEY_ARE.contains(&names::extension(&name).as_str())
}

/// The language in which `source` plainly defines a bot, if there is exactly one such language.
fn language_of(source: &str, options: &[Assignment]) -> Option<&'static Language> {
    let fits = |language: &&Language| {
        let claim = language.claim.map(|claim| claim(&(language.code)(source.into()), options));
        // Any text with the word "main" may be a program, so those languages need more evidence.
        match language.extension {
            Some("cpp") => source.contains("#include") && source.contains("int main("),
            Some("java") => source.contains("static void main("),
            _ => language.is_script() && matches!(claim, Some(Claim::Main | Claim::Team)),
        }
    };
    let mut fitting = languages::ALL.iter().copied().filter(fits);
    fitting.next().filter(|_| fitting.next().is_none() && !source.contains('\0'))
}

#[cfg(test)]
mod tests {
    use super::*;

    const PYTHON: &str = "import util\ndef move(board, me):\n    return util.pick(board)\n";
    const NOTEBOOK: &str =
        r#"{"nbformat": 4, "cells": [{"cell_type": "code", "source": "def move(b, me): pass"}]}"#;

    /// The names of the `files` after the correction.
    fn corrected(files: &[(&str, &str)], options: &str) -> String {
        let folder = tempfile::tempdir().unwrap();
        for (name, contents) in files {
            fs::write(folder.path().join(name), contents).unwrap();
        }
        Misnamed::find(folder.path(), &Assignment::parse_list(options).unwrap())
            .map(Misnamed::rename);
        let names = files_in(folder.path()).into_iter().map(|it| paths::to_text(it.file_name()));
        names.collect::<Vec<_>>().join(" ")
    }

    #[test]
    fn a_file_that_is_plainly_the_bot_gets_its_extension() {
        for (files, expected) in [
            (&[("bot.oy", PYTHON)][..], "bot.py"),
            (&[("bot", PYTHON), ("notes.txt", "my main idea")], "bot.py notes.txt"),
            (&[("bot.py.bak", PYTHON), ("util.py", "K = 1")], "bot.py util.py"),
            (&[("t3.txt", "function t3move(board, side) {}")], "t3.js"),
            (&[("work.json", NOTEBOOK)], "work.ipynb"),
            (&[("bot.ccp", "#include <iostream>\nint main() {}")], "bot.cpp"),
            (&[("Bot.jav", "class Bot { public static void main(String[] a) {} }")], "Bot.java"),
        ] {
            assert_eq!(corrected(files, ""), expected);
        }
    }

    #[test]
    fn nothing_is_renamed_on_a_guess() {
        for (files, options, expected) in [
            (&[("a.oy", PYTHON), ("b.oy", PYTHON)][..], "", "a.oy b.oy"),
            (&[("a.oy", PYTHON), ("util.py", PYTHON)], "", "a.oy util.py"),
            (&[("mine.py", "def mvoe(): pass"), ("task.txt", PYTHON)], "", "mine.py task.txt"),
            (&[("README.md", PYTHON)], "", "README.md"),
            (&[("bot", PYTHON)], "command=./bot", "bot"),
        ] {
            assert_eq!(corrected(files, options), expected);
        }
    }
}
