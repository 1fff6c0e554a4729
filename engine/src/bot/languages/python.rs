//! A Python file in the 6x6 course's interface. `plugins/python` plays it.

use std::collections::btree_map::Entry;
use std::collections::{BTreeMap, HashSet};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::Mutex;
use std::sync::atomic::AtomicBool;

use reversi_arena::course;
use reversi_arena::error::{Error, Result};
use reversi_arena::judge::Notation;
use reversi_arena::text;
use reversi_host::os::PYTHONS;

use super::language::{Claim, Language, Modules, Needs, PluginSource, Starter};
use crate::bot::options::Values;
use crate::system::{parallel, tools};

pub(super) static PYTHON: Language = Language {
    extension: Some("py"),
    claim: Some(claim),
    prepare,
    environment: &["PYTHONHOME", "PYTHONNOUSERSITE", "PYTHONPATH", "PYTHONUSERBASE"],
    modules: Some(Modules { is_module, imports }),
    local_options: &["interpreter"],
    notation: Notation::RowAndColumn,
    course: Some(&course::SIX),
    starter: Some(Starter { names: &["python", "py"], write: None, opponent: "house" }),
    ..Language::new("Python", PluginSource::Adapter("python"))
};

fn claim(source: &str) -> Claim {
    let of_line = |line: &str| {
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
    source.lines().map(of_line).min().unwrap_or(Claim::None)
}

fn is_module(path: &Path) -> bool {
    path.extension().is_some_and(|it| it == "py" || it == "pyc" || it == "so" || it == "pyd")
        || path.join("__init__.py").is_file()
}

fn imports(source: &str) -> HashSet<&str> {
    let statements = source.lines().map(str::trim_start);
    let imports = statements.filter(|it| it.starts_with("from ") || it.starts_with("import "));
    imports.flat_map(text::identifiers).collect()
}

fn prepare(values: &mut Values, stop: &AtomicBool) -> Result<Needs> {
    let found = find(values.get("interpreter").unwrap_or_default(), stop)?;
    values.set("interpreter", found.executable);
    Ok(Needs { interpreter: found.folders, ..Needs::default() })
}

/// The user's Python, which may be behind a shim, or in a virtual environment or a conda's.
#[derive(Clone, Debug)]
struct Interpreter {
    executable: String,
    /// What it reads to start, and to import from.
    folders: Vec<PathBuf>,
}

/// Asks `command` where it lives, the first time.
fn find(command: &str, stop: &AtomicBool) -> Result<Interpreter> {
    static FOUND: Mutex<BTreeMap<String, Interpreter>> = Mutex::new(BTreeMap::new());
    match parallel::lock(&FOUND).entry(command.to_owned()) {
        Entry::Occupied(found) => Ok(found.get().clone()),
        Entry::Vacant(unknown) => Ok(unknown.insert(ask_any(command, stop)?).clone()),
    }
}

/// The default stands for whatever starts Python on this system.
fn ask_any(command: &str, stop: &AtomicBool) -> Result<Interpreter> {
    if command != "python3" {
        return ask(&[command], stop);
    }
    let others = PYTHONS[1..].iter();
    others.fold(ask(PYTHONS[0], stop), |found, other| found.or_else(|_| ask(other, stop)))
}

fn ask(command: &[&str], stop: &AtomicBool) -> Result<Interpreter> {
    const NEED: &str = "it needs Python 3.8 or later";
    let mut python = Command::new(command[0]);
    python.args(&command[1..]).env("PYTHONUTF8", "1");
    // Python 3.13 would otherwise run a `linecache.py` in the current folder, outside any sandbox.
    python.args(["-c", include_str!("locate.py")]).env("PYTHONSAFEPATH", "1");
    let output = tools::run(python, NEED, stop)?;
    let listing = String::from_utf8_lossy(&output.stdout);
    // What comes before the first NUL is whatever the interpreter printed as it started.
    let mut paths = listing.split('\0').skip(1);
    match paths.next() {
        Some(executable) if output.status.success() => Ok(Interpreter {
            executable: executable.to_owned(),
            folders: paths.map(PathBuf::from).collect(),
        }),
        _ => {
            let why = String::from_utf8_lossy(&output.stderr);
            Err(Error::system(format!("{NEED}, and `{}` says: {}", command.join(" "), why.trim())))
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_definition_at_the_top_level_claims_to_be_a_player() {
        assert_eq!(claim("import os\ndef move (board, me):"), Claim::Main);
        assert_eq!(claim("class A:\n    def move(self): pass\ndef moves(b): pass"), Claim::None);
    }
}
