//! Restricts a worker's forks, execs and signals, using seccomp.
//!
//! Normally each such system call blocks until the judge allows or refuses it, through a seccomp
//! listener called the gate. If the kernel cannot provide a listener, fixed filters refuse the
//! calls that neither the worker nor an interpreter needs.

use std::os::fd::{AsFd, AsRawFd, BorrowedFd, OwnedFd};
use std::{io, process};

use libc::c_long;
use reversi_host::os::{OPEN_CALLS, SIGNAL_CALLS};
use reversi_host::protocol::{Confinement, Spawns};
use seccompiler::SeccompCmpOp::{Eq, Gt, MaskedEq, Ne};
use seccompiler::SeccompRule;

use super::files::Signals;
use super::filter::{self, Rules, always, when};

const EXECS: &[c_long] = &[libc::SYS_execve, libc::SYS_execveat];

/// The `fork` and `vfork` system calls. Newer architectures have only `clone`.
#[cfg(target_arch = "x86_64")]
const OLDER_FORKS: &[c_long] = &[libc::SYS_fork, libc::SYS_vfork];
#[cfg(not(target_arch = "x86_64"))]
const OLDER_FORKS: &[c_long] = &[];

/// The mechanism that stops a bot from starting and signalling processes.
pub enum ProcessFilter {
    /// The judge decides each call, after it receives this seccomp listener.
    Gate(OwnedFd),
    /// Fixed seccomp filters. Each game's process must also call [`restrict_game`].
    Fixed,
    /// The bot is not restricted.
    Absent,
}

impl ProcessFilter {
    pub fn listener(&self) -> Option<BorrowedFd<'_>> {
        match self {
            Self::Gate(listener) => Some(listener.as_fd()),
            Self::Fixed | Self::Absent => None,
        }
    }
}

/// Installs the strongest process filter that the kernel supports, and adds any missing protection
/// to `gaps`.
pub fn restrict(
    confinement: &Confinement,
    signals: Signals,
    gaps: &mut Vec<String>,
) -> ProcessFilter {
    let obstacle = match open(confinement.reports_opens) {
        Ok(listener) => return ProcessFilter::Gate(listener),
        Err(obstacle) => obstacle,
    };
    let actions = match signals {
        Signals::Confined => "starting processes",
        Signals::Free => "starting or signalling processes",
    };
    if restrict_worker(confinement.spawns != Spawns::Nothing).is_err() {
        gaps.push(format!("{actions} (this needs seccomp)"));
        return ProcessFilter::Absent;
    }
    let cause = match obstacle.raw_os_error() {
        Some(libc::EBUSY) => "another program, such as WSL, has taken the seccomp listener".into(),
        Some(libc::EINVAL) => "this needs Linux 5.5 or later".into(),
        _ => format!("no seccomp listener: {obstacle}"),
    };
    gaps.push(format!(
        "{actions} while loading, or at any time for Python bots and programs ({cause})"
    ));
    ProcessFilter::Fixed
}

fn open(reports_opens: bool) -> io::Result<OwnedFd> {
    check_that_held_calls_can_continue()?;
    let mut rules = forks_execs_and_signals(&[]);
    if reports_opens {
        rules.extend(always(&[OPEN_CALLS]));
    }
    filter::hold(rules)
}

/// Fails on Linux 5.0 to 5.4, which can block a system call for a listener but cannot then let the
/// call continue. A filter can never be removed, so the test uses a filter that matches no calls.
/// Its listener is closed afterwards, because a process can have only one.
fn check_that_held_calls_can_continue() -> io::Result<()> {
    let listener = filter::hold(Rules::new())?;
    let flags = libc::SECCOMP_USER_NOTIF_FLAG_CONTINUE as u32;
    let verdict = libc::seccomp_notif_resp { id: 0, val: 0, error: 0, flags };
    // SAFETY: this request reads one `seccomp_notif_resp`.
    unsafe {
        libc::ioctl(listener.as_raw_fd(), libc::SECCOMP_IOCTL_NOTIF_SEND, &raw const verdict)
    };
    // The kernel validates the flag before it looks for the blocked call, so `ENOENT` means that
    // the flag is supported.
    let error = io::Error::last_os_error();
    if error.raw_os_error() == Some(libc::ENOENT) { Ok(()) } else { Err(error) }
}

/// Installs the fixed filter for the worker itself. Children inherit the filter, and must still be
/// able to signal themselves, as `abort` does. Their process IDs are not known yet, so the filter
/// refuses only signals to process groups and to the judge.
fn restrict_worker(interpreter: bool) -> io::Result<()> {
    let own_group = when(0, Eq, 0);
    let other_groups = when(0, Gt, i32::MAX as u32);
    let judge = when(0, Eq, std::os::unix::process::parent_id());
    let mut rules = signals(&[own_group, other_groups, judge]);
    if !interpreter {
        rules.extend(always(&[EXECS]));
    }
    filter::refuse(rules)
}

/// Stops a game's process from starting any process, and from signalling any process but itself.
pub fn restrict_game() -> io::Result<()> {
    filter::refuse(forks_execs_and_signals(&[when(0, Ne, process::id())]))
}

fn forks_execs_and_signals(targets: &[SeccompRule]) -> Rules {
    let mut rules = always(&[EXECS, OLDER_FORKS]);
    let no_thread = when(0, MaskedEq(libc::CLONE_THREAD as u64), 0);
    rules.insert(libc::SYS_clone, vec![no_thread]);
    rules.extend(signals(targets));
    rules
}

/// Rules that match signals sent to `targets`, or all signals if `targets` is empty.
fn signals(targets: &[SeccompRule]) -> Rules {
    SIGNAL_CALLS.into_iter().map(|call| (call, targets.to_vec())).collect()
}
