//! The system calls that the sandbox always refuses.

use libc::{O_ACCMODE, O_RDONLY, O_TRUNC, c_long};
use reversi_host::protocol::Spawns;
use seccompiler::SeccompCmpOp::{Eq, MaskedEq, Ne};
use seccompiler::SeccompRule;

use super::filter::{self, Rules, always, when};

#[rustfmt::skip]
const REFUSED: &[c_long] = &[
    // Calls that use the network.
    libc::SYS_socket, libc::SYS_connect, libc::SYS_bind, libc::SYS_io_uring_setup,
    // Calls that leave the process group that the judge monitors, or that affect other processes.
    libc::SYS_setsid, libc::SYS_setpgid, libc::SYS_unshare, libc::SYS_setns, libc::SYS_ptrace,
    libc::SYS_process_vm_readv, libc::SYS_process_vm_writev, libc::SYS_pidfd_open,
    libc::SYS_pidfd_send_signal, libc::SYS_setpriority, libc::SYS_ioprio_set,
    libc::SYS_sched_setscheduler, libc::SYS_sched_setparam, libc::SYS_sched_setattr,
    // Calls that change files in ways that Landlock does not restrict.
    libc::SYS_truncate, libc::SYS_fchmod, libc::SYS_fchmodat, libc::SYS_fchown, libc::SYS_fchownat,
    libc::SYS_utimensat, libc::SYS_setxattr, libc::SYS_lsetxattr, libc::SYS_fsetxattr,
    libc::SYS_removexattr, libc::SYS_lremovexattr, libc::SYS_fremovexattr,
    libc::SYS_open_by_handle_at,
    // Calls that allocate memory outside the memory limit, or share state with other programs.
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
    // These set a descriptor's owner, which would let a bot send signals to that process.
    libc::F_SETOWN as u32,
    15, // F_SETOWN_EX
];

const REFUSED_IOCTLS: &[u32] = &[
    // These set a descriptor's owner, which would let a bot send signals to that process.
    0x8901, // FIOSETOWN
    0x8902, // SIOCSPGRP
    // These can change a file even if it is open only for reading.
    libc::FS_IOC_SETFLAGS as u32,
    libc::FS_IOC_SETVERSION as u32,
    0x401c_5820, // FS_IOC_FSSETXATTR
    0x4080_6685, // FS_IOC_ENABLE_VERITY
];

/// System calls that return the listed error number instead of `EPERM`. 0 pretends that the call
/// succeeded.
const ANSWERED: &[(c_long, i32)] = &[
    // These two calls pass their flags in memory, which seccomp cannot inspect. On `ENOSYS`,
    // callers fall back to `clone` and `openat`.
    (libc::SYS_clone3, libc::ENOSYS),
    (libc::SYS_openat2, libc::ENOSYS),
    // OpenMP aborts if it cannot pin its threads to cores, so pretend that pinning succeeded.
    (libc::SYS_sched_setaffinity, 0),
];

/// Refused calls that seem to succeed during a build, so that `chmod +x` or `touch` in a Makefile
/// does not stop the build. The calls still change nothing.
const IGNORED_IN_BUILDS: &[c_long] = &[
    libc::SYS_fchmod,
    libc::SYS_fchmodat,
    libc::SYS_utimensat,
    #[cfg(target_arch = "x86_64")]
    libc::SYS_chmod,
];

/// The highest system call number that was reviewed for this file's lists. Higher numbers,
/// including the x32 ABI's, fail with `ENOSYS`.
const NEWEST_CALL: u32 = 450;

pub fn restrict(spawns: Spawns, gaps: &mut Vec<String>) {
    let mut answers = ANSWERED.to_vec();
    if spawns == Spawns::Build {
        // If two filters both answer with an error number, the later filter's number applies.
        answers.extend(IGNORED_IN_BUILDS.iter().map(|&call| (call, 0)));
    }
    if filter::refuse(refusals()).and_then(|()| filter::answer(&answers, NEWEST_CALL)).is_err() {
        gaps.push("opening network connections (this needs seccomp)".into());
    }
}

fn refusals() -> Rules {
    let requests = |requests: &[u32]| requests.iter().map(|&it| when(1, Eq, it)).collect();

    let mut rules = always(&[REFUSED, OLDER_FORMS]);
    rules.insert(libc::SYS_fcntl, requests(REFUSED_FCNTLS));
    rules.insert(libc::SYS_ioctl, requests(REFUSED_IOCTLS));
    rules.insert(libc::SYS_prlimit64, vec![when(0, Ne, 0)]);
    // Refuse datagram socket pairs (the mask also matches `SOCK_RAW`), because such a socket can
    // send to any named socket.
    rules.insert(libc::SYS_socketpair, vec![when(1, MaskedEq(0xe), libc::SOCK_DGRAM as u32)]);
    rules.insert(libc::SYS_openat, opens_that_evade_landlock(2));
    #[cfg(target_arch = "x86_64")]
    rules.insert(libc::SYS_open, opens_that_evade_landlock(1));
    rules
}

/// Matches two kinds of `open` that Landlock misses, because it checks only for read or write
/// access. Before Linux 6.2, `O_RDONLY | O_TRUNC` can empty a read-only file. Access mode 3 asks
/// for neither reading nor writing, so it is allowed on any file.
fn opens_that_evade_landlock(flags_argument: u8) -> Vec<SeccompRule> {
    let has = |mask: i32, flags: i32| when(flags_argument, MaskedEq(mask as u64), flags as u32);
    vec![has(O_ACCMODE | O_TRUNC, O_RDONLY | O_TRUNC), has(O_ACCMODE, 3)]
}
