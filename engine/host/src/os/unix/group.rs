//! A worker's process group. The processes are measured together and killed together, and they are
//! also killed if the judge dies.

use std::os::unix::process::CommandExt;
use std::process::{Child, Command, ExitStatus};
use std::{io, mem, ptr};

use rustix::process::{Pid, Signal, WaitId, WaitIdOptions, kill_process_group, waitid};

use super::kernel::{self, Lifeline};
use crate::os::Usage;

/// The signals that a terminal, a shutdown or a cluster scheduler sends to stop a job.
const STOP_SIGNALS: [libc::c_int; 3] = [libc::SIGHUP, libc::SIGINT, libc::SIGTERM];

/// A child process and its descendants, which share one process group.
#[derive(Debug)]
pub(crate) struct Group {
    child: Child,
    /// The child's exit status, once it has been reaped. After that, the group's ID may be reused,
    /// so the group must not be signalled again.
    status: Option<ExitStatus>,
    lifeline: Lifeline,
}

impl Group {
    /// Starts a command in a new process group.
    pub(crate) fn spawn(mut command: Command) -> io::Result<Self> {
        let (child, lifeline) = Lifeline::spawn(ignoring_stop_signals(&mut command))?;
        Ok(Self { child, status: None, lifeline })
    }

    /// Whether a process or thread belongs to the group.
    pub(super) fn contains(&self, process: i32) -> bool {
        // SAFETY: the call takes and returns plain numbers.
        process > 0 && unsafe { libc::getpgid(process) } == self.lifeline.group().as_raw_pid()
    }

    pub(crate) fn usage(&self) -> Usage {
        kernel::usage(|process| self.contains(process))
    }

    /// Whether the child has exited. The child is not reaped, so the group's ID cannot be reused
    /// yet.
    pub(crate) fn has_ended(&mut self) -> io::Result<bool> {
        let options = WaitIdOptions::EXITED | WaitIdOptions::NOHANG | WaitIdOptions::NOWAIT;
        Ok(waitid(WaitId::Pid(Pid::from_child(&self.child)), options)?.is_some())
    }

    /// Tells the group's processes that their bot has run out of time. The signal is `SIGURG`,
    /// which a process ignores unless it has a handler.
    pub(crate) fn announce_timeout(&self) {
        self.signal(Signal::URG);
    }

    /// Stops all the group's threads from running, until [`Self::resume`] is called.
    pub(crate) fn pause(&mut self) {
        self.signal(Signal::STOP);
        self.lifeline.keep_running();
    }

    pub(crate) fn resume(&mut self) {
        self.signal(Signal::CONT);
    }

    /// Sends a signal to every process in the group. That fails only if no process is left.
    fn signal(&self, signal: Signal) {
        if self.status.is_none() {
            let _ = kill_process_group(self.lifeline.group(), signal);
        }
    }

    /// Kills every process in the group, and returns the child's exit status.
    pub(crate) fn kill(&mut self) -> io::Result<ExitStatus> {
        if let Some(status) = self.status {
            return Ok(status);
        }
        self.signal(Signal::KILL);
        // The child is also killed directly, in case it has left the group.
        let _ = self.child.kill();
        Ok(*self.status.insert(self.child.wait()?))
    }
}

impl Drop for Group {
    fn drop(&mut self) {
        let _ = self.kill();
    }
}

/// Makes a command ignore [`STOP_SIGNALS`]. A cluster scheduler sends those signals to every
/// process, in no fixed order. A worker that died before the judge received its own signal would
/// look like a crashed bot.
pub(super) fn ignoring_stop_signals(command: &mut Command) -> &mut Command {
    // SAFETY: `ignore_stop_signals` makes only async-signal-safe calls.
    unsafe { command.pre_exec(ignore_stop_signals) }
}

/// Both ignores and blocks the stop signals, because some programs reset their signal handlers and
/// others reset their signal mask.
fn ignore_stop_signals() -> io::Result<()> {
    // SAFETY: a set of signals is plain integers, and it outlives each call.
    unsafe {
        let mut set = mem::zeroed();
        libc::sigemptyset(&raw mut set);
        for signal in STOP_SIGNALS {
            libc::signal(signal, libc::SIG_IGN);
            libc::sigaddset(&raw mut set, signal);
        }
        match libc::sigprocmask(libc::SIG_BLOCK, &raw const set, ptr::null_mut()) {
            -1 => Err(io::Error::last_os_error()),
            _ => Ok(()),
        }
    }
}
