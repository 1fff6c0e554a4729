//! Finds the user's Python interpreter, and the folders that the interpreter imports from.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::Mutex;
use std::sync::atomic::AtomicBool;
use std::{env, fs};

use reversi_arena::error::{Error, Result};
use reversi_host::os::PYTHONS;

use crate::bot::languages::language::Dependencies;
use crate::system::{parallel, tools};

const IMPORT_VARIABLE: &str = "PYTHONPATH";

/// A Python interpreter. It may be behind a shim such as pyenv's, or in a virtual or conda
/// environment.
#[derive(Clone, Debug)]
pub struct Interpreter {
    pub(crate) executable: String,
    /// The files and import paths that every bot needs in order to run on this interpreter.
    pub(crate) needs: Dependencies,
}

impl Interpreter {
    /// `installation` has the files and folders that the interpreter reads when it starts, and
    /// `sys_path` has the entries of its `sys.path`.
    fn new(executable: &str, installation: &[&str], sys_path: &[&str]) -> Self {
        let variable = env::var_os(IMPORT_VARIABLE).unwrap_or_default();
        let entries = env::split_paths(&variable).filter(|_| !variable.is_empty());
        // Python treats an empty entry in `PYTHONPATH` as the current folder.
        let users_path: Vec<_> =
            entries.flat_map(|it| Path::new(".").join(it).canonicalize()).collect();
        let mut own_path: Vec<_> = sys_path.iter().flat_map(fs::canonicalize).collect();
        own_path.retain(|it| !users_path.contains(it));
        let installation: Vec<_> = installation.iter().flat_map(fs::canonicalize).collect();
        let is_users = |folder: &&PathBuf| {
            folder.is_dir()
                && !installation.iter().any(|it| folder.starts_with(it))
                && !has_packages(folder)
        };
        // `site-packages` is often inside the standard library's folder. Leave out such inner
        // folders, so that they are not scanned twice.
        let is_inner =
            |path: &PathBuf| own_path.iter().any(|it| path != it && path.starts_with(it));
        let outer = own_path.iter().filter(|it| !is_inner(it)).cloned();
        let needs = Dependencies {
            versioned: outer.chain([executable.into()]).collect(),
            module_folders: users_path.iter().chain(&own_path).filter(is_users).cloned().collect(),
            interpreter: [installation, own_path].concat(),
            import_variable: Some(IMPORT_VARIABLE),
            import_path: users_path,
            ..Dependencies::default()
        };
        Self { executable: executable.to_owned(), needs }
    }
}

/// Whether a folder holds packages that pip or the system has installed.
fn has_packages(folder: &Path) -> bool {
    let mut entries = fs::read_dir(folder).into_iter().flatten().flatten();
    folder.to_string_lossy().ends_with("-packages")
        || entries.any(|it| it.path().extension().is_some_and(|it| it == "dist-info"))
}

/// Finds the interpreter that `command` starts, by running it once. The result is cached.
pub fn find(command: &str, stop: &AtomicBool) -> Result<Interpreter> {
    static FOUND: Mutex<BTreeMap<String, Interpreter>> = Mutex::new(BTreeMap::new());
    match parallel::lock(&FOUND).entry(command.to_owned()) {
        Entry::Occupied(found) => Ok(found.get().clone()),
        Entry::Vacant(unknown) => Ok(unknown.insert(ask_any(command, stop)?).clone()),
    }
}

/// Like [`ask`], but for the default command `python3` it also tries the other names that Python
/// has on this system.
fn ask_any(command: &str, stop: &AtomicBool) -> Result<Interpreter> {
    if command != "python3" {
        return ask(&[command], stop);
    }
    let others = PYTHONS[1..].iter();
    others.fold(ask(PYTHONS[0], stop), |found, other| found.or_else(|_| ask(other, stop)))
}

/// Runs `locate.py` with `command`, and parses the paths that it prints.
fn ask(command: &[&str], stop: &AtomicBool) -> Result<Interpreter> {
    const NEED: &str = "the bot needs Python 3.8 or later";
    let mut python = Command::new(command[0]);
    python.args(&command[1..]).env("PYTHONUTF8", "1");
    // Without `PYTHONSAFEPATH`, Python 3.13 would import a `linecache.py` from the current folder.
    // That could be a student's file, and no sandbox is in place here.
    python.args(["-c", include_str!("locate.py")]).env("PYTHONSAFEPATH", "1");
    let output = tools::run(python, NEED, stop)?;
    let listing = String::from_utf8_lossy(&output.stdout);
    // Skip the text before the first NUL: it is anything that the interpreter printed at startup.
    let mut paths = listing.split('\0').skip(1);
    match paths.next() {
        Some(executable) if output.status.success() => {
            let installation: Vec<_> = paths.by_ref().take_while(|it| !it.is_empty()).collect();
            Ok(Interpreter::new(executable, &installation, &paths.collect::<Vec<_>>()))
        }
        _ => {
            let why = String::from_utf8_lossy(&output.stderr);
            Err(Error::system(format!("{NEED}, but `{}` says: {}", command.join(" "), why.trim())))
        }
    }
}
