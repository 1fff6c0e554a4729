//! Ensures that a worker's process group is killed when the judge dies, on any Unix system.

use std::os::unix::process::CommandExt;
use std::process::{Child, Command, Stdio};
use std::time::Duration;
use std::{io, thread};

use rustix::process::{Pid, Signal, kill_process};

use crate::os::unix::group::ignoring_stop_signals;

/// A shell that leads the process group and waits on a pipe from the judge. When the judge dies,
/// the pipe closes and the shell kills the group.
#[derive(Debug)]
pub(crate) struct Lifeline(Child);

impl Lifeline {
    /// Starts a command in a new process group.
    pub(crate) fn spawn(command: &mut Command) -> io::Result<(Child, Self)> {
        let mut shell = Command::new("/bin/sh");
        shell.args(["-c", "read -r _; kill -s KILL 0"]).process_group(0);
        shell.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null());
        let lifeline = Self(ignoring_stop_signals(&mut shell).spawn()?);
        command.process_group(lifeline.group().as_raw_pid());

        // Retry on `ETXTBSY`. A process that another thread has just forked may briefly hold the
        // newly written executable open for writing.
        for _ in 0..100 {
            match command.spawn() {
                Err(error) if error.kind() == io::ErrorKind::ExecutableFileBusy => {
                    thread::sleep(Duration::from_millis(10));
                }
                spawned => return Ok((spawned?, lifeline)),
            }
        }
        Err(io::ErrorKind::ExecutableFileBusy.into())
    }

    pub(crate) fn group(&self) -> Pid {
        Pid::from_child(&self.0)
    }

    /// Lets the shell run on after its group has been paused, so that it can still kill the group.
    pub(crate) fn keep_running(&self) {
        let _ = kill_process(self.group(), Signal::CONT);
    }
}

impl Drop for Lifeline {
    fn drop(&mut self) {
        let _ = self.0.kill().and_then(|()| self.0.wait());
    }
}
