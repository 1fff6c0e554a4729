//! Finding the user's Python, which may be a shim, a virtual environment or a conda's.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::sync::Mutex;

use crate::{Error, Result, parallel};

#[derive(Clone, Debug)]
pub(super) struct Interpreter {
    pub(super) executable: String,
    /// What it reads to start, and to import from.
    pub(super) folders: Vec<PathBuf>,
}

/// Asks `command` where it lives, the first time.
pub(super) fn find(command: &str) -> Result<Interpreter> {
    static FOUND: Mutex<BTreeMap<String, Result<Interpreter>>> = Mutex::new(BTreeMap::new());
    parallel::lock(&FOUND).entry(command.to_owned()).or_insert_with(|| ask(command)).clone()
}

fn ask(command: &str) -> Result<Interpreter> {
    let missing = |why: &dyn std::fmt::Display| {
        Error::system(format!("it needs Python 3.8 or later, and `{command}` cannot be run: {why}"))
    };
    let output =
        Command::new(command).args(["-c", include_str!("locate.py")]).stdin(Stdio::null()).output();
    let output = output.map_err(|error| missing(&error))?;
    let listing = String::from_utf8_lossy(&output.stdout);
    // What comes before the first NUL is whatever the interpreter printed as it started.
    let mut paths = listing.split('\0').skip(1);
    match paths.next() {
        Some(executable) if output.status.success() => Ok(Interpreter {
            executable: executable.to_owned(),
            folders: paths.map(PathBuf::from).collect(),
        }),
        _ => Err(missing(&String::from_utf8_lossy(&output.stderr).trim())),
    }
}
