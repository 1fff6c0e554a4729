//! The limits and the sandbox that a worker runs under.

use std::ffi::OsString;
use std::io;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use reversi_strategy::Goal;

use crate::os::OpenAttempt;
use crate::output::Echo;
use crate::protocol::Spawns;
use crate::scratch::Scratch;
use crate::withheld::{ForfeitMessage, WithheldFiles};

/// The settings for a worker process: its limits, its sandbox and its environment.
#[derive(Clone, Debug, Default)]
pub struct WorkerConfig {
    /// The most time that an ordinary move can take. The judge gives each move its own limit.
    pub longest_move: Duration,
    /// The CPU time limit for loading the bot, for starting a game, and for running a command.
    pub loading_time: Duration,
    /// Whether the bot may work during its opponent's turn. Otherwise it is paused then.
    pub ponders: bool,
    /// The goal that the bot is told.
    pub goal: Goal,
    /// The memory limit in MB, if there is one.
    pub memory_mb: Option<u64>,
    /// The worker's sandbox, or `None` to run without a sandbox.
    pub sandbox: Option<Sandbox>,
    /// Environment variables to set. They override the variables that the worker inherits.
    pub environment: Vec<(OsString, OsString)>,
    /// The working directory of a worker that has no sandbox. `None` means the current directory.
    pub folder: Option<PathBuf>,
    /// The kind of child processes that the plugin starts. The sandbox allows no others.
    pub spawns: Spawns,
    /// A callback that receives everything that the worker prints.
    pub echo: Option<Echo>,
    /// The temporary folder that holds a copy of the bot's files. This path is removed from the
    /// bot's output and error messages.
    pub copy_root: Option<PathBuf>,
    /// A cancellation flag. Once it is set, the judge stops waiting for the worker.
    pub stop: Arc<AtomicBool>,
}

impl WorkerConfig {
    /// Sets the working directory and environment of a worker's command. Returns the new scratch
    /// folder if the worker has a sandbox.
    pub(crate) fn prepare(&self, command: &mut Command) -> io::Result<Option<Scratch>> {
        if let Some(folder) = &self.folder {
            command.current_dir(folder);
        }
        let scratch = self.sandbox.as_ref().map(|it| it.prepare(command)).transpose()?;
        command.envs(self.environment.iter().cloned());
        self.announce_limits(command);
        command.env("REVERSI_GOAL", self.goal.to_string());
        Ok(scratch)
    }

    /// Handles a bot's attempt to open a file. If the bot is writing to one of its own files, it is
    /// given a writable copy. If the bot is reading a withheld file, returns the reason for its
    /// forfeit.
    pub(crate) fn check_open_attempt(
        &self,
        attempt: &OpenAttempt,
        scratch: &Scratch,
    ) -> Option<ForfeitMessage> {
        let sandbox = self.sandbox.as_ref()?;
        if let Some(root) = self.copy_root.as_ref().filter(|_| attempt.is_write_only) {
            let is_own =
                |it: &Path| it.starts_with(root) && sandbox.beside.iter().any(|own| own == it);
            // An error can be ignored: the symlink then stays, and the kernel refuses the write.
            let _ = scratch.make_writable(&attempt.path, is_own);
        }
        sandbox.withheld.find(attempt, scratch).cloned()
    }

    /// Passes the limits in environment variables: the move time for a program, and the memory
    /// limit for a JVM, which would otherwise size its heap from the machine's total memory.
    fn announce_limits(&self, command: &mut Command) {
        command.env("REVERSI_MOVE_TIME", self.longest_move.as_secs_f64().to_string());
        if let Some(memory) = self.memory_mb {
            let options = format!("-XX:MaxRAM={memory}m -XX:MaxRAMPercentage=60 -XX:-UsePerfData");
            command.env("JAVA_TOOL_OPTIONS", options);
        }
    }
}

/// The files and environment variables that a sandboxed worker can access.
#[derive(Clone, Debug, Default)]
pub struct Sandbox {
    /// The files and folders that the worker may read.
    pub readable: Vec<PathBuf>,
    /// The files and folders that get a symlink in the scratch folder, which is the worker's
    /// working directory.
    pub beside: Vec<PathBuf>,
    /// The files and folders that get a symlink in the parent of the scratch folder.
    pub above: Vec<PathBuf>,
    /// The files that the bot forfeits for trying to read.
    pub withheld: Arc<WithheldFiles>,
    /// The environment variables that the worker inherits.
    pub environment: Vec<(OsString, OsString)>,
}

impl Sandbox {
    /// Whether the judge must inspect each attempt to open a file, which slows the bot down. That
    /// is needed if any file is withheld, or if the bot has extra files beside its main file, which
    /// it might write to.
    pub(crate) fn must_see_opens(&self) -> bool {
        !self.withheld.0.is_empty() || self.beside.iter().any(|it| Some(it) != self.beside.first())
    }

    /// Creates a scratch folder, and makes it the working directory of `command`.
    fn prepare(&self, command: &mut Command) -> io::Result<Scratch> {
        let scratch = Scratch::new(&self.beside, &self.above)?;
        command.env_clear().envs(self.environment.iter().cloned());
        command.env("TMPDIR", scratch.path()).current_dir(scratch.path());
        Ok(scratch)
    }
}
