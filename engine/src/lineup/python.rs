//! Finding the user's Python, which may be a shim, a virtual environment or a conda's.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;
use std::path::PathBuf;
use std::process::Command;
use std::sync::Mutex;
use std::sync::atomic::AtomicBool;

use crate::bot::build;
use crate::{Error, Result, parallel};

#[derive(Clone, Debug)]
pub(super) struct Interpreter {
    pub(super) executable: String,
    /// What it reads to start, and to import from.
    pub(super) folders: Vec<PathBuf>,
}

/// Asks `command` where it lives, the first time.
pub(super) fn find(command: &str, stop: &AtomicBool) -> Result<Interpreter> {
    static FOUND: Mutex<BTreeMap<String, Interpreter>> = Mutex::new(BTreeMap::new());
    match parallel::lock(&FOUND).entry(command.to_owned()) {
        Entry::Occupied(found) => Ok(found.get().clone()),
        Entry::Vacant(unknown) => Ok(unknown.insert(ask(command, stop)?).clone()),
    }
}

fn ask(command: &str, stop: &AtomicBool) -> Result<Interpreter> {
    const NEED: &str = "it needs Python 3.8 or later";
    let mut python = Command::new(command);
    // Python 3.13 would otherwise run a `linecache.py` in the current folder, outside any sandbox.
    python.args(["-c", include_str!("locate.py")]).env("PYTHONSAFEPATH", "1");
    let output = build::run(python, NEED, stop)?;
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
            Err(Error::system(format!("{NEED}, and `{command}` says: {}", why.trim())))
        }
    }
}
