//! The limits and the sandbox that a worker runs under.

use std::ffi::OsString;
use std::io;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use crate::output::Echo;
use crate::protocol::Starts;
use crate::scratch::Scratch;
use crate::withheld::{Objection, Opening, Withheld};

/// The terms on which a worker runs.
#[derive(Clone, Debug)]
pub struct Conditions {
    /// CPU time for one move. Loading may take longer.
    pub time: Duration,
    /// Memory, in MB.
    pub memory_mb: Option<u64>,
    /// What it may reach, if not everything.
    pub sandbox: Option<Sandbox>,
    /// Variables to set, over those that it inherits or its sandbox gives it.
    pub environment: Vec<(OsString, OsString)>,
    /// Where it starts if it has no sandbox, unless that is the current folder.
    pub folder: Option<PathBuf>,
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
    /// Sets a worker's folder and environment. Returns its scratch folder, if it has a sandbox.
    pub(crate) fn prepare(&self, command: &mut Command) -> io::Result<Option<Scratch>> {
        if let Some(folder) = &self.folder {
            command.current_dir(folder);
        }
        let scratch = self.sandbox.as_ref().map(|it| it.prepare(command)).transpose()?;
        command.envs(self.environment.iter().cloned());
        self.announce_limits(command);
        Ok(scratch)
    }

    /// Prepares the scratch folder for an attempt to open a file, and returns any objection to it.
    pub(crate) fn rule_on(&self, opening: &Opening, scratch: &Scratch) -> Option<Objection> {
        let sandbox = self.sandbox.as_ref()?;
        if let Some(root) = self.copy_root.as_ref().filter(|_| opening.is_write_only) {
            let is_own =
                |it: &Path| it.starts_with(root) && sandbox.beside.iter().any(|own| own == it);
            // If the link stays, the kernel refuses the write.
            let _ = scratch.make_writable(&opening.path, is_own);
        }
        sandbox.withheld.objection(opening, scratch).cloned()
    }

    /// Tells the adapters their limits, and any JVM too, which would go by the machine's memory.
    fn announce_limits(&self, command: &mut Command) {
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
    pub beside: Vec<PathBuf>,
    /// Those that get a link in the folder above that.
    pub above: Vec<PathBuf>,
    /// What it must not try to read.
    pub withheld: Arc<Withheld>,
    /// The variables that it inherits.
    pub environment: Vec<(OsString, OsString)>,
}

impl Sandbox {
    /// Whether the judge must see each attempt to open a file, which costs time. It must if a file is
    /// withheld, or if the bot has files beside its own, to which it might write.
    pub(crate) fn needs_openings(&self) -> bool {
        !self.withheld.0.is_empty() || self.beside.iter().any(|it| Some(it) != self.beside.first())
    }

    /// Makes a scratch folder, and has `command` start in it.
    fn prepare(&self, command: &mut Command) -> io::Result<Scratch> {
        let scratch = Scratch::new(&self.beside, &self.above)?;
        command.env_clear().envs(self.environment.iter().cloned());
        command.env("TMPDIR", scratch.path()).current_dir(scratch.path());
        Ok(scratch)
    }
}
