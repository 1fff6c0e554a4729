//! Runs an outside tool, such as cargo or Python, and collects its output.

use std::fs::File;
use std::io::{self, Read, Seek};
use std::process::{Command, Output, Stdio};
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;
use std::time::Duration;

use reversi_arena::player::Fault;

use crate::os::{self, Group};

/// How often to poll whether the tool has exited or the run has been cancelled.
const CHECK: Duration = Duration::from_millis(2);

/// Runs a command until it exits. The command is shielded from Ctrl-C and other stop signals, so a
/// failed exit status is a real failure of the tool, and not an interruption.
///
/// # Errors
///
/// If the command cannot be started, or if `stop` is set while the command runs.
pub fn run_tool(mut command: Command, stop: &AtomicBool) -> Result<Output, Fault> {
    let (stdout, stderr) = (tempfile::tempfile()?, tempfile::tempfile()?);
    command.stdin(Stdio::null()).stdout(stdout.try_clone()?).stderr(stderr.try_clone()?);
    let turn = os::spawn_lock();
    let mut group = Group::spawn(command)?;
    drop(turn);
    while !group.has_ended()? && !stop.load(Ordering::Relaxed) {
        thread::sleep(CHECK);
    }
    if stop.load(Ordering::Relaxed) {
        return Err(Fault::Stopped);
    }
    Ok(Output { status: group.kill()?, stdout: contents(stdout)?, stderr: contents(stderr)? })
}

fn contents(mut file: File) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    file.rewind()?;
    file.read_to_end(&mut bytes).map(|_| bytes)
}
