//! Builds and installs seccomp filters. A process can have several filters, and the strictest
//! result applies.

use std::collections::BTreeMap;
use std::io;
use std::os::fd::{FromRawFd, OwnedFd};

use libc::{c_long, c_ulong};
use seccompiler::{
    BpfProgram, SeccompAction, SeccompCmpArgLen, SeccompCmpOp, SeccompCondition, SeccompFilter,
    SeccompRule, sock_filter,
};

/// For each system call, the argument conditions under which a filter acts. An empty list means
/// that the filter acts on every use of the call.
pub type Rules = BTreeMap<c_long, Vec<SeccompRule>>;

pub fn always(calls: &[&[c_long]]) -> Rules {
    calls.concat().into_iter().map(|call| (call, Vec::new())).collect()
}

/// A condition on the low 32 bits of one of a system call's arguments.
pub fn when(argument: u8, comparison: SeccompCmpOp, value: u32) -> SeccompRule {
    SeccompCondition::new(argument, SeccompCmpArgLen::Dword, comparison, value.into())
        .and_then(|condition| SeccompRule::new(vec![condition]))
        .expect("the argument is one of the six")
}

/// Makes the calls in `rules` fail with `EPERM`.
pub fn refuse(rules: Rules) -> io::Result<()> {
    install(&compile(rules, SeccompAction::Errno(libc::EPERM as u32))?, 0).map(drop)
}

/// Makes each system call in `answers` return its listed error number without running; 0 means
/// success. Calls numbered above `newest` fail with `ENOSYS`, as if they did not exist.
pub fn answer(answers: &[(c_long, i32)], newest: u32) -> io::Result<()> {
    let step = |code: u32, k, jf| sock_filter { code: code as u16, jt: 0, jf, k };
    let answer_if = |comparison, call, error: i32| {
        let verdict = libc::SECCOMP_RET_ERRNO | error as u32;
        [step(libc::BPF_JMP | comparison, call, 1), step(libc::BPF_RET, verdict, 0)]
    };

    let mut program = vec![step(libc::BPF_LD | libc::BPF_W | libc::BPF_ABS, 0, 0)];
    program.extend(answer_if(libc::BPF_JGT, newest, libc::ENOSYS));
    for &(call, error) in answers {
        program.extend(answer_if(libc::BPF_JEQ, call as u32, error));
    }
    program.push(step(libc::BPF_RET, libc::SECCOMP_RET_ALLOW, 0));
    install(&program, 0).map(drop)
}

/// Makes the calls in `rules` block until a supervisor allows or refuses them. Returns the seccomp
/// listener through which the supervisor answers.
pub fn hold(rules: Rules) -> io::Result<OwnedFd> {
    // seccompiler has no action for `SECCOMP_RET_USER_NOTIF`, so compile with `Trace` and then
    // replace that action in the program.
    let mut program = compile(rules, SeccompAction::Trace(0))?;
    for step in &mut program {
        if (u32::from(step.code), step.k) == (libc::BPF_RET, libc::SECCOMP_RET_TRACE) {
            step.k = libc::SECCOMP_RET_USER_NOTIF;
        }
    }
    let listener = install(&program, libc::SECCOMP_FILTER_FLAG_NEW_LISTENER)?;
    // SAFETY: with this flag the result is a new descriptor, which nothing else owns.
    Ok(unsafe { OwnedFd::from_raw_fd(listener) })
}

fn compile(rules: Rules, action: SeccompAction) -> io::Result<BpfProgram> {
    let architecture = std::env::consts::ARCH.try_into().map_err(io::Error::other)?;
    SeccompFilter::new(rules, SeccompAction::Allow, action, architecture)
        .and_then(BpfProgram::try_from)
        .map_err(io::Error::other)
}

fn install(program: &[sock_filter], flags: c_ulong) -> io::Result<i32> {
    let filter = libc::sock_fprog {
        len: program.len().try_into().map_err(io::Error::other)?,
        filter: program.as_ptr().cast_mut().cast(),
    };
    let mode = libc::SECCOMP_SET_MODE_FILTER;
    // SAFETY: seccompiler's and libc's `sock_filter` have the same layout, and the kernel only
    // copies the program.
    match unsafe { libc::syscall(libc::SYS_seccomp, mode, flags, &raw const filter) } {
        -1 => Err(io::Error::last_os_error()),
        result => Ok(result as i32),
    }
}
