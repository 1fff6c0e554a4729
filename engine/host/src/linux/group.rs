//! A worker's processes: measured together, killed together, and tied to the judge's life.

use std::os::fd::AsRawFd;
use std::os::unix::net::UnixStream;
use std::os::unix::process::CommandExt;
use std::process::{Child, Command, ExitStatus};
use std::time::Duration;
use std::{fs, io, mem, ptr};

use rustix::param::{clock_ticks_per_second, page_size};
use rustix::process::{Pid, Signal, WaitId, WaitIdOptions, kill_process_group, waitid};

/// From `<asm-generic/fcntl.h>`; the libc crate lacks it.
const F_SETSIG: libc::c_int = 10;

/// The signals with which a terminal, a shutdown or a cluster tells a job to stop.
const STOP_SIGNALS: [libc::c_int; 3] = [libc::SIGHUP, libc::SIGINT, libc::SIGTERM];

/// A process group.
#[derive(Debug)]
pub(crate) struct Group {
    leader: Child,
    /// Set once the leader is reaped, after which its number may be someone else's.
    status: Option<ExitStatus>,
    _lifeline: [UnixStream; 2],
}

/// What a group has used so far.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Usage {
    pub(crate) cpu: Duration,
    /// The bytes of its largest process. A sum would count the pages that forks share many times.
    pub(crate) resident: u64,
    /// Whether one of its processes is running, or waiting for a core.
    pub(crate) runnable: bool,
}

impl Group {
    /// Starts a command as the leader of a new group.
    ///
    /// The group is deaf to [`STOP_SIGNALS`]. A cluster sends them to every process in any order,
    /// and one that died before the judge had heard would seem to have crashed.
    ///
    /// We hold both ends of a socket pair, each set to send the group `SIGKILL` when the other
    /// closes. However this process ends, the kernel closes one of them first. Unlike
    /// `PR_SET_PDEATHSIG`, that also reaches grandchildren, and no bot can undo it.
    pub(crate) fn spawn(mut command: Command) -> io::Result<Self> {
        let lifeline: [UnixStream; 2] = UnixStream::pair()?.into();
        let ends = lifeline.each_ref().map(AsRawFd::as_raw_fd);
        // SAFETY: the function makes only calls that are safe after a fork.
        let leader = unsafe { command.pre_exec(deafen) }.process_group(0).spawn()?;
        let group = Self { leader, status: None, _lifeline: lifeline };
        let settings = [
            (libc::F_SETOWN, -group.id()),
            (F_SETSIG, libc::SIGKILL),
            (libc::F_SETFL, libc::O_ASYNC),
        ];
        for end in ends {
            for (setting, value) in settings {
                // SAFETY: the descriptor is open, and each of these settings takes an integer.
                if unsafe { libc::fcntl(end, setting, value) } == -1 {
                    return Err(io::Error::last_os_error());
                }
            }
        }
        Ok(group)
    }

    fn id(&self) -> i32 {
        self.leader.id() as i32
    }

    /// Whether a process or thread belongs to the group.
    pub(crate) fn contains(&self, process: i32) -> bool {
        // SAFETY: the call takes and returns plain numbers.
        process > 0 && unsafe { libc::getpgid(process) } == self.id()
    }

    pub(crate) fn usage(&self) -> Usage {
        let entries = fs::read_dir("/proc").into_iter().flatten().flatten();
        let members = entries.filter_map(|entry| entry.file_name().to_str()?.parse().ok());
        members.filter(|&process| self.contains(process)).filter_map(usage_of).fold(
            Usage::default(),
            |all, one| Usage {
                cpu: all.cpu + one.cpu,
                resident: all.resident.max(one.resident),
                runnable: all.runnable || one.runnable,
            },
        )
    }

    /// Whether the leader has ended. It is not reaped, so the group keeps its number.
    pub(crate) fn has_ended(&self) -> io::Result<bool> {
        let options = WaitIdOptions::EXITED | WaitIdOptions::NOHANG | WaitIdOptions::NOWAIT;
        Ok(waitid(WaitId::Pid(Pid::from_child(&self.leader)), options)?.is_some())
    }

    /// Kills every process, and says how the leader ended.
    pub(crate) fn kill(&mut self) -> io::Result<ExitStatus> {
        if let Some(status) = self.status {
            return Ok(status);
        }
        // These fail only if nobody is left to kill. The leader may have left its group.
        let _ = kill_process_group(Pid::from_child(&self.leader), Signal::KILL);
        let _ = self.leader.kill();
        Ok(*self.status.insert(self.leader.wait()?))
    }
}

impl Drop for Group {
    fn drop(&mut self) {
        let _ = self.kill();
    }
}

/// Both ignores and blocks the signals, since some programs undo the one and some the other.
fn deafen() -> io::Result<()> {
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

/// Reads `/proc/PID/stat`, whose fields are numbered in `proc_pid_stat(5)`.
fn usage_of(process: i32) -> Option<Usage> {
    let stat = fs::read(format!("/proc/{process}/stat")).ok()?;
    let stat = String::from_utf8_lossy(&stat);
    let fields: Vec<_> = stat.rsplit_once(") ")?.1.split(' ').collect();
    let number = |field: usize| fields.get(field - 3)?.parse::<u64>().ok();
    let ticks = number(14)? + number(15)? + number(16)? + number(17)?;
    Some(Usage {
        cpu: Duration::from_millis(ticks * 1000 / clock_ticks_per_second()),
        resident: number(24)? * page_size() as u64,
        runnable: fields[0] == "R",
    })
}
