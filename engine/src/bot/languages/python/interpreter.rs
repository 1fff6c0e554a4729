//! Finding the user's Python.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;
use std::path::PathBuf;
use std::process::Command;
use std::sync::Mutex;
use std::sync::atomic::AtomicBool;

use reversi_arena::error::{Error, Result};
use reversi_host::os::PYTHONS;

use crate::system::{parallel, tools};

/// The user's Python, which may be behind a shim, or in a virtual environment or a conda's.
#[derive(Clone, Debug)]
pub(crate) struct Interpreter {
    pub(crate) executable: String,
    /// What it reads to start, and to import from.
    pub(crate) folders: Vec<PathBuf>,
}

/// Asks `command` where it lives, the first time.
pub(crate) fn find(command: &str, stop: &AtomicBool) -> Result<Interpreter> {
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
