//! Decides which paths a sandboxed bot may read, and words the forfeit message for opening a file
//! that is withheld from the bot.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::{env, fs};

use reversi_arena::hint::Hint;
use reversi_host::{ForfeitMessage, Sandbox, WithheldFiles, os};

use super::files::RunFiles;
use super::list::{FileList, Neighbourhood};
use crate::bot::discover::has_player;
use crate::bot::languages;
use crate::system::paths;

/// The system paths that every sandboxed bot may read, because any program may need them.
#[rustfmt::skip]
const SYSTEM: &[&str] = &[
    "/bin", "/etc", "/lib", "/lib32", "/lib64", "/sbin", "/nix/store", "/gnu/store",
    "/usr/bin", "/usr/include", "/usr/lib", "/usr/lib64", "/usr/local/bin", "/usr/local/lib",
    "/dev/random", "/dev/urandom", "/dev/zero", "/proc/cpuinfo", "/proc/meminfo",
    "/sys/devices/system/cpu",
];

/// System folders that may also contain users' own work, as in `/usr/src/app`. A bot may read these
/// folders except for the paths that are hidden from it.
const SHARED_WITH_USERS: &[&str] = &["/opt", "/usr"];

/// Secrets inside the system paths that only root can read. They are hidden from bots when the
/// judge runs as root.
const ROOT_ONLY: &[&str] = &[
    "/etc/shadow",
    "/etc/shadow-",
    "/etc/gshadow",
    "/etc/gshadow-",
    "/etc/ssh",
    "/etc/ssl/private",
];

/// The environment variables that every sandboxed bot inherits, besides those that its language
/// lists. All other variables are removed, since they may hold secrets.
const INHERITED: &[&str] =
    &["HOME", "LD_LIBRARY_PATH", "PATH", reversi_rules::generator::InstructionSet::VARIABLE];

/// Builds the sandbox for a bot with this file list. `installed` has the paths that the bot's
/// interpreter or compiler reads. Even if the bot plays from copies of its files, the originals
/// stay readable, because the bot may open one by its absolute path.
pub(super) fn sandbox(
    (list, files): (&FileList, &RunFiles),
    installed: &[PathBuf],
    neighbourhood: &Neighbourhood,
) -> Sandbox {
    let libraries = env::var_os("LD_LIBRARY_PATH").unwrap_or_default();
    let libraries = env::split_paths(&libraries).filter(|path| path.is_absolute());
    let installed = installed.iter().chain(&list.installed).cloned();
    let needed = SYSTEM.iter().map(PathBuf::from).chain(libraries).chain(installed);
    let needed: BTreeSet<_> = needed.flat_map(|path| path.canonicalize()).collect();

    let own: BTreeSet<_> = list.files().chain(&list.folders).cloned().collect();
    let mut withheld = withheld_files(list, files);
    withheld.0.retain(|path, _| !is_within(path, &needed) && !is_top_level_folder(path));
    let mut hidden: BTreeSet<_> = neighbourhood.private.difference(&own).cloned().collect();
    // Hide the home folder, the withheld files, and the temporary folder, which holds the copies of
    // the other bots' files.
    hidden.extend(neighbourhood.personal.iter().chain(withheld.0.keys()).cloned());
    if os::is_root() {
        hidden.extend(ROOT_ONLY.iter().map(PathBuf::from));
    }

    let shared = SHARED_WITH_USERS.iter().flat_map(fs::canonicalize);
    let outermost =
        own.iter().filter(|it| !it.parent().is_some_and(|it| list.folders.contains(it)));
    let mut readable = BTreeSet::from_iter(files.root());
    for path in outermost.filter(|it| !it.is_symlink()).chain(&needed).cloned().chain(shared) {
        allow(&path, &hidden, &mut readable);
    }
    // A bot may open the parent folders of its interpreter or libraries while it resolves their
    // paths. Opening such a folder must not be a forfeit.
    let passed = needed.iter().chain(&neighbourhood.personal).flat_map(|path| path.ancestors());
    passed.for_each(|folder| drop(withheld.0.remove(folder)));

    let copies = |paths: &[PathBuf]| paths.iter().map(|path| files.path_of(path)).collect();
    Sandbox {
        readable: readable.into_iter().collect(),
        beside: copies(&list.beside),
        above: copies(&list.above),
        withheld: withheld.into(),
        environment: INHERITED
            .iter()
            .chain(languages::ALL.iter().flat_map(|language| language.environment))
            .filter_map(|name| Some((name.into(), env::var_os(name)?)))
            .collect(),
    }
}

fn withheld_files(list: &FileList, files: &RunFiles) -> WithheldFiles {
    let here = env::current_dir().and_then(fs::canonicalize).unwrap_or_default();
    let name = |path: &Path, base: &Path| paths::to_text(path.strip_prefix(base).unwrap_or(path));
    let withheld = list.withheld.iter().map(|path| {
        if list.is_stored {
            let name = name(path, &list.home);
            let reason = format!(
                "the bot opened {name}, but the ladder has no copy of that file: add the bot to \
                 the ladder again, with the option data= naming the file"
            );
            return (files.path_of(path), ForfeitMessage { reason, hint: Hint::Option, name });
        }
        let name = name(path, &here);
        let reason = format!("the bot opened {name}, which the sandbox does not let it read");
        (path.clone(), ForfeitMessage { reason, hint: Hint::Withheld, name })
    });
    let rivals = list.rivals.iter().map(|path| {
        let name = name(path, &here);
        let reason =
            format!("the bot opened {name}, which belongs to another bot or to the grader");
        // A private file that defines no player may be a file of the course that merely sits among
        // the submissions. The hint tells `grade` that the failure may not be the student's fault.
        let hint = if has_player(path, &[]) { Hint::Rival } else { Hint::Withheld };
        (path.clone(), ForfeitMessage { reason, hint, name })
    });
    let all = withheld.chain(rivals);
    WithheldFiles(all.filter_map(|(path, it)| Some((path.canonicalize().ok()?, it))).collect())
}

fn is_within(path: &Path, folders: &BTreeSet<PathBuf>) -> bool {
    path.ancestors().any(|it| folders.contains(it))
}

/// Whether `path` is a folder such as `/usr` or `/var`. Libraries open such folders by themselves,
/// so doing that must not be a forfeit.
fn is_top_level_folder(path: &Path) -> bool {
    path.ancestors().count() <= 2 && path.is_dir()
}

/// Adds everything under `path` to `readable`, except for the `hidden` paths. Landlock rules can
/// only grant access, so a folder that contains something hidden is allowed entry by entry.
fn allow(path: &Path, hidden: &BTreeSet<PathBuf>, readable: &mut BTreeSet<PathBuf>) {
    // In sorted order, the paths inside a folder come right after the folder itself.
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
