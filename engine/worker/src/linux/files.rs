//! Restricts the files that a worker can access, using Landlock.

use std::path::PathBuf;

use landlock::{
    ABI, Access, AccessFs, Ruleset, RulesetAttr, RulesetCreatedAttr, RulesetError, RulesetStatus,
    Scope, path_beneath_rules,
};

/// The first Landlock ABI version that also restricts truncating a file. On older kernels, the
/// seccomp filter in the `syscalls` module blocks truncation instead.
const VERSION: ABI = ABI::V3;

/// Whether Landlock also stops the worker from signalling outside processes, which it can from
/// Linux 6.12.
#[derive(Clone, Copy)]
pub enum Signals {
    Confined,
    Free,
}

/// Lets this process read only the `readable` paths, and write only in the current folder. If the
/// kernel cannot enforce that, adds a description of the missing protection to `gaps`.
pub fn restrict(readable: &[PathBuf], gaps: &mut Vec<String>) -> Signals {
    match enforce(readable) {
        Ok(RulesetStatus::FullyEnforced) => Signals::Confined,
        Ok(RulesetStatus::PartiallyEnforced) => Signals::Free,
        Ok(RulesetStatus::NotEnforced) | Err(_) => {
            gaps.push(
                "reading and writing your files (this needs Landlock, from Linux 5.13)".into(),
            );
            Signals::Free
        }
    }
}

fn enforce(readable: &[PathBuf]) -> Result<RulesetStatus, RulesetError> {
    let status = Ruleset::default()
        .handle_access(AccessFs::from_all(VERSION))?
        .scope(Scope::Signal)?
        .create()?
        .add_rules(path_beneath_rules(readable, AccessFs::from_read(VERSION)))?
        .add_rules(path_beneath_rules([".", "/dev/null"], AccessFs::from_all(VERSION)))?
        .restrict_self()?;
    Ok(status.ruleset)
}
