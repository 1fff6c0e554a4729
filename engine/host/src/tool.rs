//! Running a compiler or another tool, which only the judge can stop.

use std::fs::File;
use std::io::{self, Read, Seek};
use std::process::{Command, Output, Stdio};
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;
use std::time::Duration;

use reversi_arena::player::Fault;

use crate::os::{self, Group};

/// How often it is checked whether the tool has ended, or should.
const CHECK: Duration = Duration::from_millis(2);

/// Runs a command to its end. A signal to stop cannot make it fail, so its failure is its own.
///
/// # Errors
///
/// If it cannot be started, or `stop` is set meanwhile.
pub fn run_tool(mut command: Command, stop: &AtomicBool) -> Result<Output, Fault> {
    let (stdout, stderr) = (tempfile::tempfile()?, tempfile::tempfile()?);
    command.stdin(Stdio::null()).stdout(stdout.try_clone()?).stderr(stderr.try_clone()?);
    let turn = os::turn_to_spawn();
    let mut group = Group::spawn(command)?;
    drop(turn);
    loop {
        let has_ended = group.has_ended()?;
        if stop.load(Ordering::Relaxed) {
            return Err(Fault::Stopped);
        }
        if has_ended {
            break;
        }
        thread::sleep(CHECK);
    }
    Ok(Output { status: group.kill()?, stdout: contents(stdout)?, stderr: contents(stderr)? })
}

fn contents(mut file: File) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    file.rewind()?;
    file.read_to_end(&mut bytes).map(|_| bytes)
}
