//! The gate: the judge's seccomp listener, which allows or refuses system calls that a fixed filter
//! cannot decide.
//!
//! A worker must fork for each game, but its bot must not fork. A bot may signal its own processes,
//! but no others. The worker's seccomp filter therefore blocks such calls until the judge answers.
//! An answer depends only on the call's register arguments, which the bot cannot change while the
//! call is blocked.

use std::mem;
use std::os::fd::{AsRawFd, OwnedFd};

use super::{OPEN_CALLS, open_attempt};
use crate::os::{ForkPermits, Group, OpenAttempt};

/// The system calls that send a signal. Each takes its target as the first argument.
pub const SIGNAL_CALLS: [libc::c_long; 5] = [
    libc::SYS_kill,
    libc::SYS_tkill,
    libc::SYS_tgkill,
    libc::SYS_rt_sigqueueinfo,
    libc::SYS_rt_tgsigqueueinfo,
];

/// Allows or refuses the system call that is blocked on a seccomp `listener`, unless its process
/// has since died: see `seccomp_unotify(2)`. Returns whether the call was refused.
///
/// A fork or an exec uses up one of the `permits`. A call that opens a file is passed to `observe`
/// and then allowed, because Landlock decides whether it succeeds.
pub(crate) fn answer_blocked_call(
    listener: &OwnedFd,
    group: &Group,
    ForkPermits(permits): &mut ForkPermits,
    observe: impl FnMut(OpenAttempt),
) -> bool {
    let listener = listener.as_raw_fd();
    // SAFETY: the structure is plain integers, and the kernel wants it zeroed.
    let mut call: libc::seccomp_notif = unsafe { mem::zeroed() };
    // SAFETY: this request fills in one `seccomp_notif`.
    if unsafe { libc::ioctl(listener, libc::SECCOMP_IOCTL_NOTIF_RECV, &raw mut call) } == -1 {
        return false;
    }
    let allowed = if SIGNAL_CALLS.contains(&call.data.nr.into()) {
        group.contains(call.data.args[0] as i32)
    } else if OPEN_CALLS.contains(&call.data.nr.into()) {
        open_attempt::read(&call).into_iter().for_each(observe);
        true
    } else {
        permits.checked_sub(1).inspect(|&left| *permits = left).is_some()
    };
    let (error, flags) = if allowed {
        (0, libc::SECCOMP_USER_NOTIF_FLAG_CONTINUE as u32)
    } else {
        (-libc::EPERM, 0)
    };
    let verdict = libc::seccomp_notif_resp { id: call.id, val: 0, error, flags };
    // SAFETY: this request reads one `seccomp_notif_resp`.
    unsafe { libc::ioctl(listener, libc::SECCOMP_IOCTL_NOTIF_SEND, &raw const verdict) };
    !allowed
}
