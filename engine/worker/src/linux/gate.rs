//! The sandbox's hold on forks, execs and signals.
//!
//! The judge rules on each at its gate. Where there can be none, fixed filters refuse whatever
//! neither the worker nor an interpreter will need.

use std::os::fd::{AsFd, AsRawFd, BorrowedFd, OwnedFd};
use std::{io, process};

use libc::c_long;
use reversi_host::os::{OPEN_CALLS, SIGNAL_CALLS};
use reversi_host::protocol::{Confinement, Starts};
use seccompiler::SeccompCmpOp::{Eq, Gt, MaskedEq, Ne};
use seccompiler::SeccompRule;

use super::files::Signals;
use super::filter::{self, Rules, always, when};

const EXECS: &[c_long] = &[libc::SYS_execve, libc::SYS_execveat];

/// Older forms of `clone`, which newer architectures lack.
#[cfg(target_arch = "x86_64")]
const OLDER_FORKS: &[c_long] = &[libc::SYS_fork, libc::SYS_vfork];
#[cfg(not(target_arch = "x86_64"))]
const OLDER_FORKS: &[c_long] = &[];

/// What keeps a bot from starting and signalling processes.
pub enum Restriction {
    /// The judge, once it has this listener.
    Gate(OwnedFd),
    /// Fixed filters, which each game's process must complete with [`restrict_game`].
    Fixed,
    /// Nothing.
    Absent,
}

impl Restriction {
    pub fn listener(&self) -> Option<BorrowedFd<'_>> {
        match self {
            Self::Gate(listener) => Some(listener.as_fd()),
            Self::Fixed | Self::Absent => None,
        }
    }
}

/// Sets up the best guard that the kernel allows.
pub fn restrict(terms: &Confinement, signals: Signals, gaps: &mut Vec<String>) -> Restriction {
    let obstacle = match open(terms.shows_openings) {
        Ok(listener) => return Restriction::Gate(listener),
        Err(obstacle) => obstacle,
    };
    let deeds = match signals {
        Signals::Confined => "starting processes",
        Signals::Free => "starting or signalling processes",
    };
    if restrict_worker(terms.starts != Starts::Nothing).is_err() {
        gaps.push(format!("{deeds} (that takes seccomp)"));
        return Restriction::Absent;
    }
    let cause = match obstacle.raw_os_error() {
        Some(libc::EBUSY) => "another program, such as WSL, has taken the seccomp listener".into(),
        Some(libc::EINVAL) => "that takes seccomp notices, in Linux 5.5".into(),
        _ => format!("no seccomp listener: {obstacle}"),
    };
    gaps.push(format!("{deeds} as they load, or at any time in Python or a program ({cause})"));
    Restriction::Fixed
}

fn open(shows_openings: bool) -> io::Result<OwnedFd> {
    check_that_held_calls_can_continue()?;
    let mut rules = forks_execs_and_signals(&[]);
    if shows_openings {
        rules.extend(always(&[OPEN_CALLS]));
    }
    filter::hold(rules)
}

/// Linux 5.0 to 5.4 can hold a call but never let it through, and no filter can be removed. So
/// this asks through a filter that holds nothing, whose listener it closes to make way for ours.
fn check_that_held_calls_can_continue() -> io::Result<()> {
    let listener = filter::hold(Rules::new())?;
    let flags = libc::SECCOMP_USER_NOTIF_FLAG_CONTINUE as u32;
    let verdict = libc::seccomp_notif_resp { id: 0, val: 0, error: 0, flags };
    // SAFETY: this request reads one `seccomp_notif_resp`.
    unsafe {
        libc::ioctl(listener.as_raw_fd(), libc::SECCOMP_IOCTL_NOTIF_SEND, &raw const verdict)
    };
    // The kernel checks the flag before it finds that no call is waiting.
    let error = io::Error::last_os_error();
    if error.raw_os_error() == Some(libc::ENOENT) { Ok(()) } else { Err(error) }
}

/// The worker's children inherit this filter, and must be able to signal themselves, as `abort`
/// does. Their numbers are not known yet, so it can only name targets that are surely not theirs.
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

/// Lets this process, which plays one game, start nothing and signal only itself.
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

/// Signals to these targets or, with none listed, to any.
fn signals(targets: &[SeccompRule]) -> Rules {
    SIGNAL_CALLS.into_iter().map(|call| (call, targets.to_vec())).collect()
}
