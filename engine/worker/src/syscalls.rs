//! The sandbox's hold on the network, processes and signals, through seccomp.

use std::collections::BTreeMap;
use std::error::Error;
use std::io;
use std::os::fd::{FromRawFd, OwnedFd};

use libc::c_long;
use reversi_host::SIGNAL_CALLS;
use seccompiler::{
    BpfProgram, SeccompAction, SeccompCmpArgLen, SeccompCmpOp, SeccompCondition, SeccompFilter,
    SeccompRule, sock_filter,
};

type Rules = BTreeMap<c_long, Vec<SeccompRule>>;
type Result<T> = std::result::Result<T, Box<dyn Error>>;

#[rustfmt::skip]
const REFUSED: &[c_long] = &[
    // The network.
    libc::SYS_socket, libc::SYS_connect, libc::SYS_bind, libc::SYS_io_uring_setup,
    // Leaving the group that the judge watches, or reaching into other processes.
    libc::SYS_setsid, libc::SYS_setpgid, libc::SYS_unshare, libc::SYS_setns, libc::SYS_ptrace,
    libc::SYS_process_vm_readv, libc::SYS_process_vm_writev, libc::SYS_pidfd_open,
    libc::SYS_pidfd_send_signal, libc::SYS_setpriority, libc::SYS_ioprio_set,
    libc::SYS_sched_setaffinity, libc::SYS_sched_setscheduler, libc::SYS_sched_setparam,
    libc::SYS_sched_setattr,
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

/// Older forms of the refused calls, and of `clone`, which newer architectures lack.
#[cfg(target_arch = "x86_64")]
#[rustfmt::skip]
const OLDER_FORMS: &[c_long] = &[
    libc::SYS_chmod, libc::SYS_chown, libc::SYS_lchown, libc::SYS_utime, libc::SYS_utimes,
    libc::SYS_futimesat,
];
#[cfg(target_arch = "x86_64")]
const OLDER_FORKS: &[c_long] = &[libc::SYS_fork, libc::SYS_vfork];
#[cfg(not(target_arch = "x86_64"))]
const OLDER_FORMS: &[c_long] = &[];
#[cfg(not(target_arch = "x86_64"))]
const OLDER_FORKS: &[c_long] = &[];

/// The last call that these lists have considered. Later ones, and the x32 calls, seem not to exist.
const NEWEST_CALL: u32 = 450;

/// Installs the filters, and returns the descriptor on which the judge rules on held calls.
pub fn restrict(gaps: &mut Vec<String>) -> Option<OwnedFd> {
    if refuse().is_err() {
        gaps.push("opening network connections (that takes seccomp)".into());
    }
    let gate = hold().ok();
    if gate.is_none() {
        gaps.push(
            "starting or signalling processes (that takes seccomp notices, in Linux 5.5)".into(),
        );
    }
    gate
}

fn refuse() -> Result<()> {
    const F_SETOWN_EX: u64 = 15;
    const FIOSETOWN: u64 = 0x8901;
    const SIOCSPGRP: u64 = 0x8902;
    let is = |argument, value| when(argument, SeccompCmpOp::Eq, value);

    let mut rules = always(&[REFUSED, OLDER_FORMS]);
    // A descriptor's owner gets signals.
    rules.insert(libc::SYS_fcntl, vec![is(1, libc::F_SETOWN as u64)?, is(1, F_SETOWN_EX)?]);
    rules.insert(libc::SYS_ioctl, vec![is(1, FIOSETOWN)?, is(1, SIOCSPGRP)?]);
    rules.insert(libc::SYS_prlimit64, vec![when(0, SeccompCmpOp::Ne, 0)?]);
    // Either end of a datagram pair, which a raw one is too, can send to any socket with a name.
    let datagrams = when(1, SeccompCmpOp::MaskedEq(0xe), libc::SOCK_DGRAM as u64)?;
    rules.insert(libc::SYS_socketpair, vec![datagrams]);

    // The flags of `clone3` are out of a filter's sight. Without it, libc falls back on `clone`.
    let missing = libc::SECCOMP_RET_ERRNO | libc::ENOSYS as u32;
    let instruction = |code: u32, k, jt, jf| sock_filter { code: code as u16, jt, jf, k };
    let mut program = vec![
        instruction(libc::BPF_LD | libc::BPF_W | libc::BPF_ABS, 0, 0, 0),
        instruction(libc::BPF_JMP | libc::BPF_JGT, NEWEST_CALL, 1, 0),
        instruction(libc::BPF_JMP | libc::BPF_JEQ, libc::SYS_clone3 as u32, 0, 1),
        instruction(libc::BPF_RET, missing, 0, 0),
    ];
    program.extend(compile(rules, SeccompAction::Errno(libc::EPERM as u32))?);
    Ok(seccompiler::apply_filter(&program)?)
}

fn hold() -> Result<OwnedFd> {
    let mut rules = always(&[&SIGNAL_CALLS, &[libc::SYS_execve, libc::SYS_execveat], OLDER_FORKS]);
    let no_thread = when(0, SeccompCmpOp::MaskedEq(libc::CLONE_THREAD as u64), 0)?;
    rules.insert(libc::SYS_clone, vec![no_thread]);

    // seccompiler has no action for a notice, so another stands in for it.
    let mut program = compile(rules, SeccompAction::Trace(0))?;
    for instruction in &mut program {
        if (u32::from(instruction.code), instruction.k) == (libc::BPF_RET, libc::SECCOMP_RET_TRACE)
        {
            instruction.k = libc::SECCOMP_RET_USER_NOTIF;
        }
    }
    let filter =
        libc::sock_fprog { len: program.len().try_into()?, filter: program.as_mut_ptr().cast() };
    let (mode, flags) = (libc::SECCOMP_SET_MODE_FILTER, libc::SECCOMP_FILTER_FLAG_NEW_LISTENER);
    // SAFETY: both `sock_filter` types are the kernel's, which copies the program during the call.
    match unsafe { libc::syscall(libc::SYS_seccomp, mode, flags, &raw const filter) } {
        -1 => Err(io::Error::last_os_error().into()),
        // SAFETY: the call has returned a new descriptor, which nothing else owns.
        listener => Ok(unsafe { OwnedFd::from_raw_fd(listener as i32) }),
    }
}

fn always(calls: &[&[c_long]]) -> Rules {
    calls.concat().into_iter().map(|call| (call, Vec::new())).collect()
}

fn when(argument: u8, comparison: SeccompCmpOp, value: u64) -> Result<SeccompRule> {
    let condition = SeccompCondition::new(argument, SeccompCmpArgLen::Dword, comparison, value)?;
    Ok(SeccompRule::new(vec![condition])?)
}

fn compile(rules: Rules, action: SeccompAction) -> Result<BpfProgram> {
    let architecture = std::env::consts::ARCH.try_into()?;
    Ok(SeccompFilter::new(rules, SeccompAction::Allow, action, architecture)?.try_into()?)
}
