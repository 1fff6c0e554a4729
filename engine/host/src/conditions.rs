//! The limits and the sandbox that a worker runs under.

use std::ffi::OsString;
use std::io;
use std::path::PathBuf;
use std::process::Command;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use tempfile::TempDir;

use crate::os::files::symlink;
use crate::output::Echo;

/// The terms on which a worker runs.
#[derive(Clone, Debug)]
pub struct Conditions {
    /// CPU time for one move. Loading may take longer.
    pub time: Duration,
    /// Memory, in MB.
    pub memory_mb: Option<u64>,
    /// What it may reach, if not everything.
    pub sandbox: Option<Sandbox>,
    /// Where all its output goes.
    pub echo: Option<Echo>,
    /// The temporary folder with a copy of its files, which is left out of all that it says.
    pub copy_root: Option<PathBuf>,
    /// Ends any wait, once it is set.
    pub stop: Arc<AtomicBool>,
}

/// What a sandboxed worker is given.
#[derive(Clone, Debug, Default)]
pub struct Sandbox {
    /// The files and folders that it may read.
    pub readable: Vec<PathBuf>,
    /// The files and folders that get a link in its scratch folder, where it starts.
    pub linked: Vec<PathBuf>,
    /// Its whole environment.
    pub environment: Vec<(OsString, OsString)>,
    /// Whether the plugin starts an interpreter when it opens, which then forks for each game.
    pub interpreter: bool,
}

impl Sandbox {
    /// Makes a scratch folder, and has `command` start in it.
    pub(crate) fn prepare(&self, command: &mut Command) -> io::Result<TempDir> {
        let scratch = TempDir::with_prefix("reversi-scratch-")?;
        for (path, name) in self.linked.iter().filter_map(|path| Some((path, path.file_name()?))) {
            let link = scratch.path().join(name);
            if !link.is_symlink() {
                symlink(path, link)?;
            }
        }
        command.env_clear().envs(self.environment.iter().cloned());
        command.env("TMPDIR", scratch.path()).current_dir(scratch.path());
        Ok(scratch)
    }
}
