//! Finding the file that defines a player, among all that a student handed in.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use walkdir::{DirEntry, WalkDir};

use super::SOURCE_LIMIT;
use crate::{Error, Result, text};

const MOST_ENTRIES: usize = 10_000;

/// Whether a name is what a system or a tool leaves lying around.
pub(crate) fn is_litter(name: &str) -> bool {
    name.starts_with('.')
        || ["__MACOSX", "__pycache__", "node_modules", "Thumbs.db", "desktop.ini"].contains(&name)
}

pub(crate) fn is_script(path: &Path) -> bool {
    path.extension()
        .is_some_and(|it| it.eq_ignore_ascii_case("py") || it.eq_ignore_ascii_case("js"))
}

/// The script in a folder that most plainly defines a player, and of those the one nearest the top.
pub(crate) fn player_in(folder: &Path) -> Result<PathBuf> {
    let wanted = |entry: &DirEntry| {
        entry.depth() == 0
            || !(is_litter(&entry.file_name().to_string_lossy())
                || entry.path().join("pyvenv.cfg").exists())
    };
    let entries = WalkDir::new(folder)
        .sort_by_file_name()
        .into_iter()
        .filter_entry(wanted)
        .flatten()
        .take(MOST_ENTRIES);
    let files: Vec<_> = entries.filter(|entry| entry.file_type().is_file()).collect();
    let name = |entry: &DirEntry| {
        entry.path().strip_prefix(folder).unwrap_or(entry.path()).display().to_string()
    };

    let rank = |entry: &DirEntry| {
        let source = text::read_text(entry.path(), SOURCE_LIMIT).unwrap_or_default();
        let is_python = entry.path().extension().is_some_and(|it| it.eq_ignore_ascii_case("py"));
        let claim = if is_python { python_claim(&source) } else { javascript_claim(&source) };
        ((claim, if claim == Claim::None { 0 } else { entry.depth() }), source)
    };
    let mut scripts: Vec<_> = files
        .iter()
        .filter(|entry| is_script(entry.path()))
        .map(|entry| (rank(entry), entry))
        .collect();
    let best = scripts.iter().map(|((rank, _), _)| *rank).min();
    let mut sources = HashSet::new();
    scripts.retain(|((rank, source), _)| Some(*rank) == best && sources.insert(source.clone()));

    let list = |entries: Vec<&DirEntry>| {
        text::shorten(&entries.into_iter().map(name).collect::<Vec<_>>().join(", "), 120)
    };
    match (&scripts[..], best) {
        // Loading a lone script says best what is wrong with it.
        ([(_, only)], _) => Ok(only.path().to_owned()),
        _ if files.is_empty() => Err(Error::input("the folder is empty")),
        (_, None | Some((Claim::None, _))) => Err(Error::input(format!(
            "no .py or .js file defines a player among {}",
            list(files.iter().collect())
        ))),
        _ => Err(Error::input(format!(
            "several files define a player: {}",
            list(scripts.iter().map(|it| it.1).collect())
        ))),
    }
}

/// How plainly a file defines a player, from the most.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Claim {
    Main,
    Team,
    /// It has one of the course's own players, or takes `move` from another file.
    Borrowed,
    None,
}

fn python_claim(source: &str) -> Claim {
    let claim = |line: &str| {
        let dense = line.replace([' ', '\t'], "");
        if !line.starts_with([' ', '\t'])
            && (dense.starts_with("defmove(") || dense.starts_with("move="))
        {
            Claim::Main
        } else if line.starts_with("from ") && line.split([' ', ',']).any(|word| word == "move") {
            Claim::Borrowed
        } else {
            Claim::None
        }
    };
    source.lines().map(claim).min().unwrap_or(Claim::None)
}

fn javascript_claim(source: &str) -> Claim {
    let code: String = source
        .lines()
        .map(|line| line.split("//").next().unwrap_or_default())
        .collect::<Vec<_>>()
        .join("\n");
    let code: String = code
        .split("/*")
        .enumerate()
        .map(|(index, part)| match part.split_once("*/") {
            Some((_, after)) if index > 0 => after,
            _ => part,
        })
        .collect();
    let code = code.replace('=', " = ").replace(['(', '{', ';', '.'], " ; ");
    let words: Vec<_> = code.split_whitespace().collect();
    let declared = words.windows(3).filter_map(|words| match *words {
        ["function" | "class", name, _] => Some(name),
        [name, "=", next] if next != "=" => Some(name),
        _ => None,
    });
    let claim = |name: &str| match name
        .strip_prefix('t')
        .and_then(|rest| rest.strip_suffix("move"))
        .map(str::parse::<u32>)
    {
        _ if name == "YourPlayer" => Claim::Main,
        Some(Ok(96..=99)) => Claim::Borrowed,
        Some(Ok(_)) => Claim::Team,
        _ => Claim::None,
    };
    declared.map(claim).min().unwrap_or(Claim::None)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_definition_claims_to_be_a_player() {
        for (source, claim) in [
            ("function YourPlayer(side) {}", Claim::Main),
            ("var t34move=function (b, s) {}", Claim::Team),
            ("function t99move (b, s) {}", Claim::Borrowed),
            ("// function YourPlayer(side) {}\n/* function t1move() {} */", Claim::None),
            ("var p = new YourPlayer(1); if (t34move == p) t34move(b, 1);", Claim::None),
        ] {
            assert_eq!(javascript_claim(source), claim, "{source}");
        }
        assert_eq!(python_claim("import os\ndef move (board, me):"), Claim::Main);
        assert_eq!(
            python_claim("class A:\n    def move(self): pass\ndef moves(b): pass"),
            Claim::None
        );
    }
}
