//! Ensures that a worker's process group is killed when the judge dies, on Linux.

use std::io;
use std::os::fd::AsRawFd;
use std::os::unix::net::UnixStream;
use std::os::unix::process::CommandExt;
use std::process::{Child, Command};

use rustix::process::Pid;

/// The `fcntl` command `F_SETSIG`, from `<asm-generic/fcntl.h>`. The libc crate lacks it.
const F_SETSIG: libc::c_int = 10;

/// Holds both ends of a socket pair. Each end is set to send `SIGKILL` to the worker's process
/// group when the other end closes. However the judge exits, the kernel closes one end first, which
/// kills the group. Unlike `PR_SET_PDEATHSIG`, this also kills grandchildren, and a bot cannot
/// disable it.
#[derive(Debug)]
pub(crate) struct Lifeline {
    group: Pid,
    _ends: [UnixStream; 2],
}

impl Lifeline {
    /// Starts a command as the leader of a new process group.
    pub(crate) fn spawn(command: &mut Command) -> io::Result<(Child, Self)> {
        let ends: [UnixStream; 2] = UnixStream::pair()?.into();
        let mut leader = command.process_group(0).spawn()?;
        let group = Pid::from_child(&leader);
        if let Err(error) = ends.iter().try_for_each(|end| arm(end, group)) {
            let _ = leader.kill().and_then(|()| leader.wait());
            return Err(error);
        }
        Ok((leader, Self { group, _ends: ends }))
    }

    pub(crate) fn group(&self) -> Pid {
        self.group
    }

    /// Does nothing, because this lifeline also works while the group is paused.
    #[expect(clippy::unused_self, reason = "every Unix system has this method")]
    pub(crate) fn keep_running(&self) {}
}

fn arm(end: &UnixStream, group: Pid) -> io::Result<()> {
    let settings = [
        (libc::F_SETOWN, -group.as_raw_pid()),
        (F_SETSIG, libc::SIGKILL),
        (libc::F_SETFL, libc::O_ASYNC),
    ];
    for (setting, value) in settings {
        // SAFETY: the descriptor is open, and each of these settings takes an integer.
        if unsafe { libc::fcntl(end.as_raw_fd(), setting, value) } == -1 {
            return Err(io::Error::last_os_error());
        }
    }
    Ok(())
}
