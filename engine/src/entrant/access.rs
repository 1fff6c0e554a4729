//! What a sandboxed bot is given.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::{env, fs};

use reversi_host::{Sandbox, os};

use super::files::Files;
use super::own_files::OwnFiles;
use crate::bot::languages;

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

/// The variables that a bot inherits, besides those of the languages. The others may hold secrets.
const INHERITED: &[&str] =
    &["HOME", "LD_LIBRARY_PATH", "PATH", reversi_rules::generator::Path::VARIABLE];

/// The files and folders that a bot may read, by their canonical paths.
pub(super) struct Access {
    pub(super) own: BTreeSet<PathBuf>,
    /// The system's, and its interpreter's.
    shared: BTreeSet<PathBuf>,
}

impl Access {
    /// `private` has the other bots, and may have this one.
    pub(super) fn new(
        own: &OwnFiles,
        interpreter: &[PathBuf],
        private: &BTreeSet<PathBuf>,
    ) -> Self {
        let mut hidden: BTreeSet<_> =
            private.iter().filter(|path| !own.readable.contains(path)).cloned().collect();
        // The temporary folder has the copies of the other bots.
        let folders = env::home_dir().into_iter().chain([env::temp_dir()]);
        hidden.extend(folders.flat_map(|it| it.canonicalize()).filter(|folder| folder != "/"));
        if os::is_root() {
            hidden.extend(ROOTS_SECRETS.iter().map(PathBuf::from));
        }

        let mut access = Self { own: BTreeSet::new(), shared: BTreeSet::new() };
        for path in &own.readable {
            allow(path, &hidden, &mut access.own);
        }
        let libraries = env::var_os("LD_LIBRARY_PATH").unwrap_or_default();
        let libraries = env::split_paths(&libraries).filter(|path| path.is_absolute());
        let shared = SYSTEM.iter().map(PathBuf::from).chain(libraries).chain(interpreter.to_vec());
        for path in shared.flat_map(|path| path.canonicalize()) {
            allow(&path, &hidden, &mut access.shared);
        }
        access
    }

    /// The originals stay readable, for a bot that opens one by its full path.
    pub(super) fn sandbox(&self, own: &OwnFiles, files: &Files) -> Sandbox {
        Sandbox {
            readable: self.shared.iter().chain(&self.own).cloned().chain(files.root()).collect(),
            linked: own.beside.iter().map(|path| files.path_of(path)).collect(),
            environment: INHERITED
                .iter()
                .chain(languages::ALL.iter().flat_map(|language| language.environment))
                .filter_map(|name| Some((name.into(), env::var_os(name)?)))
                .collect(),
        }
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
