//! The system calls that the sandbox never makes for a bot.

use libc::{O_ACCMODE, O_RDONLY, O_TRUNC, c_long};
use seccompiler::SeccompCmpOp::{Eq, MaskedEq, Ne};
use seccompiler::SeccompRule;

use super::filter::{self, Rules, always, when};

#[rustfmt::skip]
const REFUSED: &[c_long] = &[
    // The network.
    libc::SYS_socket, libc::SYS_connect, libc::SYS_bind, libc::SYS_io_uring_setup,
    // Leaving the group that the judge watches, or reaching into other processes.
    libc::SYS_setsid, libc::SYS_setpgid, libc::SYS_unshare, libc::SYS_setns, libc::SYS_ptrace,
    libc::SYS_process_vm_readv, libc::SYS_process_vm_writev, libc::SYS_pidfd_open,
    libc::SYS_pidfd_send_signal, libc::SYS_setpriority, libc::SYS_ioprio_set,
    libc::SYS_sched_setscheduler, libc::SYS_sched_setparam, libc::SYS_sched_setattr,
    // Changes to files that Landlock does not see.
    libc::SYS_truncate, libc::SYS_fchmod, libc::SYS_fchmodat, libc::SYS_fchown, libc::SYS_fchownat,
    libc::SYS_utimensat, libc::SYS_setxattr, libc::SYS_lsetxattr, libc::SYS_fsetxattr,
    libc::SYS_removexattr, libc::SYS_lremovexattr, libc::SYS_fremovexattr,
    libc::SYS_open_by_handle_at,
    // Memory that no limit counts, and state that is shared with other programs.
    libc::SYS_memfd_create, libc::SYS_shmget, libc::SYS_shmat, libc::SYS_shmctl, libc::SYS_msgget,
    libc::SYS_msgsnd, libc::SYS_msgrcv, libc::SYS_msgctl, libc::SYS_semget, libc::SYS_semctl,
    libc::SYS_mq_open, libc::SYS_keyctl, libc::SYS_add_key, libc::SYS_request_key, libc::SYS_bpf,
    libc::SYS_perf_event_open, libc::SYS_userfaultfd,
];

/// Older forms of the refused calls, which newer architectures lack.
#[cfg(target_arch = "x86_64")]
#[rustfmt::skip]
const OLDER_FORMS: &[c_long] = &[
    libc::SYS_chmod, libc::SYS_chown, libc::SYS_lchown, libc::SYS_utime, libc::SYS_utimes,
    libc::SYS_futimesat,
];
#[cfg(not(target_arch = "x86_64"))]
const OLDER_FORMS: &[c_long] = &[];

const REFUSED_FCNTLS: &[u32] = &[
    // A descriptor's owner gets signals.
    libc::F_SETOWN as u32,
    15, // F_SETOWN_EX
];

const REFUSED_IOCTLS: &[u32] = &[
    // A descriptor's owner gets signals.
    0x8901, // FIOSETOWN
    0x8902, // SIOCSPGRP
    // These change a file that is only open for reading.
    libc::FS_IOC_SETFLAGS as u32,
    libc::FS_IOC_SETVERSION as u32,
    0x401c_5820, // FS_IOC_FSSETXATTR
    0x4080_6685, // FS_IOC_ENABLE_VERITY
];

/// Calls that get another answer than a refusal, with its error number.
const ANSWERED: &[(c_long, i32)] = &[
    // Their flags are out of a filter's sight. Callers fall back on `clone` and `openat`.
    (libc::SYS_clone3, libc::ENOSYS),
    (libc::SYS_openat2, libc::ENOSYS),
    // OpenMP aborts if it cannot pin its threads, and works as well if it only thinks it has.
    (libc::SYS_sched_setaffinity, 0),
];

/// The last call that these lists have considered. Later ones, and the x32 calls, seem not to exist.
const NEWEST_CALL: u32 = 450;

pub fn restrict(gaps: &mut Vec<String>) {
    if filter::refuse(refusals()).and_then(|()| filter::answer(ANSWERED, NEWEST_CALL)).is_err() {
        gaps.push("opening network connections (that takes seccomp)".into());
    }
}

fn refusals() -> Rules {
    let requests = |requests: &[u32]| requests.iter().map(|&it| when(1, Eq, it)).collect();

    let mut rules = always(&[REFUSED, OLDER_FORMS]);
    rules.insert(libc::SYS_fcntl, requests(REFUSED_FCNTLS));
    rules.insert(libc::SYS_ioctl, requests(REFUSED_IOCTLS));
    rules.insert(libc::SYS_prlimit64, vec![when(0, Ne, 0)]);
    // Either end of a datagram pair, which a raw one is too, can send to any socket with a name.
    rules.insert(libc::SYS_socketpair, vec![when(1, MaskedEq(0xe), libc::SOCK_DGRAM as u32)]);
    rules.insert(libc::SYS_openat, opens_that_evade_landlock(2));
    #[cfg(target_arch = "x86_64")]
    rules.insert(libc::SYS_open, opens_that_evade_landlock(1));
    rules
}

/// Landlock judges an open by whether it is for reading or writing. Before Linux 6.2, it therefore
/// lets one for reading empty the file. Access mode 3 is for neither, and passes on any file.
fn opens_that_evade_landlock(flags_argument: u8) -> Vec<SeccompRule> {
    let has = |mask: i32, flags: i32| when(flags_argument, MaskedEq(mask as u64), flags as u32);
    vec![has(O_ACCMODE | O_TRUNC, O_RDONLY | O_TRUNC), has(O_ACCMODE, 3)]
}
