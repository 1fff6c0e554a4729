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
use crate::protocol::Starts;

/// The terms on which a worker runs.
#[derive(Clone, Debug)]
pub struct Conditions {
    /// CPU time for one move. Loading may take longer.
    pub time: Duration,
    /// Memory, in MB.
    pub memory_mb: Option<u64>,
    /// What it may reach, if not everything.
    pub sandbox: Option<Sandbox>,
    /// The processes that it starts. The sandbox allows no others.
    pub starts: Starts,
    /// Where all its output goes.
    pub echo: Option<Echo>,
    /// The temporary folder with a copy of its files, which is left out of all that it says.
    pub copy_root: Option<PathBuf>,
    /// Ends any wait, once it is set.
    pub stop: Arc<AtomicBool>,
}

impl Conditions {
    /// Tells the adapters their limits, and any JVM too, which would go by the machine's memory.
    pub(crate) fn announce(&self, command: &mut Command) {
        command.env("REVERSI_MOVE_TIME", self.time.as_secs_f64().to_string());
        if let Some(memory) = self.memory_mb {
            let options = format!("-XX:MaxRAM={memory}m -XX:MaxRAMPercentage=60 -XX:-UsePerfData");
            command.env("JAVA_TOOL_OPTIONS", options);
        }
    }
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
