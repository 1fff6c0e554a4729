//! What a sandboxed bot is given.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::{env, fs};

use reversi_host::Sandbox;

use super::own_files::OwnFiles;

#[rustfmt::skip]
const SYSTEM: &[&str] = &[
    "/bin", "/etc", "/lib", "/lib32", "/lib64", "/opt", "/sbin", "/usr", "/nix/store", "/gnu/store",
    "/dev/random", "/dev/urandom", "/dev/zero", "/proc/cpuinfo", "/proc/meminfo",
    "/sys/devices/system/cpu",
];

/// What only root can read among those. A bot that root runs must not.
const ROOTS_SECRETS: &[&str] = &[
    "/etc/shadow",
    "/etc/shadow-",
    "/etc/gshadow",
    "/etc/gshadow-",
    "/etc/ssh",
    "/etc/ssl/private",
];

/// The variables that a bot inherits. The others may hold secrets.
#[rustfmt::skip]
const INHERITED: &[&str] = &[
    "HOME", "LD_LIBRARY_PATH", "PATH", "PYTHONHOME", "PYTHONNOUSERSITE", "PYTHONPATH",
    "PYTHONUSERBASE", reversi_rules::generator::Path::VARIABLE,
];

/// The sandbox for a bot with these files. `private` has the other bots, and may have this one.
pub(super) fn sandbox(
    own: &OwnFiles,
    interpreter: &[PathBuf],
    private: &BTreeSet<PathBuf>,
) -> Sandbox {
    let mut hidden: BTreeSet<_> =
        private.iter().filter(|path| !own.readable.contains(path)).cloned().collect();
    hidden.extend(
        env::home_dir().and_then(|home| home.canonicalize().ok()).filter(|home| home != "/"),
    );

    if rustix::process::geteuid().is_root() {
        hidden.extend(ROOTS_SECRETS.iter().map(PathBuf::from));
    }

    let libraries = env::var_os("LD_LIBRARY_PATH").unwrap_or_default();
    let libraries = env::split_paths(&libraries).filter(|path| path.is_absolute());
    let shared =
        SYSTEM.iter().map(PathBuf::from).chain(libraries).chain(interpreter.iter().cloned());
    let mut readable = BTreeSet::new();
    for path in
        shared.filter_map(|path| path.canonicalize().ok()).chain(own.readable.iter().cloned())
    {
        allow(&path, &hidden, &mut readable);
    }
    Sandbox {
        readable: readable.into_iter().collect(),
        linked: own.beside.clone(),
        environment: INHERITED
            .iter()
            .filter_map(|name| Some((name.into(), env::var_os(name)?)))
            .collect(),
        interpreter: !interpreter.is_empty(),
    }
}

/// Allows all of `path` that is not hidden. The kernel's rules can only add, so a folder with
/// something hidden in it is allowed piece by piece.
fn allow(path: &Path, hidden: &BTreeSet<PathBuf>, readable: &mut BTreeSet<PathBuf>) {
    // In order, whatever lies within a folder comes right after it.
    match hidden.range(path.to_owned()..).next().filter(|first| first.starts_with(path)) {
        None => drop(readable.insert(path.to_owned())),
        Some(first) if first == path => {}
        Some(_) => {
            let entries = fs::read_dir(path).into_iter().flatten().flatten();
            for entry in entries.filter(|entry| !entry.path().is_symlink()) {
                allow(&entry.path(), hidden, readable);
            }
        }
    }
}
