//! The sandbox's hold on files, through Landlock.

use std::path::PathBuf;

use landlock::{
    ABI, Access, AccessFs, Ruleset, RulesetAttr, RulesetCreatedAttr, RulesetError, RulesetStatus,
    Scope, path_beneath_rules,
};

/// The first version that also covers truncation. On an older kernel, `syscalls` makes up for it.
const VERSION: ABI = ABI::V3;

/// Whether Landlock also keeps signals within the worker, as it can from Linux 6.12.
#[derive(Clone, Copy)]
pub enum Signals {
    Confined,
    Free,
}

/// Allows reading `readable`, writing in the current folder, and nothing else.
pub fn restrict(readable: &[PathBuf], gaps: &mut Vec<String>) -> Signals {
    match enforce(readable) {
        Ok(RulesetStatus::FullyEnforced) => Signals::Confined,
        Ok(RulesetStatus::PartiallyEnforced) => Signals::Free,
        Ok(RulesetStatus::NotEnforced) | Err(_) => {
            gaps.push("reading and writing your files (that takes Landlock, in Linux 5.13)".into());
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
